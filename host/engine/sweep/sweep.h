/* The APFD of QTEP's orders over a whole grid of class and method weights. */
#ifndef ORDO_ENGINE_SWEEP_SWEEP_H
#define ORDO_ENGINE_SWEEP_SWEEP_H

#include "engine/sweep/problem.h"

/* Writes the score for class weight c and method weight m to `scores[(c - 1) * side + m - 1]`.
 * Each is exactly what ordering and scoring that cell by itself gives. ORDO_NO_SCORE if no test
 * detects any fault. Prepares both matrices at first use. */
ordo_status ordo_sweep_apfd(const ordo_sweep *sweep, double *scores);

#endif
