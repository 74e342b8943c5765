#include "engine/order/gain_updates.h"

#include "engine/base/permutation.h"

ordo_gain_updater ordo_gain_updater_for(const ordo_kernel *kernel, const ordo_key_loops *loops,
                                        const ordo_reduction *reduction)
{
    const ordo_sets *columns = &reduction->columns;
    bool sparse = 4 * reduction->entries < 5 * columns->starts[columns->count];
    return (ordo_gain_updater){.kernel = kernel,
                               .reduction = reduction,
                               .loops = loops,
                               .sparse = sparse,
                               .key_unit = 1,
                               .column_blocks = ordo_blocks(columns->count)};
}

void ordo_gain_updater_lay_out(ordo_gain_updater *updater, size_t key_bytes, ordo_arena *arena)
{
    ORDO_CARVE(arena, updater->listed, (updater->column_blocks + 1) * ORDO_BLOCK);
    updater->first_pick_keys = ordo_carve(arena, key_bytes, 1);
    ORDO_CARVE(arena, updater->first_pick_covered, updater->column_blocks);
}

void ordo_add_totals(const ordo_gain_updater *updater, void *keys)
{
    ordo_order_identity(updater->reduction->columns.count, updater->listed);
    ordo_subtract_listed(updater, keys, updater->reduction->columns.count, -1);
}

static void subtract_among(const ordo_gain_updater *updater, ordo_set columns,
                           const uint16_t *among, int64_t sign)
{
    uint32_t count = updater->kernel->select(columns, among, updater->listed);
    ordo_subtract_listed(updater, updater->first_pick_keys, count, sign);
}

void ordo_set_first_pick(ordo_gain_updater *updater, uint32_t row, const uint16_t *uncovered)
{
    ordo_set first_pick = ordo_sets_at(&updater->reduction->rows, row);
    if (first_pick.begin == updater->first_pick.begin && first_pick.end == updater->first_pick.end)
        return;
    uint16_t *covered = updater->first_pick_covered;
    size_t blocks = updater->column_blocks;
    if (updater->first_pick.begin)
        subtract_among(updater, updater->first_pick, uncovered, -1);
    for (size_t block = 0; block < blocks; block++)
        covered[block] = (uint16_t)~covered[block];
    subtract_among(updater, first_pick, covered, 1);
    for (size_t block = 0; block < blocks; block++)
        covered[block] = (uint16_t)~uncovered[block];
    updater->first_pick = first_pick;
}

void ordo_move_first_pick(ordo_gain_updater *updater, uint32_t row, uint16_t *uncovered)
{
    ordo_set columns = ordo_sets_at(&updater->reduction->rows, row);
    ordo_fill_blocks(uncovered, updater->column_blocks);
    size_t block = ORDO_BEFORE_FIRST_BLOCK;
    for (const ordo_chunk *chunk = columns.begin; chunk < columns.end; chunk++) {
        block += chunk->step;
        uncovered[block] ^= chunk->members;
    }
    ordo_set_first_pick(updater, row, uncovered);
}
