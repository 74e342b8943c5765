/* The loops of numbers.h, written once. A kernel includes this file after it has defined:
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
    case ORDO_FLOOR_DIVIDE:
        return round_down(first / second);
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
    case ORDO_FLOOR:
        return round_down(first);
    case ORDO_CEILING:
        return -round_down(-first);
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
        MAP_CASE(ORDO_FLOOR_DIVIDE);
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
        MAP_CASE(ORDO_FLOOR);
        MAP_CASE(ORDO_CEILING);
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
    double best = upwards ? largest_lane(all) : -largest_lane(-all);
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

TARGET ORDO_INLINE uint64_t matches_in(const double *values, size_t count, lanes wanted)
{
    uint64_t matches = 0;
    for (size_t i = 0; i < count / WIDTH; i++)
        matches |= (uint64_t)equal_lanes(((const lanes *)values)[i], wanted) << i * WIDTH;
    return matches;
}

/* A bit for each match in a stretch of an array of `count` numbers. */
TARGET ORDO_INLINE uint64_t matches_of_stretch(const double *values, size_t count, size_t stretch,
                                               lanes wanted)
{
    size_t first = stretch * ORDO_STRETCH;
    if (first + ORDO_STRETCH <= count)
        return matches_in(values + first, ORDO_STRETCH, wanted);
    return matches_in(values + first, count - first, wanted);
}

TARGET static size_t find(const double *values, size_t groups, const double *peaks, double wanted,
                          uint32_t *places, size_t enough)
{
    lanes everywhere = broadcast(wanted);
    size_t count = groups * ORDO_GROUP;
    size_t stretches = ordo_stretches(count);
    size_t found = 0;
    for (size_t first = 0; first < stretches; first += ORDO_STRETCH) {
        uint64_t likely = UINT64_MAX;
        if (peaks)
            likely = matches_of_stretch(peaks, ordo_groups(stretches) * ORDO_GROUP,
                                        first / ORDO_STRETCH, everywhere);
        if (stretches - first < ORDO_STRETCH)
            likely &= (UINT64_C(1) << (stretches - first)) - 1;
        for (; likely; likely &= likely - 1) {
            size_t stretch = first + (size_t)__builtin_ctzll(likely);
            uint64_t matches = matches_of_stretch(values, count, stretch, everywhere);
            for (; matches; matches &= matches - 1) {
                places[found++] =
                    (uint32_t)(stretch * ORDO_STRETCH) + (uint32_t)__builtin_ctzll(matches);
                if (found == enough)
                    return found;
            }
        }
    }
    return found;
}

TARGET static void update_peaks(const double *values, size_t groups, uint64_t *stale, double *peaks)
{
    const size_t whole = ORDO_STRETCH / ORDO_GROUP;
    for (size_t word = 0; word < ordo_stretches(ordo_stretches(groups * ORDO_GROUP)); word++) {
        for (uint64_t left = stale[word]; left; left &= left - 1) {
            size_t stretch = word * ORDO_STRETCH + (size_t)__builtin_ctzll(left);
            const double *first = values + stretch * ORDO_STRETCH;
            size_t rest = groups - stretch * whole;
            peaks[stretch] =
                rest >= whole ? extreme(true, first, whole) : extreme(true, first, rest);
        }
        stale[word] = 0;
    }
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

TARGET static void batch_firsts(const ordo_order_batch *batch, const uint32_t *columns,
                                ordo_first_positions *firsts)
{
    typedef int16_t positions __attribute__((vector_size(sizeof(lanes)), may_alias));
    enum { PARTS = sizeof(ordo_lanes) / sizeof(positions) };
    const uint16_t *row = batch->rows;
    for (size_t i = 0; i < batch->column_count; i++) {
        const uint16_t *end = row + batch->columns[i].rows;
        ordo_lanes least = batch->positions[end[-1]];
        positions *parts = (positions *)&least;
        for (; row + 1 < end; row += 2) {
            const positions *one = (const positions *)&batch->positions[row[0]];
            const positions *other = (const positions *)&batch->positions[row[1]];
            for (size_t part = 0; part < PARTS; part++)
                parts[part] = (positions)earlier(parts[part], earlier(one[part], other[part]));
        }
        row = end;
        for (size_t lane = 0; lane < ORDO_LANES; lane++)
            firsts[columns[i]].of_order[lane] = least.of_order[lane];
    }
}

TARGET static void batch_areas(const ordo_first_positions *firsts, const double *weights,
                               size_t columns, double end, double *areas)
{
    lanes sums[ORDO_LANES / WIDTH] = {0};
    for (size_t column = 0; column < columns; column++)
        for (size_t i = 0; i < ORDO_LANES / WIDTH; i++)
            sums[i] += weights[column] * (end - from_integers(firsts[column].of_order + i * WIDTH));
    memcpy(areas, sums, sizeof sums);
}

#define ORDO_NUMBER_LOOPS                                                                          \
    {                                                                                              \
        .map = map, .largest = largest, .smallest = smallest, .find = find,                        \
        .update_peaks = update_peaks, .count_true = count_true, .list_changes = list_changes,      \
        .all_within = all_within, .sum_of_sizes = sum_of_sizes, .scale = scale,                    \
        .set_distances = set_distances, .batch_firsts = batch_firsts, .batch_areas = batch_areas   \
    }

#endif
