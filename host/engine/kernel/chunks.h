/* A list of sets of ids, in the form that the kernels work on.
 *
 * Ids fall into blocks of 16. A set is one chunk for each block in which it has members, so a
 * chunk is at once a vector's address and its mask, and a set never costs over 4 bytes an id. */
#ifndef ORDO_ENGINE_KERNEL_CHUNKS_H
#define ORDO_ENGINE_KERNEL_CHUNKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { ORDO_BLOCK = 16, ORDO_LONGEST_STEP = UINT16_MAX };

/* Where a walk over a set's chunks starts: one step before block 0. */
#define ORDO_BEFORE_FIRST_BLOCK SIZE_MAX

typedef struct {
    uint16_t step; /* blocks since the last chunk; empty chunks bridge a longer gap */
    uint16_t members;
} ordo_chunk;

typedef struct {
    const ordo_chunk *begin, *end;
} ordo_set;

/* Start from a zeroed one and set `universe`. */
typedef struct {
    uint32_t count;
    uint32_t universe; /* every id is below it */
    size_t *starts;
    ordo_chunk *chunks;
    size_t starts_capacity, chunks_capacity;
} ordo_sets;

static inline size_t ordo_blocks(size_t ids)
{
    return (ids + ORDO_BLOCK - 1) / ORDO_BLOCK;
}

static inline ordo_set ordo_sets_at(const ordo_sets *sets, uint32_t index)
{
    return (ordo_set){sets->chunks + sets->starts[index], sets->chunks + sets->starts[index + 1]};
}

static inline size_t ordo_set_chunks(ordo_set set)
{
    return (size_t)(set.end - set.begin);
}

/* Puts every id into a plain bitset of one word a block. */
static inline void ordo_fill_blocks(uint16_t *bitset, size_t blocks)
{
    memset(bitset, 0xff, blocks * sizeof *bitset);
}

#endif
