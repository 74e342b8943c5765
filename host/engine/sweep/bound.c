#include "engine/sweep/bound.h"

#include "engine/score/score.h"
#include "engine/sweep/cell.h"

/* Passes over the cells are spaced so that they take a few percent of the time. */
enum { CELLS_PER_STEP = 8 };

/* Far more than rounding can explain, so that no cell is dropped for a tie. */
static const double MARGIN = 1e-9;

typedef struct {
    double per_position; /* what one more in a sum of positions takes from a score */
    double highest_hope;
    uint32_t most_hopeful; /* cell */
    size_t cells_left;
} pruning;

/* `hope`: the most that a cell of the region can score, before its own sum and head start. */
static void prune_region(const ordo_bound *bound, pruning *pass, double hope, ordo_region *region)
{
    const ordo_sweep_work *work = bound->work;
    uint32_t cell = region->first;
    *region = ORDO_EMPTY_REGION;
    for (uint32_t next; cell != ORDO_NO_CELL; cell = next) {
        next = bound->cells[cell].next;
        double most =
            hope + work->head_starts[cell] - pass->per_position * (double)work->position_sums[cell];
        if (most < bound->best - MARGIN) {
            work->position_sums[cell] = ORDO_DROPPED;
            continue;
        }
        ordo_region_add(bound->cells, region, cell);
        pass->cells_left++;
        if (most > pass->highest_hope) {
            pass->highest_hope = most;
            pass->most_hopeful = cell;
        }
    }
}

/* Runs one cell to its end, which costs less than a step for each test. */
static ordo_status probe(ordo_bound *bound, uint32_t cell)
{
    const ordo_grid_cell *weights = &bound->cells[cell];
    double score = 0;
    ordo_status status =
        ordo_score_cell(bound->work, weights->class_weight, weights->method_weight, &score);
    score += bound->work->head_starts[cell];
    bound->best = score > bound->best ? score : bound->best;
    bound->next_probe = bound->steps + bound->steps / 4 + bound->work->given.coverage->tests;
    return status;
}

ordo_status ordo_prune(ordo_bound *bound, uint32_t position, ordo_state **states,
                       ordo_state **spare)
{
    const ordo_sweep_work *work = bound->work;
    if (!work->given.earlier_scores || bound->steps <= bound->next_pruning)
        return ORDO_OK;
    uint32_t tests = work->given.coverage->tests;
    uint64_t detected = ordo_covered_units(work->given.faults, work->faults);
    double unspent = ordo_apfd_of_sum(0, detected, tests);
    pruning pass = {.per_position = 1 / ((double)detected * tests)};
    for (ordo_state *at; (at = *states);) {
        double least_to_come = (double)at->faults_left * (position + 1);
        prune_region(bound, &pass, unspent - pass.per_position * least_to_come, &at->region);
        if (at->region.first != ORDO_NO_CELL) {
            states = &at->next;
            continue;
        }
        *states = at->next;
        ordo_state_push(spare, at);
    }
    bound->next_pruning = bound->steps + pass.cells_left / CELLS_PER_STEP;
    return pass.cells_left && bound->steps > bound->next_probe ? probe(bound, pass.most_hopeful)
                                                               : ORDO_OK;
}
