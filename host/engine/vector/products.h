/* A matrix times a vector, from either side.
 *
 * The values must be finite. They are summed as integers, scaled as order/weights.h describes, so
 * rows that hold equal values tie exactly. Both products prepare the matrix at first use. */
#ifndef ORDO_ENGINE_VECTOR_PRODUCTS_H
#define ORDO_ENGINE_VECTOR_PRODUCTS_H

#include "engine/matrix/matrix.h"

/* For each test, the sum of the values of its units. */
ordo_status ordo_row_sums(ordo_matrix *matrix, const double *by_unit, double *by_test);

/* For each unit, the sum of the values of its tests. */
ordo_status ordo_column_sums(ordo_matrix *matrix, const double *by_test, double *by_unit);

/* For each test, the largest value among its units, or 0 if that is larger. */
ordo_status ordo_row_maxima(const ordo_matrix *matrix, const double *by_unit, double *by_test);

#endif
