#include "engine/order/weights.h"

#include <float.h>
#include <math.h>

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
    size_t unit = 0;
    while (unit < count && weights[unit] >= 0 && weights[unit] <= DBL_MAX)
        unit++;
    return unit;
}

ordo_power_of_two ordo_split_power(int exponent)
{
    return (ordo_power_of_two){ldexp(1, exponent / 2), ldexp(1, exponent - exponent / 2)};
}

/* A sum runs in this many lanes, so that no addition waits for the one before. */
enum { LANES = 8 };

static double sum_of(const double *weights, size_t count, double factor)
{
    double lanes[LANES] = {0};
    size_t whole = count - count % LANES;
    for (size_t unit = 0; unit < whole; unit += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] += fabs(weights[unit + lane]) * factor;
    double sum = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        sum += lanes[lane] + (whole + lane < count ? fabs(weights[whole + lane]) * factor : 0);
    return sum;
}

static int scale_exponent(const double *weights, size_t count)
{
    int shrink_bits = 0;
    double sum = sum_of(weights, count, 1);
    if (isinf(sum)) {
        shrink_bits = 64;
        sum = sum_of(weights, count, ldexp(1, -shrink_bits));
    }
    int sum_bits = 0;
    frexp(sum, &sum_bits);
    return SUM_BITS - sum_bits - shrink_bits;
}

int ordo_weights_scale(const double *weights, size_t count, uint64_t *scaled)
{
    int exponent = scale_exponent(weights, count);
    ordo_power_of_two scale = ordo_split_power(exponent);
    for (size_t unit = 0; unit < count; unit++) {
        int64_t size = ordo_scaled_weight(fabs(weights[unit]), scale);
        scaled[unit] = (uint64_t)(weights[unit] < 0 ? -size : size);
    }
    return exponent;
}
