/* The greedy order with every variation that the literature gives it: costs, weights that decay
 * rather than vanish once covered, partly covered units, and groups that are ordered apart. */
#ifndef ORDO_ENGINE_TECHNIQUES_GREEDY_H
#define ORDO_ENGINE_TECHNIQUES_GREEDY_H

#include "engine/techniques/residual.h"

typedef struct {
    const double *weights;  /* one per unit, or NULL */
    const double *costs;    /* one positive, finite value per test to divide its gain by, or NULL */
    const uint32_t *groups; /* one per test, or NULL; lower groups come first, each afresh */
    const uint32_t *tie_order; /* or NULL */
    ordo_discount discount;
    bool reset; /* start afresh when no test gains anything */
} ordo_greedy;

/* Tests that gain nothing end their group, in tie order. `order`: one slot per test. */
ordo_status ordo_order_greedy(const ordo_shares *shares, const ordo_greedy *options,
                              uint32_t *order);

#endif
