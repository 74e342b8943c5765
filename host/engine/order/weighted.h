/* The weight of each column and row of a prepared matrix, as integers. */
#ifndef ORDO_ENGINE_ORDER_WEIGHTED_H
#define ORDO_ENGINE_ORDER_WEIGHTED_H

#include "engine/matrix/prepare.h"

/* Low bits that are zero in every scaled weight are shifted out. Whole or nearly whole weights have
 * many such bits, and without them their gains may fit narrow keys. */
typedef struct {
    const int64_t *columns;
    const int64_t *rows;
    int exponent; /* the integers are the weights times 2 to this power */
    void *block;  /* for ordo_free */
} ordo_weighted;

/* `weights`: one finite, non-negative value per unit, or NULL for weights of 1. */
ordo_status ordo_apply_weights(const ordo_prepared *prepared, const double *weights, uint32_t units,
                               ordo_weighted *weighted);

#endif
