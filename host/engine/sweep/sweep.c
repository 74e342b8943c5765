#include "engine/sweep/sweep.h"

#include "engine/base/arena.h"
#include "engine/order/additional.h"
#include "engine/order/weights.h"
#include "engine/score/aplc.h"
#include "engine/score/score.h"
#include "engine/sweep/additional.h"
#include "engine/sweep/total.h"

static size_t cell_count(const ordo_sweep *sweep)
{
    return (size_t)sweep->side * sweep->side;
}

/* The arrays behind an ordo_sweep_work. */
typedef struct {
    ordo_sweep_work work;
    const ordo_prepared *prepared;
    double *weights;
    uint32_t *order;
    uint32_t *former_rows, *new_rows;
    uint32_t *row_of;
    ordo_reduction reordered;
} sweep_setup;

static void lay_out(sweep_setup *setup, ordo_arena *arena)
{
    const ordo_matrix *coverage = setup->work.given.coverage;
    const ordo_reduction *reduction = &setup->prepared->reduction;
    ORDO_CARVE(arena, setup->work.column_counts, (size_t)reduction->columns.count + 1);
    ORDO_CARVE(arena, setup->work.tie_order, coverage->tests);
    ORDO_CARVE(arena, setup->work.position_sums, cell_count(&setup->work.given));
    ORDO_CARVE(arena, setup->weights, coverage->units);
    ORDO_CARVE(arena, setup->order, coverage->tests);
    ORDO_CARVE(arena, setup->former_rows, reduction->rows.count);
    ORDO_CARVE(arena, setup->new_rows, reduction->rows.count);
    ORDO_CARVE(arena, setup->row_of, coverage->tests);
}

static void count_units(const sweep_setup *setup)
{
    const ordo_sweep *sweep = &setup->work.given;
    for (uint32_t unit = 0; unit < sweep->coverage->units; unit++) {
        uint32_t column = setup->prepared->reduction.column_of[unit];
        ordo_unit_counts *counts = &setup->work.column_counts[column];
        counts->all++;
        counts->of_class += (sweep->marks[unit] & ORDO_CLASS_FLAGGED) != 0;
        counts->of_method += (sweep->marks[unit] & ORDO_METHOD_FLAGGED) != 0;
    }
}

static ordo_status order_cell(const sweep_setup *setup, uint32_t class_weight,
                              uint32_t method_weight)
{
    const ordo_sweep *sweep = &setup->work.given;
    ordo_weights_qtep(sweep->marks, sweep->coverage->units,
                      (ordo_qtep_parameters){1, class_weight, method_weight}, setup->weights);
    return ordo_order_additional(sweep->coverage, setup->weights, sweep->tie_order, sweep->reset,
                                 setup->order);
}

/* Arranges the rows as the middle of the grid uses them up. Every cell then finds its next test
 * near the front of what is left, and whole blocks fall out of use. Columns keep their numbers,
 * since none of them merge. */
static ordo_status reorder_rows(sweep_setup *setup)
{
    const ordo_sweep *sweep = &setup->work.given;
    ordo_status status = order_cell(setup, sweep->side / 2 + 1, sweep->side / 2 + 1);
    if (status != ORDO_OK)
        return status;
    const ordo_sets *rows = &setup->prepared->reduction.rows;
    memset(setup->new_rows, 0xff, rows->count * sizeof *setup->new_rows);
    for (uint32_t rank = sweep->coverage->tests, left = rows->count; rank-- > 0;) {
        uint32_t test = setup->order[rank];
        uint32_t row = setup->prepared->row_of[test];
        if (setup->new_rows[row] == UINT32_MAX) {
            setup->new_rows[row] = --left;
            setup->former_rows[left] = row;
        }
        setup->row_of[test] = setup->new_rows[row];
    }
    setup->work.coverage = &setup->reordered;
    setup->work.row_of = setup->row_of;
    return ordo_reduce(ordo_rows_of_sets(rows, setup->former_rows, rows->count), &setup->reordered);
}

static uint32_t values_of(const ordo_sweep *sweep, unsigned flag)
{
    unsigned flags = 0;
    for (uint32_t unit = 0; unit < sweep->coverage->units; unit++)
        flags |= sweep->marks[unit];
    return sweep->additional && !(flags & flag) ? 1 : sweep->side;
}

static ordo_status sweep_together(sweep_setup *setup, double *scores)
{
    ordo_sweep_work *work = &setup->work;
    const ordo_sweep *sweep = &work->given;
    work->coverage = &setup->prepared->reduction;
    work->row_of = setup->prepared->row_of;
    count_units(setup);
    work->class_weights = values_of(sweep, ORDO_CLASS_FLAGGED);
    work->method_weights = values_of(sweep, ORDO_METHOD_FLAGGED);
    for (uint32_t rank = 0; rank < sweep->coverage->tests; rank++)
        work->tie_order[rank] = sweep->tie_order ? sweep->tie_order[rank] : rank;

    ordo_status status = sweep->additional ? reorder_rows(setup) : ORDO_OK;
    if (status == ORDO_OK)
        status = sweep->additional ? ordo_sweep_additional(work) : ordo_sweep_total(work);
    uint64_t detected = ordo_covered_units(sweep->faults, work->faults);
    for (uint32_t cell = 0; cell < cell_count(sweep) && status == ORDO_OK; cell++) {
        uint32_t swept = cell / sweep->side % work->class_weights * work->method_weights +
                         cell % work->method_weights;
        scores[cell] = ordo_apfd_of_sum(work->position_sums[swept], detected, sweep->faults->tests);
    }
    return status;
}

static ordo_status sweep_cell_by_cell(const sweep_setup *setup, double *scores)
{
    const ordo_sweep *sweep = &setup->work.given;
    ordo_status status = ORDO_OK;
    for (uint32_t cell = 0; cell < cell_count(sweep) && status == ORDO_OK; cell++) {
        status = order_cell(setup, cell / sweep->side + 1, cell % sweep->side + 1);
        if (status == ORDO_OK)
            status = ordo_aplc(sweep->faults, setup->order, &scores[cell]);
    }
    return status;
}

ordo_status ordo_sweep_apfd(const ordo_sweep *sweep, double *scores)
{
    if (!sweep->faults->entries)
        return ORDO_NO_SCORE;
    sweep_setup setup = {.work.given = *sweep};
    ordo_status status = ordo_prepare(sweep->coverage, &setup.prepared);
    if (status == ORDO_OK)
        status = ordo_prepare(sweep->faults, &setup.work.faults);
    if (status != ORDO_OK)
        return status;
    ordo_arena arena = {0};
    lay_out(&setup, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&setup, &arena);
    status = sweep->additional && !ordo_sweep_fits_16_bits(sweep->coverage)
                 ? sweep_cell_by_cell(&setup, scores)
                 : sweep_together(&setup, scores);
    ordo_reduction_free(&setup.reordered);
    ordo_free(arena.block);
    return status;
}
