#include "engine/sweep/sweep.h"

#include <math.h>

#include "engine/base/arena.h"
#include "engine/order/weights.h"
#include "engine/score/score.h"
#include "engine/sweep/additional.h"
#include "engine/sweep/cell.h"
#include "engine/sweep/total.h"

static size_t cell_count(const ordo_sweep *sweep)
{
    return (size_t)sweep->side * sweep->side;
}

static void lay_out(ordo_sweep_work *work, ordo_arena *arena)
{
    const ordo_matrix *coverage = work->given.coverage;
    ORDO_CARVE(arena, work->column_counts, (size_t)work->coverage->columns.count + 1);
    ORDO_CARVE(arena, work->tie_order, coverage->tests);
    ORDO_CARVE(arena, work->position_sums, cell_count(&work->given));
    ORDO_CARVE(arena, work->head_starts, cell_count(&work->given));
    ORDO_CARVE(arena, work->weights, coverage->units);
    ORDO_CARVE(arena, work->order, coverage->tests);
}

static void count_units(const ordo_sweep_work *work)
{
    const ordo_sweep *sweep = &work->given;
    for (uint32_t unit = 0; unit < sweep->coverage->units; unit++) {
        uint32_t column = work->coverage->column_of[unit];
        ordo_unit_counts *counts = &work->column_counts[column];
        counts->all++;
        counts->of_class += (sweep->marks[unit] & ORDO_CLASS_FLAGGED) != 0;
        counts->of_method += (sweep->marks[unit] & ORDO_METHOD_FLAGGED) != 0;
    }
}

static uint32_t values_of(const ordo_sweep *sweep, unsigned flag)
{
    unsigned flags = 0;
    for (uint32_t unit = 0; unit < sweep->coverage->units; unit++)
        flags |= sweep->marks[unit];
    return sweep->additional && !(flags & flag) ? 1 : sweep->side;
}

/* The cell that stands for one of the full grid. */
static uint32_t swept_cell(const ordo_sweep_work *work, uint32_t class_index, uint32_t method_index)
{
    return (work->class_weights > 1 ? class_index : 0) * work->method_weights +
           (work->method_weights > 1 ? method_index : 0);
}

static void find_head_starts(const ordo_sweep_work *work)
{
    const double *earlier = work->given.earlier_scores;
    for (uint32_t line = 0; earlier && line < work->given.side; line++) {
        for (uint32_t i = 0; i < work->given.side; i++, earlier++) {
            double *head_start = &work->head_starts[swept_cell(work, line, i)];
            *head_start = *earlier > *head_start ? *earlier : *head_start;
        }
    }
}

static void write_scores(const ordo_sweep_work *work, double *scores)
{
    const ordo_sweep *sweep = &work->given;
    uint64_t detected = ordo_covered_units(sweep->faults, work->faults);
    for (uint32_t line = 0; line < sweep->side; line++) {
        for (uint32_t i = 0; i < sweep->side; i++) {
            uint64_t sum = work->position_sums[swept_cell(work, line, i)];
            *scores++ = sum == ORDO_DROPPED ? -INFINITY
                                            : ordo_apfd_of_sum(sum, detected, sweep->faults->tests);
        }
    }
}

static ordo_status sweep_together(ordo_sweep_work *work, double *scores)
{
    const ordo_sweep *sweep = &work->given;
    count_units(work);
    work->class_weights = values_of(sweep, ORDO_CLASS_FLAGGED);
    work->method_weights = values_of(sweep, ORDO_METHOD_FLAGGED);
    find_head_starts(work);
    for (uint32_t rank = 0; rank < sweep->coverage->tests; rank++)
        work->tie_order[rank] = sweep->tie_order ? sweep->tie_order[rank] : rank;

    ordo_status status = sweep->additional ? ordo_sweep_additional(work) : ordo_sweep_total(work);
    if (status == ORDO_OK)
        write_scores(work, scores);
    return status;
}

static ordo_status sweep_cell_by_cell(const ordo_sweep_work *work, double *scores)
{
    const ordo_sweep *sweep = &work->given;
    ordo_status status = ORDO_OK;
    for (uint32_t cell = 0; cell < cell_count(sweep) && status == ORDO_OK; cell++)
        status =
            ordo_score_cell(work, cell / sweep->side + 1, cell % sweep->side + 1, &scores[cell]);
    return status;
}

ordo_status ordo_sweep_apfd(const ordo_sweep *sweep, double *scores)
{
    if (!sweep->faults->entries)
        return ORDO_NO_SCORE;
    ordo_sweep_work work = {.given = *sweep};
    const ordo_prepared *prepared = NULL;
    ordo_status status = ordo_prepare(sweep->coverage, &prepared);
    if (status == ORDO_OK)
        status = ordo_prepare(sweep->faults, &work.faults);
    if (status != ORDO_OK)
        return status;
    work.coverage = &prepared->reduction;
    work.row_of = prepared->row_of;
    ordo_arena arena = {0};
    lay_out(&work, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&work, &arena);
    status = sweep->additional && !ordo_sweep_fits_16_bits(sweep->coverage)
                 ? sweep_cell_by_cell(&work, scores)
                 : sweep_together(&work, scores);
    ordo_free(arena.block);
    return status;
}

/* Equal means of different scores can differ in the last bit. */
static const double ROUNDING = 1e-12;

ordo_status ordo_sweep_best(const ordo_sweep *trials, uint32_t count, ordo_best_cell *best)
{
    uint32_t side = trials->side;
    size_t cells = cell_count(trials);
    double *sums = ordo_allocate_zeroed(2 * cells, sizeof *sums);
    if (!sums)
        return ORDO_NO_MEMORY;
    double *scores = sums + cells;
    ordo_status status = ORDO_OK;
    for (uint32_t i = 0; i < count && status == ORDO_OK; i++) {
        ordo_sweep trial = trials[i];
        trial.earlier_scores = i + 1 == count ? sums : NULL;
        status = ordo_sweep_apfd(&trial, scores);
        for (size_t cell = 0; cell < cells; cell++)
            sums[cell] += scores[cell];
    }
    best->apfd = -1;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (sums[cell] / count > best->apfd + ROUNDING)
            *best = (ordo_best_cell){cell / side + 1, cell % side + 1, sums[cell] / count};
    ordo_free(sums);
    return status;
}
