#include "engine/order/additional.h"

#include "engine/base/arena.h"
#include "engine/order/lazy_rounds.h"
#include "engine/order/rounds.h"
#include "engine/order/weighted.h"

typedef struct {
    const ordo_matrix *coverage;
    const ordo_prepared *prepared;
    const uint32_t *tie_order;

    ordo_selection selection;
    uint32_t *first_ranks;
    bool *placed; /* by test */
} ordering;

static void lay_out(ordering *work, ordo_arena *arena)
{
    const ordo_reduction *reduction = &work->prepared->reduction;
    ORDO_CARVE(arena, work->selection.row_at, work->coverage->tests);
    ORDO_CARVE(arena, work->selection.next_rank, work->coverage->tests);
    ORDO_CARVE(arena, work->first_ranks, reduction->rows.count);
    ORDO_CARVE(arena, work->placed, work->coverage->tests);
}

static uint32_t test_at(const ordering *work, uint32_t rank)
{
    return work->tie_order ? work->tie_order[rank] : rank;
}

static void queue_tests_by_row(const ordering *work)
{
    memset(work->first_ranks, 0xff,
           work->prepared->reduction.rows.count * sizeof *work->first_ranks);
    for (uint32_t rank = work->coverage->tests; rank-- > 0;) {
        uint32_t row = work->prepared->row_of[test_at(work, rank)];
        work->selection.row_at[rank] = row;
        work->selection.next_rank[rank] = work->first_ranks[row];
        work->first_ranks[row] = rank;
    }
}

static bool has_waiting_gain(const ordo_cover_problem *problem)
{
    for (uint32_t row = 0; row < problem->reduction->rows.count; row++)
        if (problem->first_ranks[row] != ORDO_NO_RANK && problem->totals[row])
            return true;
    return false;
}

static void finish_order(const ordering *work, bool reset, uint32_t *order)
{
    uint32_t count = work->selection.picked_count;
    for (uint32_t i = 0; work->tie_order && i < count; i++)
        order[i] = work->tie_order[order[i]];
    if (count == work->coverage->tests)
        return;
    for (uint32_t i = 0; i < count; i++)
        work->placed[order[i]] = true;
    for (uint32_t i = 0; count < work->coverage->tests; i++) {
        order[count] = reset ? i : test_at(work, i);
        count += !work->placed[order[count]];
    }
}

ordo_status ordo_order_additional(ordo_matrix *coverage, const double *weights,
                                  const uint32_t *tie_order, bool reset, uint32_t *order)
{
    ordering work = {.coverage = coverage, .tie_order = tie_order};
    ordo_status status = (weights ? ordo_prepare : ordo_prepare_rows)(coverage, &work.prepared);
    if (status != ORDO_OK)
        return status;
    ordo_arena arena = {0};
    lay_out(&work, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&work, &arena);

    queue_tests_by_row(&work);
    work.selection.tests = coverage->tests;
    work.selection.picked = order;
    ordo_weighted weighted;
    status = ordo_apply_weights(work.prepared, weights, coverage->units, &weighted);
    ordo_cover_problem problem = {&work.prepared->reduction, weighted.columns, weighted.rows,
                                  work.first_ranks};
    bool lazy = ordo_suits_lazy_rounds(problem.reduction);
    if (status == ORDO_OK && lazy)
        status = ordo_run_lazy_rounds(&problem, reset, &work.selection, work.first_ranks);
    if (status == ORDO_OK && (!lazy || (reset && has_waiting_gain(&problem)))) {
        status = ordo_prepare(coverage, &work.prepared);
        if (status == ORDO_OK)
            status = ordo_run_rounds(&problem, reset, &work.selection);
    }
    if (status == ORDO_OK)
        finish_order(&work, reset, order);
    ordo_free(weighted.block);
    ordo_free(arena.block);
    return status;
}
