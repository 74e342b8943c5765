/* The spanning set: the fewest units whose coverage implies that of every covered unit. */
#ifndef ORDO_ENGINE_TECHNIQUES_SPANNING_H
#define ORDO_ENGINE_TECHNIQUES_SPANNING_H

#include "engine/matrix/matrix.h"

/* Writes 1 for each unit of the set and 0 for the others. A unit is left out if no test covers
 * it, or if every test of another unit covers it too; of units with the same tests the first
 * stays. `weights`: one slot per unit. */
ordo_status ordo_spanning_weights(const ordo_matrix *coverage, double *weights);

#endif
