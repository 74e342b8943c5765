#include "engine/vector/vector.h"

#include <math.h>

#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/kernel/kernel.h"

size_t ordo_vector_bytes(uint32_t count)
{
    return (ordo_groups(count) + 1) * ORDO_GROUP_BYTES;
}

static void pad(ordo_vector vector)
{
    for (size_t i = vector.count; i % ORDO_GROUP; i++)
        vector.values[i] = NAN;
}

ordo_vector ordo_vector_in(void *memory, uint32_t count)
{
    char *aligned = (char *)memory + -(uintptr_t)memory % ORDO_GROUP_BYTES;
    ordo_vector vector = {(double *)aligned, count};
    pad(vector);
    return vector;
}

void ordo_vector_map(ordo_operation operation, const ordo_operand *operands, ordo_vector result)
{
    ordo_kernel_in_use()->numbers->map(operation, operands, ordo_groups(result.count),
                                       result.values);
    pad(result);
}

void ordo_vector_fill(ordo_vector vector, double value)
{
    for (uint32_t i = 0; i < vector.count; i++)
        vector.values[i] = value;
}

double ordo_vector_sum(ordo_vector vector, uint32_t *counted)
{
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < vector.count; i++) {
        sum += isnan(vector.values[i]) ? 0 : vector.values[i];
        count += !isnan(vector.values[i]);
    }
    *counted = count;
    return sum;
}

double ordo_vector_dot(ordo_vector first, ordo_vector second)
{
    double sum = 0;
    for (uint32_t i = 0; i < first.count; i++) {
        double product = first.values[i] * second.values[i];
        sum += isnan(product) ? 0 : product;
    }
    return sum;
}

/* Keeps the places that are best by `key`, and returns their number. */
static size_t keep_best(ordo_sort_key key, uint32_t *places, size_t count)
{
    double sign = key.largest_first ? 1 : -1;
    double best = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double value = sign * key.values[places[i]];
        best = value > best ? value : best;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (sign * key.values[places[i]] == best)
            places[kept++] = places[i];
    }
    return kept ? kept : count;
}

/* Lists the places that hold the key's best value, until it has `enough`, and counts them. */
static size_t find_best(ordo_sort_key key, uint32_t count, uint32_t *places, size_t enough)
{
    const ordo_number_loops *loops = ordo_kernel_in_use()->numbers;
    size_t groups = ordo_groups(count);
    const double *peaks = key.largest_first ? key.peaks : NULL;
    double best = 0;
    if (peaks)
        best = loops->largest(peaks, ordo_groups(ordo_stretches(count)));
    else
        best = (key.largest_first ? loops->largest : loops->smallest)(key.values, groups);
    return loops->find(key.values, groups, peaks, best, places, enough);
}

ordo_status ordo_best_place(const ordo_sort_key *keys, size_t key_count, uint32_t count,
                            uint32_t *place)
{
    enum { FEW_TIES = 4096 };
    uint32_t few[FEW_TIES];
    uint32_t *tied = few;
    size_t ties = find_best(keys[0], count, tied, key_count == 1 ? 1 : FEW_TIES);
    if (ties == FEW_TIES) {
        tied = ordo_allocate(count, sizeof *tied);
        if (!tied)
            return ORDO_NO_MEMORY;
        ties = find_best(keys[0], count, tied, count);
    }
    for (size_t key = 1; key < key_count && ties > 1; key++)
        ties = keep_best(keys[key], tied, ties);
    *place = ties ? tied[0] : ORDO_NOWHERE;
    if (tied != few)
        ordo_free(tied);
    return ORDO_OK;
}

/* An integer that sorts as the number does, and NaN lowest. Adding zero makes -0 the same as 0. */
static uint64_t sortable(double value)
{
    uint64_t bits;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    if (isnan(value))
        return 0;
    /* Negating, where flipping the bits would do, keeps the low bits of whole numbers at zero, and
     * the radix sort passes over bits that never differ. */
    return value < 0 ? -bits : bits | UINT64_C(1) << 63;
}

ordo_status ordo_sort_places(const ordo_sort_key *keys, size_t key_count, uint32_t count,
                             uint32_t *places)
{
    uint64_t *integers = ordo_allocate(count, sizeof *integers);
    ordo_status status = integers ? ORDO_OK : ORDO_NO_MEMORY;
    /* Each sort keeps the order of equals, so the key that is sorted by last counts most. */
    for (size_t key = key_count; status == ORDO_OK && key-- > 0;) {
        double sign = keys[key].largest_first ? 1 : -1;
        for (uint32_t i = 0; i < count; i++)
            integers[i] = sortable(sign * keys[key].values[i]);
        status = ordo_sort_by_falling_key(integers, count, places);
    }
    ordo_free(integers);
    return status;
}
