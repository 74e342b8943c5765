#include "engine/matrix/reduce.h"

#include "engine/base/memory.h"
#include "engine/matrix/reduce_sparse.h"
#include "engine/matrix/reduce_strips.h"

/* Strips keep lists of masks, which cost fresh memory where they are long, and use one thread. */
enum { FEW_ENTRIES = 1 << 20, MOST_CELLS_PER_ENTRY_IF_FEW = 700, MOST_CELLS_PER_ENTRY = 80 };

static ordo_status try_reducing(const ordo_rows *rows, ordo_fingerprinting how,
                                ordo_reduction *result)
{
    uint64_t most_cells = rows->entries * (rows->entries < FEW_ENTRIES ? MOST_CELLS_PER_ENTRY_IF_FEW
                                                                       : MOST_CELLS_PER_ENTRY);
    bool suits_strips = rows->count <= ORDO_MOST_ROWS_IN_STRIPS &&
                        (uint64_t)rows->count * rows->units <= most_cells;
    return (suits_strips ? ordo_reduce_strips : ordo_reduce_sparse)(rows, how, result);
}

/* If two unequal units shared a fingerprint, the work starts again with other random numbers. */
ordo_status ordo_reduce_with_hash_mask(ordo_rows rows, uint64_t hash_mask, ordo_reduction *result)
{
    ordo_status status = try_reducing(&rows, (ordo_fingerprinting){0, hash_mask}, result);
    for (uint64_t tries = 1; status == ORDO_BAD_INPUT; tries++) {
        ordo_reduction_free(result);
        status =
            try_reducing(&rows, (ordo_fingerprinting){ordo_scatter(tries), UINT64_MAX}, result);
    }
    return status;
}

ordo_status ordo_reduce(ordo_rows rows, ordo_reduction *result)
{
    return ordo_reduce_with_hash_mask(rows, UINT64_MAX, result);
}

ordo_status ordo_reduction_list_columns(ordo_reduction *reduction)
{
    if (reduction->columns.chunks)
        return ORDO_OK;
    ordo_sets columns = {0};
    ordo_status status = ordo_sets_transpose(&reduction->rows, &columns);
    if (status == ORDO_OK)
        reduction->columns = columns;
    else
        ordo_sets_free(&columns);
    return status;
}

/* Neighbours tend to share a set, and each addition to it waits for the one before. So the values
 * are gone through in several parts at once. */
void ordo_sum_by_set(const int64_t *values, const uint32_t *set_of, size_t count, int64_t *sums)
{
    enum { PARTS = 4 };
    size_t length = count / PARTS;
    for (size_t i = 0; i < length; i++)
        for (size_t part = 0; part < PARTS; part++)
            sums[set_of[part * length + i]] += values[part * length + i];
    for (size_t i = PARTS * length; i < count; i++)
        sums[set_of[i]] += values[i];
}

void ordo_reduce_weights(const ordo_reduction *reduction, const int64_t *weights, uint32_t units,
                         int64_t *sums)
{
    ordo_sum_by_set(weights, reduction->column_of, units, sums);
}

void ordo_reduction_free(ordo_reduction *reduction)
{
    ordo_sets_free(&reduction->rows);
    ordo_sets_free(&reduction->columns);
    ordo_free(reduction->column_of);
    ordo_free(reduction->column_sizes);
    *reduction = (ordo_reduction){0};
}
