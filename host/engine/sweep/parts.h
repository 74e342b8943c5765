/* What the sweep's two strategies share. A gain is linear in the two weights:
 * all units + class weight * class units + method weight * method units. */
#ifndef ORDO_ENGINE_SWEEP_PARTS_H
#define ORDO_ENGINE_SWEEP_PARTS_H

#include "engine/order/prepare.h"
#include "engine/sweep/sweep.h"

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
    /* How many values each weight takes. Additional spares one that no unit has, and takes 1. */
    uint32_t class_weights, method_weights;
    uint64_t *position_sums; /* by cell, zeroed: what a strategy has to fill */
} ordo_sweep_work;

ordo_status ordo_sweep_total(const ordo_sweep_work *work);

/* Whether tests and units are few enough for the 16-bit fields of ordo_sweep_additional. */
bool ordo_sweep_fits_tallies(const ordo_matrix *coverage);

ordo_status ordo_sweep_additional(const ordo_sweep_work *work);

#endif
