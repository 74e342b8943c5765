#include "engine/order/weights.h"

#include <float.h>
#include <math.h>

#include "engine/kernel/kernel.h"

/* The scaled sum is under 2^61, which leaves room for rounding to add 1 to every weight. */
enum { SUM_BITS = 61 };

void ordo_weights_qtep(const uint8_t *marks, size_t count, ordo_qtep_parameters parameters,
                       double *weights)
{
    double of_mark[4] = {parameters.base};
    of_mark[ORDO_CLASS_FLAGGED] = parameters.base + parameters.flagged_class;
    of_mark[ORDO_METHOD_FLAGGED] = parameters.base + parameters.flagged_method;
    of_mark[ORDO_METHOD_FLAGGED | ORDO_CLASS_FLAGGED] =
        of_mark[ORDO_METHOD_FLAGGED] + parameters.flagged_class;
    for (size_t unit = 0; unit < count; unit++)
        weights[unit] = of_mark[marks[unit] & 3];
}

size_t ordo_weights_first_invalid(const double *weights, size_t count)
{
    if (ordo_kernel_in_use()->numbers->all_within(weights, count, 0, DBL_MAX))
        return count;
    size_t unit = 0;
    while (unit < count && weights[unit] >= 0 && weights[unit] <= DBL_MAX)
        unit++;
    return unit;
}

int ordo_weights_exponent(const double *weights, size_t count)
{
    const ordo_number_loops *loops = ordo_kernel_in_use()->numbers;
    int shrink_bits = 0;
    double sum = loops->sum_of_sizes(weights, count, 1);
    if (isinf(sum)) {
        shrink_bits = 64;
        sum = loops->sum_of_sizes(weights, count, ldexp(1, -shrink_bits));
    }
    int sum_bits = 0;
    frexp(sum, &sum_bits);
    return SUM_BITS - sum_bits - shrink_bits;
}

int ordo_weights_scale(const double *weights, size_t count, uint64_t *scaled)
{
    int exponent = ordo_weights_exponent(weights, count);
    ordo_kernel_in_use()->numbers->scale(weights, count, ordo_split_power(exponent),
                                         (int64_t *)scaled);
    return exponent;
}
