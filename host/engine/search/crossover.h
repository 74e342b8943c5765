/* Ways to make one order from two. */
#ifndef ORDO_ENGINE_SEARCH_CROSSOVER_H
#define ORDO_ENGINE_SEARCH_CROSSOVER_H

#include <stddef.h>
#include <stdint.h>

/* The child has the tests of `kept` at the positions from `first` to just before `end`. */
typedef struct {
    const uint32_t *kept, *other;
    size_t tests;
    size_t first, end;
} ordo_crossing;

/* The other positions get the remaining tests in the order that `other` has them. `scratch` has a
 * slot for each test. */
void ordo_cross_in_order(const ordo_crossing *crossing, uint8_t *scratch, uint32_t *child);

/* Partially matched crossover (PMX): starting from `other`, each kept test is swapped into its
 * position. `scratch` has a slot for each test. */
void ordo_cross_by_swaps(const ordo_crossing *crossing, uint32_t *scratch, uint32_t *child);

#endif
