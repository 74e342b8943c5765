#include "engine/order/weighted.h"

#include "engine/order/gain_updates.h"
#include "engine/order/weights.h"

typedef struct {
    int64_t *units, *columns, *rows;
    ordo_gain_updater updater;
} weighted_arrays;

static void lay_out(weighted_arrays *work, uint32_t units, ordo_arena *arena)
{
    const ordo_reduction *reduction = work->updater.reduction;
    ORDO_CARVE(arena, work->units, units);
    ORDO_CARVE(arena, work->columns, (size_t)reduction->columns.count + 1);
    ORDO_CARVE(arena, work->rows, ordo_blocks(reduction->rows.count) * ORDO_BLOCK);
    ORDO_CARVE(arena, work->updater.listed, reduction->columns.count);
}

static int drop_common_zero_bits(int64_t *weights, uint32_t count)
{
    int64_t used_bits = 0;
    for (uint32_t i = 0; i < count; i++)
        used_bits |= weights[i];
    int shift = used_bits ? __builtin_ctzll((uint64_t)used_bits) : 0;
    for (uint32_t i = 0; i < count; i++)
        weights[i] = (int64_t)((uint64_t)weights[i] >> shift);
    return shift;
}

ordo_status ordo_apply_weights(const ordo_prepared *prepared, const double *weights, uint32_t units,
                               ordo_weighted *weighted)
{
    const ordo_reduction *reduction = &prepared->reduction;
    *weighted = (ordo_weighted){.columns = reduction->column_sizes, .rows = prepared->row_sizes};
    if (!weights)
        return ORDO_OK;
    const ordo_kernel *kernel = ordo_kernel_in_use();
    weighted_arrays work = {.updater = ordo_gain_updater_for(kernel, &kernel->wide, reduction)};
    ordo_arena arena = {0};
    lay_out(&work, units, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&work, units, &arena);

    int exponent = ordo_weights_scale(weights, units, (uint64_t *)work.units);
    ordo_reduce_weights(reduction, work.units, units, work.columns);
    exponent -= drop_common_zero_bits(work.columns, reduction->columns.count);
    work.updater.weights = work.columns;
    ordo_add_totals(&work.updater, work.rows);
    *weighted = (ordo_weighted){work.columns, work.rows, exponent, arena.block};
    return ORDO_OK;
}
