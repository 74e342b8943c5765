/* What the hash tables that find equal rows and equal columns share. */
#ifndef ORDO_ENGINE_BASE_DISTINCT_H
#define ORDO_ENGINE_BASE_DISTINCT_H

#include <stddef.h>
#include <stdint.h>

/* A table of 2^bits slots is at most half full with so many items. */
static inline int ordo_slot_bits(size_t items)
{
    return 65 - __builtin_clzll(items | 1);
}

/* Spreads a value over the high bits, which are the ones to take a slot from. */
static inline uint64_t ordo_scatter(uint64_t value)
{
    return (value ^ value >> 32) * 0xd6e8feb86659fd93U;
}

#endif
