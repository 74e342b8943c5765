/* A seeded generator: xoshiro256** by Blackman and Vigna, seeded through SplitMix64.
 * Stored results depend on its exact output. */
#ifndef ORDO_ENGINE_BASE_RNG_H
#define ORDO_ENGINE_BASE_RNG_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state[4];
} ordo_rng;

/* A 64-bit hash of `bytes` that continues from `seed`. Not for use against an adversary. */
uint64_t ordo_hash(uint64_t seed, const void *bytes, size_t length);

void ordo_rng_seed(ordo_rng *rng, uint64_t seed);

static inline uint64_t ordo_rotate_left(uint64_t value, int bits)
{
    return (value << bits) | (value >> (64 - bits));
}

/* Inline, so that a shuffle can keep the state in registers. */
static inline uint64_t ordo_rng_next(ordo_rng *rng)
{
    uint64_t *state = rng->state;
    uint64_t result = ordo_rotate_left(state[1] * 5, 7) * 9;
    uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = ordo_rotate_left(state[3], 45);
    return result;
}

/* Uniform in [0, bound), without bias. `bound` must be positive. */
uint64_t ordo_rng_below(ordo_rng *rng, uint64_t bound);

/* Uniform in [0, 1). */
double ordo_rng_float(ordo_rng *rng);

void ordo_rng_shuffle(ordo_rng *rng, uint32_t *items, size_t count);

#endif
