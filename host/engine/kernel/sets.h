/* Builds and transposes lists of sets. */
#ifndef ORDO_ENGINE_KERNEL_SETS_H
#define ORDO_ENGINE_KERNEL_SETS_H

#include "engine/base/threads.h"
#include "engine/kernel/chunks.h"

typedef struct {
    const uint32_t *ids; /* rising */
    uint32_t count;
} ordo_ids;

/* Those that fall in a part's share of the ids below `universe`. */
ordo_ids ordo_ids_of_part(ordo_ids all, ordo_part part, uint32_t universe);

/* Gives back the room for chunks that was not needed. */
ordo_status ordo_sets_fit(ordo_sets *sets);

/* Appends the set of these rising ids. */
ordo_status ordo_sets_add_ids(ordo_sets *sets, const uint32_t *ids, size_t count);

/* Appends `count` sets, each a bitset `stride` words after the last: id i is bit i % 32 of word
 * i / 32. */
ordo_status ordo_sets_add_bitsets(ordo_sets *sets, const uint32_t *words, size_t stride,
                                  size_t count);

ordo_status ordo_sets_add_sets(ordo_sets *sets, const ordo_sets *more);

/* Fills the zeroed `result` so that its set j has i wherever set i of `sets` has j. */
ordo_status ordo_sets_transpose(const ordo_sets *sets, ordo_sets *result);

/* Frees the arrays and leaves `sets` zeroed. */
void ordo_sets_free(ordo_sets *sets);

#endif
