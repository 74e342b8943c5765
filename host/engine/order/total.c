#include "engine/order/total.h"

#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/order/weighted.h"

/* Writes the weight that each test covers, in the integers that gains are summed in. */
static ordo_status find_totals(ordo_matrix *coverage, const double *weights, uint64_t *totals)
{
    if (!weights) {
        for (uint32_t test = 0; test < coverage->tests; test++)
            totals[test] = coverage->counts[test];
        return ORDO_OK;
    }
    const ordo_prepared *prepared = NULL;
    ordo_status status = ordo_prepare(coverage, &prepared);
    if (status != ORDO_OK)
        return status;
    ordo_weighted weighted;
    status = ordo_apply_weights(prepared, weights, coverage->units, &weighted);
    for (uint32_t test = 0; status == ORDO_OK && test < coverage->tests; test++)
        totals[test] = (uint64_t)weighted.rows[prepared->row_of[test]];
    ordo_free(weighted.block);
    return status;
}

ordo_status ordo_order_total(ordo_matrix *coverage, const double *weights,
                             const uint32_t *tie_order, uint32_t *order)
{
    uint64_t *totals = ordo_allocate(coverage->tests, sizeof *totals);
    ordo_status status = totals ? find_totals(coverage, weights, totals) : ORDO_NO_MEMORY;
    if (status == ORDO_OK) {
        uint32_t placed = 0;
        for (uint32_t rank = 0; rank < coverage->tests; rank++) {
            uint32_t test = tie_order ? tie_order[rank] : rank;
            if (totals[test])
                order[placed++] = test;
        }
        status = ordo_sort_by_falling_key(totals, placed, order);
        for (uint32_t test = 0; test < coverage->tests; test++)
            if (!totals[test])
                order[placed++] = test;
    }
    ordo_free(totals);
    return status;
}
