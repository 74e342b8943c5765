/* One number for each test from the values of the units that it covers, and orders by such. */
#ifndef ORDO_ENGINE_TECHNIQUES_ROW_SCORES_H
#define ORDO_ENGINE_TECHNIQUES_ROW_SCORES_H

#include "engine/matrix/matrix.h"

/* `values`: one finite, non-negative value per unit. `result`: one slot per test. */

/* Sums are taken in integers, so tests that cover equal values tie exactly. */
ordo_status ordo_row_sums(const ordo_matrix *coverage, const double *values, double *result);

/* Zero for a test that covers nothing. */
ordo_status ordo_row_maxima(const ordo_matrix *coverage, const double *values, double *result);

/* Orders tests by falling score, NaN last. `tie_order` may be NULL. */
ordo_status ordo_order_by_score(const double *scores, uint32_t tests, const uint32_t *tie_order,
                                uint32_t *order);

#endif
