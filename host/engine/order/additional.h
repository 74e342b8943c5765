/* The additional strategy. */
#ifndef ORDO_ENGINE_ORDER_ADDITIONAL_H
#define ORDO_ENGINE_ORDER_ADDITIONAL_H

#include "engine/matrix/matrix.h"

/* Orders tests greedily by the weight of the units that each newly covers.
 * Once no test adds weight, coverage starts afresh if `reset`, and tests with no weight to cover go
 * last in input order; without `reset` all the rest follow in tie order.
 * `weights`, `tie_order` and `order` are as in engine/order/total.h. Prepares the matrix at first
 * use. */
ordo_status ordo_order_additional(ordo_matrix *coverage, const double *weights,
                                  const uint32_t *tie_order, bool reset, uint32_t *order);

#endif
