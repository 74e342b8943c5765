#include "engine/techniques/row_scores.h"

#include <math.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/order/total.h"
#include "engine/order/weights.h"

/* What one step of the scaled weights is worth, read off the largest, which scaling keeps exact. */
static double value_of_step(const double *values, const uint64_t *scaled, uint32_t units)
{
    uint32_t largest = 0;
    for (uint32_t unit = 1; unit < units; unit++)
        largest = values[unit] > values[largest] ? unit : largest;
    return units && scaled[largest] ? values[largest] / (double)scaled[largest] : 0;
}

ordo_status ordo_row_sums(const ordo_matrix *coverage, const double *values, double *result)
{
    uint64_t *scaled = ordo_allocate(coverage->units, sizeof *scaled);
    uint64_t *totals = ordo_allocate(coverage->tests, sizeof *totals);
    ordo_status status =
        scaled && totals ? ordo_covered_weight(coverage, values, totals) : ORDO_NO_MEMORY;
    if (status == ORDO_OK) {
        ordo_weights_scale(values, coverage->units, scaled);
        double step = value_of_step(values, scaled, coverage->units);
        for (uint32_t test = 0; test < coverage->tests; test++)
            result[test] = (double)totals[test] * step;
    }
    ordo_free(scaled);
    ordo_free(totals);
    return status;
}

ordo_status ordo_row_maxima(const ordo_matrix *coverage, const double *values, double *result)
{
    uint32_t *scratch = ordo_allocate(coverage->longest_row, sizeof *scratch);
    if (!scratch)
        return ORDO_NO_MEMORY;
    for (uint32_t test = 0; test < coverage->tests && !ordo_interrupted(); test++) {
        const uint32_t *row = ordo_matrix_row(coverage, test, scratch);
        double largest = 0;
        for (uint32_t i = 0, count = coverage->counts[test]; i < count; i++)
            largest = values[row[i]] > largest ? values[row[i]] : largest;
        result[test] = largest;
    }
    ordo_free(scratch);
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}

/* An integer that sorts as the number does. Adding zero makes -0 the same as 0. */
static uint64_t sort_key(double score)
{
    uint64_t bits;
    score += 0.0;
    memcpy(&bits, &score, sizeof bits);
    if (isnan(score))
        return 0;
    return score < 0 ? ~bits : bits | UINT64_C(1) << 63;
}

ordo_status ordo_order_by_score(const double *scores, uint32_t tests, const uint32_t *tie_order,
                                uint32_t *order)
{
    uint64_t *keys = ordo_allocate(tests, sizeof *keys);
    if (!keys)
        return ORDO_NO_MEMORY;
    for (uint32_t test = 0; test < tests; test++) {
        keys[test] = sort_key(scores[test]);
        order[test] = tie_order ? tie_order[test] : test;
    }
    ordo_status status = ordo_sort_by_falling_key(keys, tests, order);
    ordo_free(keys);
    return status;
}
