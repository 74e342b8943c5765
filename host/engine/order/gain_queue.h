/* A priority queue of rows by gain.
 *
 * A tie goes to the lower rank, a row's rank being the place of its next test in the tie order.
 * Where gain and rank fit 31 bits together they make one narrow key, and a plain maximum settles
 * ties too. Otherwise the key is wide (64 bits) and holds the gain alone.
 *
 * Few rows are simply scanned. More are cut into leaves under a tournament tree. Keys only fall,
 * so the tree is updated lazily: a leaf is scanned again only when its old maximum is at the root.
 */
#ifndef ORDO_ENGINE_ORDER_GAIN_QUEUE_H
#define ORDO_ENGINE_ORDER_GAIN_QUEUE_H

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"
#include "engine/order/selection.h"

/* The layout of keys, which all queues over the same rows share. */
typedef struct {
    const ordo_key_loops *loops;
    bool wide;
    uint32_t rank_mask; /* the low bits of a key, which hold its rank's complement */
    size_t blocks;
    size_t leaves;
    int leaf_shift;         /* a leaf has 2^leaf_shift blocks */
    const uint32_t *ranks;  /* by row */
    const uint32_t *row_at; /* by rank */
} ordo_key_format;

typedef struct {
    void *keys;
    ordo_maximum *tree;
} ordo_gain_queue;

/* Leaves `ranks` and `row_at` to the caller. No gain may exceed `largest_gain`. */
ordo_key_format ordo_choose_key_format(const ordo_kernel *kernel, uint32_t rows, uint32_t tests,
                                       int64_t largest_gain);

void ordo_gain_queue_lay_out(ordo_gain_queue *queue, const ordo_key_format *format,
                             ordo_arena *arena);

/* Must follow any rise of a key. */
void ordo_gain_queue_rebuild(const ordo_gain_queue *queue, const ordo_key_format *format);

/* The rank of the row with the largest gain, or ORDO_NO_RANK if no gain is positive. */
uint32_t ordo_gain_queue_best(const ordo_gain_queue *queue, const ordo_key_format *format);

/* What a gain of 1 adds to a key. */
static inline int64_t ordo_key_unit(const ordo_key_format *format)
{
    return (int64_t)format->rank_mask + 1;
}

static inline int64_t ordo_key(const ordo_key_format *format, int64_t gain, uint32_t rank)
{
    return gain * ordo_key_unit(format) + (~rank & format->rank_mask);
}

static inline size_t ordo_key_bytes(const ordo_key_format *format)
{
    return format->blocks * ORDO_BLOCK * (format->wide ? sizeof(int64_t) : sizeof(int32_t));
}

static inline int64_t ordo_key_of(const void *keys, const ordo_key_format *format, uint32_t row)
{
    return format->wide ? ((const int64_t *)keys)[row] : ((const int32_t *)keys)[row];
}

static inline void ordo_add_to_key(void *keys, const ordo_key_format *format, uint32_t row,
                                   int64_t amount)
{
    if (format->wide)
        ((int64_t *)keys)[row] += amount;
    else
        ((int32_t *)keys)[row] += (int32_t)amount;
}

#endif
