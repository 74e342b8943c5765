/* The inner loops, written once for each instruction set. */
#ifndef ORDO_ENGINE_KERNEL_TABLE_H
#define ORDO_ENGINE_KERNEL_TABLE_H

#include "engine/kernel/chunks.h"
#include "engine/kernel/numbers.h"

/* Each listed column takes `weights[column] * factor` from the key of every row in it. */
typedef struct {
    const ordo_sets *columns;
    const int64_t *weights;
    int64_t factor;
    const uint32_t *listed;
    size_t count;
} ordo_subtraction;

/* The same for those of a row's columns that `uncovered` has, which then loses them. */
typedef struct {
    const ordo_sets *columns;
    const int64_t *weights;
    int64_t factor;
    uint16_t *uncovered;
} ordo_covering;

typedef struct {
    int64_t key;
    uint32_t rank;
} ordo_maximum;

/* Loops over the rows' keys. A key holds a row's gain, and the array is aligned and padded to
 * whole blocks. order/gain_queue.h describes narrow and wide keys. */
typedef struct {
    /* Up to this many blocks, scanning all keys is quicker than keeping a tournament tree. */
    size_t scan_blocks;
    size_t leaf_blocks; /* in a leaf of that tree: a power of two */
    void (*subtract)(void *keys, const ordo_subtraction *subtraction);
    /* The same, for columns that seldom have two rows in a block. */
    void (*subtract_sparse)(void *keys, const ordo_subtraction *subtraction);
    /* Returns how many columns it covered. */
    uint32_t (*cover)(void *keys, ordo_set row, const ordo_covering *covering);
    /* The largest key, if that is positive; for wide keys, also the lowest rank that has it. */
    ordo_maximum (*maximum)(const void *keys, const uint32_t *ranks, size_t blocks);
} ordo_key_loops;

/* The weight sweep packs four signed 16-bit counts into a wide key, lowest first: a row's priority
 * in a tie, and its uncovered units (all, those of flagged classes, those of flagged methods). */
enum { ORDO_PRIORITY, ORDO_ALL_UNITS, ORDO_CLASS_UNITS, ORDO_METHOD_UNITS, ORDO_PACKED_FIELDS };

static inline int16_t ordo_packed_field(int64_t counts, int field)
{
    return (int16_t)((uint64_t)counts >> 16 * field);
}

/* The least and the greatest weight that each field has in a region of the grid, packed likewise.
 * A higher priority counts as one unit, of weight 1 in `most` and 0 in `least`. */
typedef struct {
    int64_t least, most;
} ordo_weight_range;

static inline bool ordo_may_beat(int64_t counts, int64_t best, ordo_weight_range range)
{
    int64_t lead =
        ordo_packed_field(counts, ORDO_PRIORITY) > ordo_packed_field(best, ORDO_PRIORITY);
    for (int field = ORDO_ALL_UNITS; field < ORDO_PACKED_FIELDS; field++) {
        int64_t units = ordo_packed_field(counts, field) - ordo_packed_field(best, field);
        int64_t by_least = units * ordo_packed_field(range.least, field);
        int64_t by_most = units * ordo_packed_field(range.most, field);
        lead += by_least > by_most ? by_least : by_most;
    }
    return lead > 0;
}

enum { ORDO_STRIP_LANES = 16 };

typedef struct {
    const char *name;
    bool (*supported)(void);
    ordo_key_loops narrow; /* int32_t keys */
    ordo_key_loops wide;   /* int64_t keys */
    /* Lists a set's members and returns how many there are. `ids` needs a block to spare. */
    uint32_t (*list)(ordo_set set, uint32_t *ids);
    /* Lists only those that the bitset has. */
    uint32_t (*select)(ordo_set set, const uint16_t *bitset, uint32_t *ids);
    /* The same, and removes them from the bitset. */
    uint32_t (*take)(ordo_set set, uint16_t *bitset, uint32_t *ids);
    /* Lists the places of the words that are not zero. `words` is aligned. */
    uint32_t (*list_nonzero)(const uint32_t *words, size_t blocks, uint32_t *ids);
    /* Lists the members of a bitset, which has `count` of them. `ids` needs no room to spare. */
    void (*list_bitset)(const uint32_t *words, uint32_t count, uint32_t *ids);
    /* Writes a bitset's chunks, and perhaps a block more, and returns their number. */
    size_t (*chunk_bitset)(const uint32_t *words, size_t word_count, ordo_chunk *chunks);
    uint64_t (*count_bitset)(const uint32_t *words, size_t word_count);
    uint64_t (*hash)(const uint32_t *words, size_t word_count);
    /* Transposes each 32 x 32 square of 32 aligned lines of `stride` words, which is a multiple of
     * ORDO_STRIP_LANES. */
    void (*transpose_strip)(uint32_t *strip, size_t stride);
    /* A mask of the rows of a block that may beat `best` under some weights in `range`. */
    unsigned (*candidates)(const int64_t *packed, int64_t best, ordo_weight_range range);
    /* Counts that no row of a block beats: the largest of each field, or a lower priority where
     * only rows with fewer units have a higher one. It is INT16_MIN only if every row's is. */
    int64_t (*upper_bound)(const int64_t *packed);
    /* For each order, sums every column's least position times its units. */
    void (*batch_costs)(const ordo_order_batch *batch, uint32_t *costs);
    const ordo_number_loops *numbers;
} ordo_kernel;

extern const ordo_kernel ordo_kernel_portable, ordo_kernel_avx2, ordo_kernel_avx512;

#endif
