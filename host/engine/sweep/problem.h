/* The input of a sweep, as it is given and as its two strategies get it. A gain is linear in the
 * two weights: all units + class weight * class units + method weight * method units. */
#ifndef ORDO_ENGINE_SWEEP_PROBLEM_H
#define ORDO_ENGINE_SWEEP_PROBLEM_H

#include "engine/matrix/prepare.h"

enum { ORDO_MAX_SWEEP_SIDE = 1000 };

/* The sum of positions of a cell that cannot be the best. */
#define ORDO_DROPPED UINT64_MAX

typedef struct {
    ordo_matrix *coverage;
    ordo_matrix *faults;       /* of the same tests */
    const uint8_t *marks;      /* by unit, as in engine/order/weights.h */
    const uint32_t *tie_order; /* or NULL */
    uint32_t side;             /* both weights run from 1 to this; the base weight is 1 */
    bool additional;           /* else total */
    bool reset;
    /* By cell, or NULL. If given, only the cells with the largest sum of this and their own score
     * matter, and any other may score -INFINITY. */
    const double *earlier_scores;
} ordo_sweep;

typedef struct {
    int64_t all, of_class, of_method;
} ordo_unit_counts;

typedef struct {
    ordo_sweep given;
    const ordo_reduction *coverage;
    const uint32_t *row_of; /* by test */
    const ordo_prepared *faults;
    ordo_unit_counts *column_counts; /* by column of the coverage */
    uint32_t *tie_order;             /* never NULL */
    /* How many values each weight takes: `side`, or under additional 1 if no unit has its flag. */
    uint32_t class_weights, method_weights;
    uint64_t *position_sums; /* by cell, zeroed: what a strategy has to fill */
    double *head_starts;     /* by cell: the largest earlier score of those that it stands for */
    double *weights;         /* by unit, for ordering one cell */
    uint32_t *order;
} ordo_sweep_work;

#endif
