/* The total strategy. An order holds each test's index once.
 *
 * `weights`: one finite, non-negative value per unit, or NULL for equal weights.
 * `tie_order`: an order whose earlier test wins a tie, or NULL for input order.
 * `order`: caller-owned, one slot per test; unspecified on failure. */
#ifndef ORDO_ENGINE_ORDER_TOTAL_H
#define ORDO_ENGINE_ORDER_TOTAL_H

#include "engine/matrix/matrix.h"

/* Orders by covered weight. Tests with none go last, in input order. With `weights`, prepares
 * the matrix at first use. */
ordo_status ordo_order_total(ordo_matrix *coverage, const double *weights,
                             const uint32_t *tie_order, uint32_t *order);

#endif
