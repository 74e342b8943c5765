/* From weights to the integers that gains are summed in, and back. */
#ifndef ORDO_ENGINE_KERNEL_SCALING_H
#define ORDO_ENGINE_KERNEL_SCALING_H

#include <math.h>
#include <stdint.h>

/* 2^exponent as two factors, since it may itself lie outside the range of a double. */
typedef struct {
    double first, second;
} ordo_power_of_two;

static inline ordo_power_of_two ordo_split_power(int exponent)
{
    return (ordo_power_of_two){ldexp(1, exponent / 2), ldexp(1, exponent - exponent / 2)};
}

static inline double ordo_times_power(double value, ordo_power_of_two power)
{
    return value * power.first * power.second;
}

/* The integer nearest to a valid weight times `scale`, which must be under 2^62. A positive weight
 * gives at least 1. */
static inline int64_t ordo_scaled_weight(double weight, ordo_power_of_two scale)
{
    /* The bit below the units decides the rounding. */
    int64_t whole = ((int64_t)(ordo_times_power(weight, scale) * 2) + 1) >> 1;
    return whole + ((whole == 0) & (weight != 0));
}

/* The same for a value of either sign. */
static inline int64_t ordo_scaled_value(double value, ordo_power_of_two scale)
{
    int64_t size = ordo_scaled_weight(fabs(value), scale);
    return value < 0 ? -size : size;
}

#endif
