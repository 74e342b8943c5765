/* New matrices from old. Each function leaves `*result` NULL on failure. */
#ifndef ORDO_ENGINE_MATRIX_RESHAPE_H
#define ORDO_ENGINE_MATRIX_RESHAPE_H

#include "engine/matrix/matrix.h"

typedef struct {
    uint32_t test;
    uint32_t unit;
} ordo_cell;

/* The matrix that has exactly these cells, which may repeat and come in any order.
 * Every cell's test is below `tests`. */
ordo_status ordo_matrix_from_cells(const ordo_cell *cells, size_t count, uint32_t tests,
                                   uint32_t units, ordo_matrix **result);

/* The Boolean product: row i is the union of the rows of `right` that row i of `left` lists.
 * Selecting, merging and expanding tests is a product with a map on the left; for units the map
 * stands on the right. `left` has no more units than `right` has tests. */
ordo_status ordo_matrix_product(const ordo_matrix *left, const ordo_matrix *right,
                                ordo_matrix **result);

/* Units by tests. */
ordo_status ordo_matrix_transpose(const ordo_matrix *matrix, ordo_matrix **result);

#endif
