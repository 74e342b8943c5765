#include "engine/order/total.h"

#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/order/weighted.h"
#include "engine/order/weights.h"

static ordo_status totals_of_prepared(const ordo_matrix *coverage, const double *weights,
                                      uint64_t *totals)
{
    const ordo_prepared *prepared = coverage->prepared;
    ordo_weighted weighted;
    ordo_status status = ordo_apply_weights(prepared, weights, coverage->units, &weighted);
    for (uint32_t test = 0; status == ORDO_OK && test < coverage->tests; test++)
        totals[test] = (uint64_t)weighted.rows[prepared->row_of[test]] << weighted.dropped_bits;
    ordo_free(weighted.block);
    return status;
}

ordo_status ordo_covered_weight(const ordo_matrix *coverage, const double *weights,
                                uint64_t *totals)
{
    if (!weights) {
        for (uint32_t test = 0; test < coverage->tests; test++)
            totals[test] = coverage->counts[test];
        return ORDO_OK;
    }
    if (coverage->prepared)
        return totals_of_prepared(coverage, weights, totals);

    uint64_t *scaled = ordo_allocate(coverage->units, sizeof *scaled);
    uint32_t *scratch = ordo_allocate(coverage->longest_row, sizeof *scratch);
    ordo_status status = scaled && scratch ? ORDO_OK : ORDO_NO_MEMORY;
    if (status == ORDO_OK)
        ordo_weights_scale(weights, coverage->units, scaled);
    for (uint32_t test = 0; status == ORDO_OK && test < coverage->tests; test++) {
        const uint32_t *row = ordo_matrix_row(coverage, test, scratch);
        uint64_t total = 0;
        for (uint32_t i = 0, count = coverage->counts[test]; i < count; i++)
            total += scaled[row[i]];
        totals[test] = total;
        if (ordo_interrupted())
            status = ORDO_INTERRUPTED;
    }
    ordo_free(scaled);
    ordo_free(scratch);
    return status;
}

ordo_status ordo_order_total(ordo_matrix *coverage, const double *weights,
                             const uint32_t *tie_order, uint32_t *order)
{
    const ordo_prepared *prepared = NULL;
    ordo_status status = weights ? ordo_prepare(coverage, &prepared) : ORDO_OK;
    if (status != ORDO_OK)
        return status;
    uint64_t *totals = ordo_allocate(coverage->tests, sizeof *totals);
    status = totals ? ordo_covered_weight(coverage, weights, totals) : ORDO_NO_MEMORY;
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
