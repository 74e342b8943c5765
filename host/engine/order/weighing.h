/* A prepared matrix under some weights. */
#ifndef ORDO_ENGINE_ORDER_WEIGHING_H
#define ORDO_ENGINE_ORDER_WEIGHING_H

#include "engine/matrix/prepare.h"

/* Scaled weights, less the low bits that are zero in all of them. Whole or nearly whole weights
 * have many such bits, without which their keys may be narrow. */
typedef struct {
    const int64_t *columns;
    const int64_t *rows;
    int dropped_bits;
    void *block; /* for ordo_free */
} ordo_weighing;

/* `weights`: one finite, non-negative value per unit, or NULL for weights of 1. */
ordo_status ordo_weigh(const ordo_prepared *prepared, const double *weights, uint32_t units,
                       ordo_weighing *weighing);

#endif
