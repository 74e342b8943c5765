/* Finds equal columns. Units with the same fingerprint, a sum of random terms over their rows, are
 * taken to be equal until the reduction has checked them. */
#ifndef ORDO_ENGINE_MATRIX_FINGERPRINTS_H
#define ORDO_ENGINE_MATRIX_FINGERPRINTS_H

#include "engine/base/distinct.h"
#include "engine/matrix/reduction.h"

typedef struct {
    uint64_t seed;
    uint64_t kept_bits; /* all, except where a test forces collisions */
} ordo_fingerprinting;

/* A random odd number for each index. */
static inline uint64_t ordo_random_factor(ordo_fingerprinting how, uint32_t index)
{
    return ordo_scatter(ordo_scatter(how.seed + (index + 1) * 0x9e3779b97f4a7c15U)) | 1;
}

/* Positive, and so small that `terms` of them do not wrap: only a unit in no row sums to zero. */
static inline uint64_t ordo_fingerprint_term(ordo_fingerprinting how, uint64_t random,
                                             uint32_t terms)
{
    return (random >> (32 - __builtin_clz(terms | 1)) & how.kept_bits) + 1;
}

static inline void ordo_add_to_fingerprints(uint64_t *fingerprints, ordo_ids units, uint64_t term)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < units.count; i++)
        fingerprints[units.ids[i]] += term;
}

/* Fills in `column_of`, `column_sizes` and `rows.universe`. `scratch` has a slot for every unit and
 * one more. */
ordo_status ordo_group_units(const uint64_t *fingerprints, uint32_t units, uint32_t *scratch,
                             ordo_reduction *result);

#endif
