/* The second half of a reduction: its rows and columns, once units have been given columns. */
#ifndef ORDO_ENGINE_MATRIX_REDUCE_INDEX_H
#define ORDO_ENGINE_MATRIX_REDUCE_INDEX_H

#include "engine/matrix/reduction.h"

/* Fills in the sets and `entries` from `column_of`, `column_sizes` and `rows.universe`.
 * `unit_entries` is the rows' total length. Gives ORDO_BAD_INPUT if some row has only a part of a
 * column's units. */
ordo_status ordo_index_reduction(const ordo_rows *rows, uint64_t unit_entries, uint32_t *scratch,
                                 ordo_reduction *result);

#endif
