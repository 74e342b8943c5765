/* The loops of numbers.h, written once. A kernel includes this file after it has defined:
 *
 *     TARGET                  the attribute that selects its instruction set
 *     lanes                   a vector type of doubles
 *     larger(a, b)            a > b ? a : b in each lane, and likewise smaller(a, b)
 *     square_root(a)
 *     from_integers(p)        the int32_t values at p, which is aligned
 *     equal_lanes(a, b)       a bit for each lane in which the two are equal
 *     unequal_bits(a, b, n)   a bit for each n bytes, 4 or 8, in which the two differ */
#ifndef ORDO_ENGINE_KERNEL_NUMBER_LOOPS_H
#define ORDO_ENGINE_KERNEL_NUMBER_LOOPS_H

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

TARGET ORDO_INLINE lanes apply(ordo_operation operation, lanes first, lanes second, lanes third)
{
    switch (operation) {
    case ORDO_ADD:
        return first + second;
    case ORDO_SUBTRACT:
        return first - second;
    case ORDO_MULTIPLY:
        return first * second;
    case ORDO_DIVIDE:
        return first / second;
    case ORDO_MINIMUM:
        return choose(is_nan(first), first, smaller(first, second));
    case ORDO_MAXIMUM:
        return choose(is_nan(first), first, larger(first, second));
    case ORDO_GREATER:
        return one_or_zero(first > second);
    case ORDO_AT_LEAST:
        return one_or_zero(first >= second);
    case ORDO_LESS:
        return one_or_zero(first < second);
    case ORDO_AT_MOST:
        return one_or_zero(first <= second);
    case ORDO_EQUAL:
        return one_or_zero(first == second);
    case ORDO_UNEQUAL:
        return one_or_zero(first != second);
    case ORDO_AND:
        return one_or_zero(is_true(first) & is_true(second));
    case ORDO_OR:
        return one_or_zero(is_true(first) | is_true(second));
    case ORDO_XOR:
        return one_or_zero(is_true(first) ^ is_true(second));
    case ORDO_NOT:
        return one_or_zero(~is_true(first));
    case ORDO_NEGATE:
        return -first;
    case ORDO_ABSOLUTE:
        return absolute(first);
    case ORDO_SQUARE_ROOT:
        return square_root(first);
    case ORDO_IS_NAN:
        return one_or_zero(is_nan(first));
    case ORDO_REPLACE_NAN:
        return choose(is_nan(first), second, first);
    case ORDO_COPY:
        return second;
    case ORDO_CHOOSE:
        return choose(is_true(first), second, third);
    case ORDO_OVERWRITE:
        return choose(is_true(second), third, first);
    case ORDO_ADD_PRODUCT:
        return first + second * third;
    case ORDO_CLAMP:
        return smaller(third, larger(second, first));
    }
    return first;
}

TARGET ORDO_INLINE void map_one(ordo_operation operation, const ordo_operand *operands,
                                size_t groups, double *result)
{
    const lanes *first = (const lanes *)operands[0].values;
    const lanes *second = (const lanes *)operands[1].values;
    const lanes *third = (const lanes *)operands[2].values;
    size_t steps[] = {!operands[0].repeats, !operands[1].repeats, !operands[2].repeats};
    for (size_t i = 0; i < groups * STEPS_PER_GROUP; i++) {
        ((lanes *)result)[i] = apply(operation, *first, *second, *third);
        first += steps[0];
        second += steps[1];
        third += steps[2];
    }
}

/* Each case compiles to a loop of its own, with no choice left inside it. */
#define MAP_CASE(operation)                                                                        \
    case operation:                                                                                \
        map_one(operation, operands, groups, result);                                              \
        break

TARGET static void map(ordo_operation operation, const ordo_operand *operands, size_t groups,
                       double *result)
{
    switch (operation) {
        MAP_CASE(ORDO_ADD);
        MAP_CASE(ORDO_SUBTRACT);
        MAP_CASE(ORDO_MULTIPLY);
        MAP_CASE(ORDO_DIVIDE);
        MAP_CASE(ORDO_MINIMUM);
        MAP_CASE(ORDO_MAXIMUM);
        MAP_CASE(ORDO_GREATER);
        MAP_CASE(ORDO_AT_LEAST);
        MAP_CASE(ORDO_LESS);
        MAP_CASE(ORDO_AT_MOST);
        MAP_CASE(ORDO_EQUAL);
        MAP_CASE(ORDO_UNEQUAL);
        MAP_CASE(ORDO_AND);
        MAP_CASE(ORDO_OR);
        MAP_CASE(ORDO_XOR);
        MAP_CASE(ORDO_NOT);
        MAP_CASE(ORDO_NEGATE);
        MAP_CASE(ORDO_ABSOLUTE);
        MAP_CASE(ORDO_SQUARE_ROOT);
        MAP_CASE(ORDO_IS_NAN);
        MAP_CASE(ORDO_REPLACE_NAN);
        MAP_CASE(ORDO_COPY);
        MAP_CASE(ORDO_CHOOSE);
        MAP_CASE(ORDO_OVERWRITE);
        MAP_CASE(ORDO_ADD_PRODUCT);
        MAP_CASE(ORDO_CLAMP);
    }
}

/* Several running results, so that no step waits for the one before. */
enum { CHAINS = 4 };

TARGET ORDO_INLINE lanes further(bool upwards, lanes values, lanes so_far)
{
    return upwards ? larger(values, so_far) : smaller(values, so_far);
}

TARGET ORDO_INLINE double extreme(bool upwards, const double *values, size_t groups)
{
    const lanes *items = (const lanes *)values;
    lanes start = broadcast(upwards ? -INFINITY : INFINITY);
    lanes chains[CHAINS] = {start, start, start, start};
    size_t count = groups * STEPS_PER_GROUP;
    size_t i = 0;
    for (; i + CHAINS <= count; i += CHAINS)
        for (size_t chain = 0; chain < CHAINS; chain++)
            chains[chain] = further(upwards, items[i + chain], chains[chain]);
    lanes all = further(upwards, further(upwards, chains[0], chains[1]),
                        further(upwards, chains[2], chains[3]));
    for (; i < count; i++)
        all = further(upwards, items[i], all);
    double best = all[0];
    for (size_t lane = 1; lane < WIDTH; lane++)
        best = (upwards ? all[lane] > best : all[lane] < best) ? all[lane] : best;
    /* Which of 0 and -0 is met first depends on the width, and adding 0 makes both the same. */
    return best + 0.0;
}

TARGET static double largest(const double *values, size_t groups)
{
    return extreme(true, values, groups);
}

TARGET static double smallest(const double *values, size_t groups)
{
    return extreme(false, values, groups);
}

TARGET ORDO_INLINE uint64_t matches_in(const lanes *items, size_t count, lanes wanted)
{
    uint64_t matches = 0;
    for (size_t i = 0; i < count; i++)
        matches |= (uint64_t)equal_lanes(items[i], wanted) << i * WIDTH;
    return matches;
}

TARGET static size_t find(const double *values, size_t groups, double wanted, uint32_t *places,
                          size_t enough)
{
    enum { STRETCH = 64 };
    lanes everywhere = broadcast(wanted);
    size_t found = 0;
    for (size_t first = 0, count = groups * ORDO_GROUP; first < count; first += STRETCH) {
        const lanes *items = (const lanes *)(values + first);
        uint64_t matches = first + STRETCH <= count
                               ? matches_in(items, STRETCH / WIDTH, everywhere)
                               : matches_in(items, (count - first) / WIDTH, everywhere);
        for (; matches; matches &= matches - 1) {
            places[found++] = (uint32_t)first + (uint32_t)__builtin_ctzll(matches);
            if (found == enough)
                return found;
        }
    }
    return found;
}

TARGET static size_t count_true(const double *values, size_t groups)
{
    lane_mask counts = {0};
    for (size_t i = 0; i < groups * STEPS_PER_GROUP; i++)
        counts -= is_true(((const lanes *)values)[i]);
    int64_t count = 0;
    for (size_t lane = 0; lane < WIDTH; lane++)
        count += counts[lane];
    return (size_t)count;
}

TARGET ORDO_INLINE uint64_t changes_in(const lanes *items, lanes *kept, size_t count,
                                       size_t item_size)
{
    uint64_t changes = 0;
    for (size_t i = 0; i < count; i++) {
        changes |= (uint64_t)unequal_bits(items[i], kept[i], item_size)
                   << i * (sizeof(lanes) / item_size);
        kept[i] = items[i];
    }
    return changes;
}

TARGET ORDO_INLINE size_t list_changes_of(const lanes *items, lanes *kept, size_t count,
                                          size_t item_size, uint32_t *places, size_t enough)
{
    const size_t per_step = sizeof(lanes) / item_size;
    const size_t stretch = 64 / per_step;
    size_t found = 0;
    for (size_t first = 0; first < count; first += stretch) {
        uint64_t changes = first + stretch <= count
                               ? changes_in(items + first, kept + first, stretch, item_size)
                               : changes_in(items + first, kept + first, count - first, item_size);
        if (found + (size_t)__builtin_popcountll(changes) >= enough)
            return enough;
        for (; changes; changes &= changes - 1)
            places[found++] = (uint32_t)(first * per_step) + (uint32_t)__builtin_ctzll(changes);
    }
    return found;
}

TARGET static size_t list_changes(const void *items, void *kept, size_t bytes, size_t item_size,
                                  uint32_t *places, size_t enough)
{
    size_t count = bytes / sizeof(lanes);
    if (item_size == sizeof(int32_t))
        return list_changes_of(items, kept, count, sizeof(int32_t), places, enough);
    return list_changes_of(items, kept, count, sizeof(int64_t), places, enough);
}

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

#define ORDO_NUMBER_LOOPS                                                                          \
    {                                                                                              \
        map, largest, smallest, find, count_true, list_changes, set_distances                      \
    }

#endif
