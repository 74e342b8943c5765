#include "engine/order/weighing.h"

#include "engine/order/covering.h"
#include "engine/order/weights.h"

typedef struct {
    int64_t *units, *columns, *rows;
    ordo_covering covering;
} scales;

static void lay_out(scales *work, uint32_t units, ordo_arena *arena)
{
    const ordo_reduction *reduction = work->covering.reduction;
    ORDO_CARVE(arena, work->units, units);
    ORDO_CARVE(arena, work->columns, (size_t)reduction->columns.count + 1);
    ORDO_CARVE(arena, work->rows, ordo_blocks(reduction->rows.count) * ORDO_BLOCK);
    ORDO_CARVE(arena, work->covering.listed, reduction->columns.count);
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

ordo_status ordo_weigh(const ordo_prepared *prepared, const double *weights, uint32_t units,
                       ordo_weighing *weighing)
{
    const ordo_reduction *reduction = &prepared->reduction;
    *weighing = (ordo_weighing){.columns = reduction->column_sizes, .rows = prepared->row_sizes};
    if (!weights)
        return ORDO_OK;
    const ordo_kernel *kernel = ordo_kernel_in_use();
    scales work = {.covering = ordo_covering_of(kernel, &kernel->wide, reduction)};
    ordo_arena arena = {0};
    lay_out(&work, units, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&work, units, &arena);

    ordo_weights_scale(weights, units, (uint64_t *)work.units);
    ordo_reduce_weights(reduction, work.units, units, work.columns);
    int dropped_bits = drop_common_zero_bits(work.columns, reduction->columns.count);
    work.covering.weights = work.columns;
    ordo_add_totals(&work.covering, work.rows);
    *weighing = (ordo_weighing){work.columns, work.rows, dropped_bits, arena.block};
    return ORDO_OK;
}
