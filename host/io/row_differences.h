/* Tests that are neighbours run much the same code, and a test runs much the same code in two
 * builds. So a matrix is far smaller to store as the cells in which each row differs from another.
 * Taking the same difference again gives the row back. */
#ifndef ORDO_IO_ROW_DIFFERENCES_H
#define ORDO_IO_ROW_DIFFERENCES_H

#include "engine/matrix/matrix.h"

/* How far back a row's model may be. */
enum { ORDO_FURTHEST_MODEL = 255 };

/* The cells that are set in exactly one of two matrices.
 * Gives ORDO_BAD_INPUT unless they have the same size. */
ordo_status ordo_matrix_difference(const ordo_matrix *left, const ordo_matrix *right,
                                   ordo_matrix **result);

/* Replaces each row by its difference from its model, the earlier row that leaves the fewest runs.
 * `distances`: one slot per test, for how far back the model is, or 0 for none. */
ordo_status ordo_matrix_subtract_models(const ordo_matrix *matrix, uint8_t *distances,
                                        ordo_matrix **result);

/* The reverse. Gives ORDO_BAD_INPUT for a distance that leads to before the first row. */
ordo_status ordo_matrix_add_models(const ordo_matrix *differences, const uint8_t *distances,
                                   ordo_matrix **result);

#endif
