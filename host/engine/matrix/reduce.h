/* Builds a reduction: units that have exactly the same rows become one column. */
#ifndef ORDO_ENGINE_MATRIX_REDUCE_H
#define ORDO_ENGINE_MATRIX_REDUCE_H

#include "engine/matrix/reduction.h"
#include "engine/matrix/rows.h"

/* `result` starts zeroed, and is to be freed on failure too. Of its columns it may have only the
 * count: listing those of a sparse matrix takes as long again, and not all callers need it. */
ordo_status ordo_reduce(ordo_rows rows, ordo_reduction *result);

/* For tests: the same, but the first try keeps only these bits of each hash, to force collisions.
 */
ordo_status ordo_reduce_with_hash_mask(ordo_rows rows, uint64_t hash_mask, ordo_reduction *result);

/* Lists the columns' rows, unless that has been done. A failure changes nothing. */
ordo_status ordo_reduction_list_columns(ordo_reduction *reduction);

/* Adds each value to the sum of its set. */
void ordo_sum_by_set(const int64_t *values, const uint32_t *set_of, size_t count, int64_t *sums);

/* Adds each unit's weight to its column's. `sums` has one slot more than there are columns. */
void ordo_reduce_weights(const ordo_reduction *reduction, const int64_t *weights, uint32_t units,
                         int64_t *sums);

void ordo_reduction_free(ordo_reduction *reduction);

#endif
