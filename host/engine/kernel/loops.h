/* The loops that all kernels share. Each is inlined into a kernel together with the step that it
 * is given, and so is compiled for that kernel's instruction set. */
#ifndef ORDO_ENGINE_KERNEL_LOOPS_H
#define ORDO_ENGINE_KERNEL_LOOPS_H

#include "engine/kernel/table.h"

#define ORDO_INLINE static inline __attribute__((always_inline))

typedef void ordo_block_subtraction(void *keys, size_t block, unsigned members, int64_t amount);

ORDO_INLINE void ordo_subtract_column(void *keys, const ordo_sets *columns, size_t column,
                                      int64_t amount, ordo_block_subtraction *subtract_block)
{
    const ordo_chunk *chunk = columns->chunks + columns->starts[column];
    const ordo_chunk *end = columns->chunks + columns->starts[column + 1];
    size_t block = ORDO_BEFORE_FIRST_BLOCK;
    do { /* no column is empty */
        block += chunk->step;
        subtract_block(keys, block, chunk->members, amount);
    } while (++chunk < end);
}

ORDO_INLINE void ordo_subtract_by_block(void *keys, const ordo_subtraction *subtraction,
                                        ordo_block_subtraction *subtract_block)
{
    /* Copied, because a store to a key might otherwise have changed them. */
    const ordo_subtraction task = *subtraction;
    const ordo_sets columns = *task.columns;
    for (size_t i = 0; i < task.count; i++)
        ordo_subtract_column(keys, &columns, task.listed[i],
                             task.weights[task.listed[i]] * task.factor, subtract_block);
}

enum { ORDO_CHUNK_BATCH = 128 };

/* A walk over the members that a set shares with a bitset, a batch of chunks at a time. */
typedef struct {
    ordo_set rest;
    size_t block;
    size_t count;
    uint64_t *found; /* a block's first id, above the 16 bits of its shared members */
} ordo_overlap;

/* `remaining` is NULL or the bitset itself. Most chunks of a set turn out to have no member left,
 * so a loop without a branch drops those. False once the set is used up. */
ORDO_INLINE bool ordo_next_overlap(ordo_overlap *walk, const uint16_t *bitset, uint16_t *remaining)
{
    const ordo_chunk *chunk = walk->rest.begin;
    if (chunk == walk->rest.end)
        return false;
    walk->rest.begin =
        walk->rest.end - chunk > ORDO_CHUNK_BATCH ? chunk + ORDO_CHUNK_BATCH : walk->rest.end;
    for (walk->count = 0; chunk < walk->rest.begin; chunk++) {
        walk->block += chunk->step;
        unsigned members = bitset[walk->block] & chunk->members;
        if (remaining)
            remaining[walk->block] ^= (uint16_t)members;
        walk->found[walk->count] = (uint64_t)walk->block * ORDO_BLOCK << 16 | members;
        walk->count += members != 0;
    }
    return true;
}

/* Each pick waits for the one before it, and a list of the columns would lengthen that wait. One
 * loop over the members of all blocks leaves the processor fewer branches to guess. */
ORDO_INLINE uint32_t ordo_cover_by_block(void *keys, ordo_set row, const ordo_covering *covering,
                                         ordo_block_subtraction *subtract_block)
{
    const ordo_covering task = *covering;
    const ordo_sets columns = *task.columns;
    uint64_t found[ORDO_CHUNK_BATCH];
    uint32_t count = 0;
    for (ordo_overlap walk = {row, ORDO_BEFORE_FIRST_BLOCK, 0, found};
         ordo_next_overlap(&walk, task.uncovered, task.uncovered);) {
        for (size_t i = 0; i < walk.count; count++) {
            uint64_t left = found[i];
            size_t column = (left >> 16) + (size_t)__builtin_ctzll(left);
            found[i] = left &= left - 1;
            i += (uint16_t)left == 0;
            ordo_subtract_column(keys, &columns, column, task.weights[column] * task.factor,
                                 subtract_block);
        }
    }
    return count;
}

/* Writes the ids of a block's members, and perhaps more after them. Returns their number. */
typedef uint32_t ordo_block_listing(uint32_t first_id, unsigned members, uint32_t *ids);

ORDO_INLINE uint32_t ordo_list_by_block(ordo_set set, uint32_t *ids, ordo_block_listing *list_block)
{
    uint32_t count = 0;
    size_t block = ORDO_BEFORE_FIRST_BLOCK;
    for (const ordo_chunk *chunk = set.begin; chunk < set.end; chunk++) {
        block += chunk->step;
        count += list_block((uint32_t)block * ORDO_BLOCK, chunk->members, ids + count);
    }
    return count;
}

/* A block's listing may write past its members, so the last members are listed one by one. */
ORDO_INLINE void ordo_list_bitset_by_block(const uint32_t *words, uint32_t count, uint32_t *ids,
                                           ordo_block_listing *list_block)
{
    enum { WORD_BITS = 32 };
    const uint32_t *end = ids + count;
    uint32_t first = 0;
    for (; end - ids >= WORD_BITS; first += WORD_BITS) {
        uint32_t word = *words++;
        ids += list_block(first, (uint16_t)word, ids);
        ids += list_block(first + ORDO_BLOCK, word >> ORDO_BLOCK, ids);
    }
    for (; ids < end; first += WORD_BITS)
        for (uint32_t bits = *words++; bits; bits &= bits - 1)
            *ids++ = first + (uint32_t)__builtin_ctz(bits);
}

/* A bit for each word of a block that is not zero. */
typedef unsigned ordo_block_testing(const uint32_t *words);

ORDO_INLINE uint32_t ordo_list_nonzero_by_block(const uint32_t *words, size_t blocks, uint32_t *ids,
                                                ordo_block_testing *test_block,
                                                ordo_block_listing *list_block)
{
    uint32_t count = 0;
    for (uint32_t first = 0; first < blocks * ORDO_BLOCK; first += ORDO_BLOCK)
        count += list_block(first, test_block(words + first), ids + count);
    return count;
}

/* A sum of independent terms, which the compiler turns into vector code. */
ORDO_INLINE uint64_t ordo_hash_words(const uint32_t *words, size_t word_count)
{
    uint32_t plain = 0;
    uint32_t mixed = 0;
    uint32_t salt = 0;
    for (size_t i = 0; i < word_count; i++) {
        salt += 0x9e3779b9U;
        uint32_t word = words[i] ^ salt;
        plain += word;
        mixed += ((word ^ word >> 13) + (word << 11)) ^ word << 19;
    }
    return (uint64_t)mixed << 32 | plain;
}

ORDO_INLINE uint32_t ordo_select_by_block(ordo_set set, const uint16_t *bitset, uint16_t *remaining,
                                          uint32_t *ids, ordo_block_listing *list_block)
{
    uint64_t found[ORDO_CHUNK_BATCH];
    uint32_t count = 0;
    for (ordo_overlap walk = {set, ORDO_BEFORE_FIRST_BLOCK, 0, found};
         ordo_next_overlap(&walk, bitset, remaining);)
        for (size_t i = 0; i < walk.count; i++)
            count += list_block((uint32_t)(found[i] >> 16), (uint16_t)found[i], ids + count);
    return count;
}

/* Defines transpose_strip for vectors `bytes` long. This is the recursive bit-matrix transposition:
 * each step swaps the off-diagonal quarters of squares half as large as before. */
#define ORDO_DEFINE_TRANSPOSE_STRIP(target, bytes)                                                 \
    target static void transpose_strip(uint32_t *strip, size_t stride)                             \
    {                                                                                              \
        typedef uint32_t vector __attribute__((vector_size(bytes), may_alias));                    \
        for (size_t word = 0; word < stride; word += (bytes) / sizeof *strip) {                    \
            vector lines[32];                                                                      \
            for (size_t i = 0; i < 32; i++)                                                        \
                lines[i] = *(vector *)(strip + i * stride + word);                                 \
            _Pragma("GCC unroll 80") for (size_t swap = 0; swap < 80; swap++)                      \
            {                                                                                      \
                size_t span = 16 >> swap / 16;                                                     \
                size_t upper = swap % 16 + (swap % 16 & -span);                                    \
                vector change = (lines[upper] >> span ^ lines[upper + span]) &                     \
                                UINT32_MAX / ((1U << span) + 1);                                   \
                lines[upper] ^= change << span;                                                    \
                lines[upper + span] ^= change;                                                     \
            }                                                                                      \
            for (size_t i = 0; i < 32; i++)                                                        \
                *(vector *)(strip + i * stride + word) = lines[i];                                 \
        }                                                                                          \
    }

/* Caps the difference of two packed counts at 1 in priority, and leaves the unit fields alone. */
#define ORDO_LARGEST_LEAD 0x7fff7fff7fff0001

/* Caps packed counts at the lowest priority that a test can have. */
#define ORDO_LOWEST_PRIORITY 0x7fff7fff7fff8001

/* AVX2 loops that wider vectors do not speed up. */
uint64_t ordo_count_bitset_avx2(const uint32_t *words, size_t word_count);
uint64_t ordo_hash_avx2(const uint32_t *words, size_t word_count);
int64_t ordo_upper_bound_avx2(const int64_t *packed);

/* Portable loops that wider vectors do not speed up. */
size_t ordo_chunk_bitset_portable(const uint32_t *words, size_t word_count, ordo_chunk *chunks);
void ordo_subtract_narrow_sparse(void *keys, const ordo_subtraction *subtraction);
void ordo_subtract_wide_sparse(void *keys, const ordo_subtraction *subtraction);

#endif
