/* Making and sorting permutations. `order` is caller-owned, and holds each index once. */
#ifndef ORDO_ENGINE_BASE_PERMUTATION_H
#define ORDO_ENGINE_BASE_PERMUTATION_H

#include "engine/base/rng.h"
#include "engine/base/status.h"

void ordo_order_identity(uint32_t tests, uint32_t *order);

void ordo_order_random(uint32_t tests, ordo_rng *rng, uint32_t *order);

/* Sorts the indices in `order` by falling `keys[index]`, keeping the order of equals. */
ordo_status ordo_sort_by_falling_key(const uint64_t *keys, uint32_t count, uint32_t *order);

#endif
