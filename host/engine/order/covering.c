#include "engine/order/covering.h"

#include "engine/base/permutation.h"

ordo_covering ordo_covering_of(const ordo_kernel *kernel, const ordo_key_loops *loops,
                               const ordo_reduction *reduction)
{
    const ordo_sets *columns = &reduction->columns;
    /* Vectors waste time on columns that seldom have two rows in a block. */
    bool sparse = 4 * reduction->entries < 5 * columns->starts[columns->count];
    return (ordo_covering){.kernel = kernel,
                           .reduction = reduction,
                           .deduct = sparse ? loops->deduct_sparse : loops->deduct,
                           .key_unit = 1,
                           .column_blocks = ordo_blocks(columns->count)};
}

void ordo_covering_lay_out(ordo_covering *covering, size_t key_bytes, ordo_arena *arena)
{
    ORDO_CARVE(arena, covering->listed, (covering->column_blocks + 1) * ORDO_BLOCK);
    covering->opening_keys = ordo_carve(arena, key_bytes, 1);
    ORDO_CARVE(arena, covering->opening_covered, covering->column_blocks);
}

void ordo_add_totals(const ordo_covering *covering, void *keys)
{
    ordo_order_identity(covering->reduction->columns.count, covering->listed);
    ordo_deduct_listed(covering, keys, covering->reduction->columns.count, -1);
}

static void deduct_among(const ordo_covering *covering, ordo_set columns, const uint16_t *among,
                         int64_t sign)
{
    uint32_t count = covering->kernel->select(columns, among, covering->listed);
    ordo_deduct_listed(covering, covering->opening_keys, count, sign);
}

void ordo_open_round(ordo_covering *covering, uint32_t row, const uint16_t *uncovered)
{
    ordo_set opener = ordo_sets_at(&covering->reduction->rows, row);
    if (opener.begin == covering->opener.begin)
        return;
    uint16_t *covered = covering->opening_covered;
    size_t blocks = covering->column_blocks;
    if (covering->opener.begin)
        deduct_among(covering, covering->opener, uncovered, -1);
    for (size_t block = 0; block < blocks; block++)
        covered[block] = (uint16_t)~covered[block];
    deduct_among(covering, opener, covered, 1);
    for (size_t block = 0; block < blocks; block++)
        covered[block] = (uint16_t)~uncovered[block];
    covering->opener = opener;
}
