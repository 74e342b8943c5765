/* Checking weights, and scaling them to integers. */
#ifndef ORDO_ENGINE_KERNEL_NUMBERS_WEIGHTS_H
#define ORDO_ENGINE_KERNEL_NUMBERS_WEIGHTS_H

#include "engine/kernel/numbers/lanes.h"

TARGET ORDO_INLINE lanes load_unaligned(const double *values)
{
    lanes loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

TARGET static bool all_within(const double *values, size_t count, double least, double most)
{
    lane_mask within = ~(lane_mask){0};
    size_t i = 0;
    for (; i + WIDTH <= count; i += WIDTH)
        within &= (load_unaligned(values + i) >= least) & (load_unaligned(values + i) <= most);
    bool all = true;
    for (size_t lane = 0; lane < WIDTH; lane++)
        all &= within[lane] != 0;
    for (; i < count; i++)
        all &= values[i] >= least && values[i] <= most;
    return all;
}

/* Every kernel keeps a sum for each place in a group, and so adds in the same order. */
TARGET static double sum_of_sizes(const double *values, size_t count, double factor)
{
    lanes sums[STEPS_PER_GROUP] = {0};
    size_t whole = count - count % ORDO_GROUP;
    for (size_t first = 0; first < whole; first += ORDO_GROUP)
        for (size_t step = 0; step < STEPS_PER_GROUP; step++)
            sums[step] += absolute(load_unaligned(values + first + step * WIDTH)) * factor;
    double sum = 0;
    for (size_t i = 0; i < ORDO_GROUP; i++)
        sum +=
            sums[i / WIDTH][i % WIDTH] + (whole + i < count ? fabs(values[whole + i]) * factor : 0);
    return sum;
}

TARGET static void scale(const double *values, size_t count, ordo_power_of_two power,
                         int64_t *scaled)
{
    for (size_t i = 0; i < count; i++)
        scaled[i] = ordo_scaled_value(values[i], power);
}

#endif
