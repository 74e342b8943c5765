/* Branch and bound, for a sweep that seeks only the best cell. A cell is dropped once it would lose
 * to one whose score is known, even if its next test found every remaining fault. */
#ifndef ORDO_ENGINE_SWEEP_BOUND_H
#define ORDO_ENGINE_SWEEP_BOUND_H

#include "engine/sweep/problem.h"
#include "engine/sweep/state.h"

/* Start with `work`, `cells` and zeros. */
typedef struct {
    const ordo_sweep_work *work;
    ordo_grid_cell *cells;
    double best;         /* the largest known sum of a cell's score and its head start */
    size_t steps;        /* for the caller to count: one for each state at each position */
    size_t next_pruning; /* in steps */
    size_t next_probe;
} ordo_bound;

/* Now and then drops cells from `states`, which have picked `position` tests, and moves the states
 * that this empties to `spare`. */
ordo_status ordo_prune(ordo_bound *bound, uint32_t position, ordo_state **states,
                       ordo_state **spare);

#endif
