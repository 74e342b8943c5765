#include "engine/vector/products.h"

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/prepare.h"
#include "engine/order/weights.h"

/* The tests or the units of a prepared matrix, which merges equal ones into a set. */
typedef struct {
    uint32_t count;
    const uint32_t *set_of; /* for a unit that no test covers, one past the last set */
    const ordo_sets *sets;
} side;

typedef struct {
    int64_t *scaled, *by_set, *sums;
    uint32_t *listed;
} product_arrays;

static void lay_out(product_arrays *work, side from, side to, ordo_arena *arena)
{
    ORDO_CARVE(arena, work->scaled, from.count);
    ORDO_CARVE(arena, work->by_set, (size_t)from.sets->count + 1);
    ORDO_CARVE(arena, work->listed, (size_t)from.sets->count + 1);
    ORDO_CARVE(arena, work->sums, (ordo_blocks(to.sets->count) + 1) * ORDO_BLOCK);
}

static ordo_status multiply(side from, const double *values, side to, double *result)
{
    product_arrays work;
    ordo_arena arena = {0};
    lay_out(&work, from, to, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&work, from, to, &arena);

    int exponent = ordo_weights_scale(values, from.count, (uint64_t *)work.scaled);
    for (uint32_t i = 0; i < from.count; i++)
        work.by_set[from.set_of[i]] += work.scaled[i];
    ordo_subtraction addition = {from.sets, work.by_set, -1, work.listed, 0};
    for (uint32_t set = 0; set < from.sets->count; set++) {
        work.listed[addition.count] = set;
        addition.count += work.by_set[set] && ordo_set_chunks(ordo_sets_at(from.sets, set));
    }
    ordo_kernel_in_use()->wide.subtract(work.sums, &addition);
    ordo_power_of_two step = ordo_split_power(-exponent);
    for (uint32_t i = 0; i < to.count; i++)
        result[i] = ordo_times_power((double)work.sums[to.set_of[i]], step);
    ordo_free(arena.block);
    return ORDO_OK;
}

static ordo_status find_sides(ordo_matrix *matrix, side *tests, side *units)
{
    const ordo_prepared *prepared = NULL;
    ordo_status status = ordo_prepare(matrix, &prepared);
    if (status == ORDO_OK) {
        const ordo_reduction *reduction = &prepared->reduction;
        *tests = (side){matrix->tests, prepared->row_of, &reduction->rows};
        *units = (side){matrix->units, reduction->column_of, &reduction->columns};
    }
    return status;
}

ordo_status ordo_row_sums(ordo_matrix *matrix, const double *by_unit, double *by_test)
{
    side tests;
    side units;
    ordo_status status = find_sides(matrix, &tests, &units);
    return status == ORDO_OK ? multiply(units, by_unit, tests, by_test) : status;
}

ordo_status ordo_column_sums(ordo_matrix *matrix, const double *by_test, double *by_unit)
{
    side tests;
    side units;
    ordo_status status = find_sides(matrix, &tests, &units);
    return status == ORDO_OK ? multiply(tests, by_test, units, by_unit) : status;
}

ordo_status ordo_row_maxima(const ordo_matrix *matrix, const double *by_unit, double *by_test)
{
    uint32_t *scratch = ordo_allocate(matrix->longest_row, sizeof *scratch);
    if (!scratch)
        return ORDO_NO_MEMORY;
    for (uint32_t test = 0; test < matrix->tests && !ordo_interrupted(); test++) {
        const uint32_t *row = ordo_matrix_row(matrix, test, scratch);
        double largest = 0;
        for (uint32_t i = 0, count = matrix->counts[test]; i < count; i++)
            largest = by_unit[row[i]] > largest ? by_unit[row[i]] : largest;
        by_test[test] = largest;
    }
    ordo_free(scratch);
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}
