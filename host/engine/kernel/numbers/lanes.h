/* Small steps on the lanes that a kernel has defined. See all.h. */
#ifndef ORDO_ENGINE_KERNEL_NUMBERS_LANES_H
#define ORDO_ENGINE_KERNEL_NUMBERS_LANES_H

#include <math.h>

#include "engine/kernel/loops.h"

typedef int64_t lane_mask __attribute__((vector_size(sizeof(lanes))));

enum { WIDTH = sizeof(lanes) / sizeof(double), STEPS_PER_GROUP = ORDO_GROUP / WIDTH };

TARGET ORDO_INLINE lanes broadcast(double value)
{
    return value - (lanes){0};
}

TARGET ORDO_INLINE lanes choose(lane_mask condition, lanes if_true, lanes if_false)
{
    return (lanes)((condition & (lane_mask)if_true) | (~condition & (lane_mask)if_false));
}

TARGET ORDO_INLINE lanes one_or_zero(lane_mask condition)
{
    return (lanes)(condition & (lane_mask)broadcast(1));
}

TARGET ORDO_INLINE lanes absolute(lanes values)
{
    return (lanes)((lane_mask)values & INT64_MAX);
}

TARGET ORDO_INLINE lane_mask is_true(lanes values)
{
    return absolute(values) > 0;
}

TARGET ORDO_INLINE lane_mask is_nan(lanes values)
{
    return ~(values <= INFINITY);
}

#endif
