/* Products and transposes of matrices with many cells set. They work on strips of 32 rows, which
 * the kernel turns into a mask of rows for each unit, and so never visit single cells. */
#ifndef ORDO_ENGINE_MATRIX_RESHAPE_DENSE_H
#define ORDO_ENGINE_MATRIX_RESHAPE_DENSE_H

#include "engine/matrix/matrix.h"

/* Whether that is quicker than going through the cells. A product must also be one that merges or
 * selects units: no row of `right` has more than one. */
bool ordo_transposes_by_strips(const ordo_matrix *matrix);
bool ordo_multiplies_by_strips(const ordo_matrix *left, const ordo_matrix *right);

/* As in reshape.h. */
ordo_status ordo_transpose_by_strips(const ordo_matrix *matrix, ordo_matrix **result);
ordo_status ordo_multiply_by_strips(const ordo_matrix *left, const ordo_matrix *right,
                                    ordo_matrix **result);

#endif
