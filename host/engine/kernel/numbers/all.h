/* The loops of kernel/numbers.h, written once. A kernel includes this file after it has defined:
 *
 *     TARGET                  the attribute that selects its instruction set
 *     lanes                   a vector type of doubles
 *     larger(a, b)            a > b ? a : b in each lane, and likewise smaller(a, b)
 *     largest_lane(a)         of lanes that hold no NaN
 *     earlier(a, b)           the smaller in each lane of two vectors of int16_t
 *     square_root(a), round_down(a)
 *     from_integers(p)        the int32_t values at p, which is aligned
 *     equal_lanes(a, b)       a bit for each lane in which the two are equal
 *     unequal_bits(a, b, n)   a bit for each n bytes, 4 or 8, in which the two differ */
#ifndef ORDO_ENGINE_KERNEL_NUMBERS_ALL_H
#define ORDO_ENGINE_KERNEL_NUMBERS_ALL_H

#include "engine/kernel/numbers/batches.h"
#include "engine/kernel/numbers/distances.h"
#include "engine/kernel/numbers/elementwise.h"
#include "engine/kernel/numbers/searching.h"
#include "engine/kernel/numbers/weights.h"

#define ORDO_NUMBER_LOOPS                                                                          \
    {                                                                                              \
        .map = map, .largest = largest, .smallest = smallest, .find = find,                        \
        .update_peaks = update_peaks, .count_true = count_true, .list_changes = list_changes,      \
        .all_within = all_within, .sum_of_sizes = sum_of_sizes, .scale = scale,                    \
        .set_distances = set_distances, .batch_firsts = batch_firsts, .batch_areas = batch_areas   \
    }

#endif
