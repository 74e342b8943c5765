#include "engine/base/permutation.h"

#include <string.h>

#include "engine/base/memory.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

void ordo_order_identity(uint32_t tests, uint32_t *order)
{
    for (uint32_t test = 0; test < tests; test++)
        order[test] = test;
}

void ordo_order_random(uint32_t tests, ordo_rng *rng, uint32_t *order)
{
    ordo_order_identity(tests, order);
    ordo_rng_shuffle(rng, order, tests);
}

static void sort_by_digit(const uint64_t *keys, uint32_t count, int shift, const uint32_t *from,
                          uint32_t *to)
{
    uint32_t slots[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++)
        slots[(keys[from[i]] >> shift) % DIGITS]++;
    uint32_t start = 0;
    for (int digit = DIGITS - 1; digit >= 0; digit--) {
        uint32_t size = slots[digit];
        slots[digit] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        to[slots[(keys[from[i]] >> shift) % DIGITS]++] = from[i];
}

/* A radix sort over only those bits in which the keys differ. */
ordo_status ordo_sort_by_falling_key(const uint64_t *keys, uint32_t count, uint32_t *order)
{
    uint32_t *sorted = ordo_allocate(count, sizeof *sorted);
    if (!sorted)
        return ORDO_NO_MEMORY;
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; i++)
        varying |= keys[order[i]] ^ keys[order[0]];
    while (varying) {
        int shift = __builtin_ctzll(varying);
        sort_by_digit(keys, count, shift, order, sorted);
        memcpy(order, sorted, count * sizeof *order);
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
    }
    ordo_free(sorted);
    return ORDO_OK;
}
