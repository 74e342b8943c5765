/* The APFD of QTEP's orders over a whole grid of class and method weights. */
#ifndef ORDO_ENGINE_SWEEP_H
#define ORDO_ENGINE_SWEEP_H

#include "engine/matrix/matrix.h"

enum { ORDO_MAX_SWEEP_SIDE = 1000 };

typedef struct {
    ordo_matrix *coverage;
    ordo_matrix *faults;       /* of the same tests */
    const uint8_t *marks;      /* by unit, as in engine/order/weights.h */
    const uint32_t *tie_order; /* or NULL */
    uint32_t side;             /* both weights run from 1 to this; the base weight is 1 */
    bool additional;           /* else total */
    bool reset;
} ordo_sweep;

/* Writes the score for class weight c and method weight m to `scores[(c - 1) * side + m - 1]`.
 * Each is exactly what ordering and scoring that cell by itself gives. ORDO_NO_SCORE if no test
 * detects any fault. Prepares both matrices at first use. */
ordo_status ordo_sweep_apfd(const ordo_sweep *sweep, double *scores);

#endif
