/* Finding extremes, equal numbers and changes. */
#ifndef ORDO_ENGINE_KERNEL_NUMBERS_SEARCHING_H
#define ORDO_ENGINE_KERNEL_NUMBERS_SEARCHING_H

#include "engine/kernel/numbers/lanes.h"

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

#endif
