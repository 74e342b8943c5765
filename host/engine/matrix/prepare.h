/* What ordering works out about a matrix at first use: its distinct rows and distinct columns.
 * It depends on the cells alone, and stays with the matrix. */
#ifndef ORDO_ENGINE_MATRIX_PREPARE_H
#define ORDO_ENGINE_MATRIX_PREPARE_H

#include "engine/matrix/matrix.h"
#include "engine/matrix/reduce.h"

typedef struct {
    ordo_reduction reduction; /* of the distinct rows, an empty one included */
    uint32_t *row_of;         /* for each test */
    int64_t *row_sizes;       /* units in each row */
} ordo_prepared;

/* `*prepared` belongs to the matrix. Two threads must not make the first call at once. */
ordo_status ordo_prepare(ordo_matrix *matrix, const ordo_prepared **prepared);

/* The same, for a caller that needs no more of the columns than their count and sizes. */
ordo_status ordo_prepare_rows(ordo_matrix *matrix, const ordo_prepared **prepared);

/* How many units at least one test covers. */
static inline uint64_t ordo_covered_units(const ordo_matrix *matrix, const ordo_prepared *prepared)
{
    return matrix->units -
           (uint64_t)prepared->reduction.column_sizes[prepared->reduction.columns.count];
}

#endif
