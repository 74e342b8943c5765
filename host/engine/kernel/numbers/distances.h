/* The distances from one set to many. */
#ifndef ORDO_ENGINE_KERNEL_NUMBERS_DISTANCES_H
#define ORDO_ENGINE_KERNEL_NUMBERS_DISTANCES_H

#include "engine/kernel/numbers/lanes.h"

/* Two empty sets are at no distance, and an empty one is as far as can be from any other. */
TARGET ORDO_INLINE lanes distance(ordo_set_metric metric, lanes origin, lanes size, lanes outside)
{
    lanes one = broadcast(1);
    lanes shared = size - outside;
    lanes apart = outside + (origin - shared);
    switch (metric) {
    case ORDO_JACCARD_DISTANCE:
        return apart / larger(origin + outside, one);
    case ORDO_MANHATTAN_DISTANCE:
        return apart;
    case ORDO_EUCLIDEAN_DISTANCE:
        return square_root(apart);
    case ORDO_COSINE_DISTANCE:
        return smaller(apart, one - shared / square_root(larger(origin * size, one)));
    case ORDO_DICE_DISTANCE:
        return apart / larger(origin + size, one);
    case ORDO_SHARED_UNITS:
        break;
    }
    return shared;
}

TARGET static void set_distances(const ordo_set_comparison *comparison, size_t groups,
                                 double *distances)
{
    const ordo_set_comparison task = *comparison;
    lanes origin = broadcast(task.origin_size);
    for (size_t i = 0; i < groups * STEPS_PER_GROUP; i++)
        ((lanes *)distances)[i] =
            distance(task.metric, origin, from_integers(task.sizes + i * WIDTH),
                     from_integers(task.outside_origin + i * WIDTH));
}

#endif
