#include "engine/base/rng.h"

__extension__ typedef unsigned __int128 wide;

static uint64_t split_mix(uint64_t *state)
{
    uint64_t value = (*state += 0x9e3779b97f4a7c15U);
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

uint64_t ordo_hash(uint64_t seed, const void *bytes, size_t length)
{
    const unsigned char *byte = bytes;
    uint64_t hash = split_mix(&seed) ^ length;
    for (size_t start = 0; start < length; start += 8) {
        /* Assembled byte by byte, so that the hash is the same in either byte order. */
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && start + i < length; i++)
            word |= (uint64_t)byte[start + i] << (8 * i);
        hash = split_mix(&hash) ^ word;
    }
    return split_mix(&hash);
}

void ordo_rng_seed(ordo_rng *rng, uint64_t seed)
{
    for (int i = 0; i < 4; i++)
        rng->state[i] = split_mix(&seed);
}

/* Lemire's method: the division is needed only when a draw may have to be rejected. */
uint64_t ordo_rng_below(ordo_rng *rng, uint64_t bound)
{
    wide product = (wide)ordo_rng_next(rng) * bound;
    if ((uint64_t)product < bound) {
        uint64_t rejected = -bound % bound;
        while ((uint64_t)product < rejected)
            product = (wide)ordo_rng_next(rng) * bound;
    }
    return (uint64_t)(product >> 64);
}

double ordo_rng_float(ordo_rng *rng)
{
    return (double)(ordo_rng_next(rng) >> 11) * 0x1p-53;
}

void ordo_rng_shuffle(ordo_rng *rng, uint32_t *items, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        size_t chosen = ordo_rng_below(rng, left);
        uint32_t item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}
