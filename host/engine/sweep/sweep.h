/* The APFD of QTEP's orders over a whole grid of class and method weights. */
#ifndef ORDO_ENGINE_SWEEP_SWEEP_H
#define ORDO_ENGINE_SWEEP_SWEEP_H

#include "engine/sweep/problem.h"

/* Writes the score for class weight c and method weight m to `scores[(c - 1) * side + m - 1]`.
 * Each is exactly what ordering and scoring that cell by itself gives. ORDO_NO_SCORE if no test
 * detects any fault. Prepares both matrices at first use. */
ordo_status ordo_sweep_apfd(const ordo_sweep *sweep, double *scores);

typedef struct {
    uint32_t class_weight, method_weight;
    double apfd;
} ordo_best_cell;

/* The first cell with the best mean score over one or more trials of the same side. The last trial
 * is swept only as far as it takes to find that, so it should be the largest. */
ordo_status ordo_sweep_best(const ordo_sweep *trials, uint32_t count, ordo_best_cell *best);

#endif
