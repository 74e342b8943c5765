#include "engine/score/common_columns.h"

#include "engine/kernel/kernel.h"

enum { WORD_BITS = 64 };

void ordo_common_columns_lay_out(ordo_common_columns *common, ordo_arena *arena)
{
    common->words = (common->count + WORD_BITS - 1) / WORD_BITS;
    ORDO_CARVE(arena, common->rows, common->prepared->reduction.rows.count * common->words);
    ORDO_CARVE(arena, common->sizes, common->count);
}

void ordo_common_columns_fill(const ordo_common_columns *common, uint32_t *ids)
{
    const ordo_reduction *reduction = &common->prepared->reduction;
    size_t words = common->words;
    for (uint32_t bit = 0; bit < common->count; bit++) {
        uint32_t column = common->columns[bit];
        uint32_t count = ordo_kernel_in_use()->list(ordo_sets_at(&reduction->columns, column), ids);
        uint64_t *in_first_row = common->rows + bit / WORD_BITS;
        for (uint32_t i = 0; i < count; i++)
            in_first_row[ids[i] * words] |= (uint64_t)1 << bit % WORD_BITS;
        common->sizes[bit] = (uint32_t)reduction->column_sizes[column];
    }
}

uint64_t ordo_common_columns_cost(const ordo_common_columns *common, const uint32_t *order,
                                  ordo_first_positions *firsts, size_t lane)
{
    const uint32_t *row_of = common->prepared->row_of;
    size_t words = common->words;
    uint64_t cost = 0;
    for (size_t word = 0; word < words; word++) {
        size_t first_bit = word * WORD_BITS;
        size_t bits = common->count - first_bit;
        uint64_t uncovered = bits < WORD_BITS ? ((uint64_t)1 << bits) - 1 : UINT64_MAX;
        for (uint32_t position = 1; uncovered; position++) {
            uint64_t fresh = common->rows[row_of[order[position - 1]] * words + word] & uncovered;
            for (uncovered ^= fresh; fresh; fresh &= fresh - 1) {
                size_t bit = first_bit + (size_t)__builtin_ctzll(fresh);
                cost += (uint64_t)common->sizes[bit] * position;
                if (firsts)
                    firsts[common->columns[bit]].of_order[lane] = (int32_t)position;
            }
        }
    }
    return cost;
}
