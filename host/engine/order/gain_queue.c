#include "engine/order/gain_queue.h"

ordo_key_format ordo_choose_key_format(const ordo_kernel *kernel, uint32_t rows, uint32_t tests,
                                       int64_t largest_gain)
{
    int rank_bits = 32 - __builtin_clz(tests | 1);
    ordo_key_format format = {.wide = largest_gain > INT32_MAX >> rank_bits};
    format.loops = format.wide ? &kernel->wide : &kernel->narrow;
    format.rank_mask = format.wide ? 0 : (1U << rank_bits) - 1;
    format.blocks = ordo_blocks(rows);
    format.leaves = 1;
    if (format.blocks > format.loops->scan_blocks) {
        format.leaf_shift = __builtin_ctzll(format.loops->leaf_blocks);
        format.leaves = ((format.blocks - 1) >> format.leaf_shift) + 1;
    }
    return format;
}

void ordo_gain_queue_lay_out(ordo_gain_queue *queue, const ordo_key_format *format,
                             ordo_arena *arena)
{
    queue->keys = ordo_carve(arena, ordo_key_bytes(format), 1);
    ORDO_CARVE(arena, queue->tree, 2 * format->leaves);
}

static ordo_maximum scan(const ordo_gain_queue *queue, const ordo_key_format *format,
                         size_t first_block, size_t blocks)
{
    size_t first = first_block * ORDO_BLOCK;
    if (format->wide)
        return format->loops->maximum((int64_t *)queue->keys + first, format->ranks + first,
                                      blocks);
    ordo_maximum best = format->loops->maximum((int32_t *)queue->keys + first, NULL, blocks);
    best.rank = ~(uint32_t)best.key & format->rank_mask;
    return best;
}

static ordo_maximum scan_leaf(const ordo_gain_queue *queue, const ordo_key_format *format,
                              size_t leaf)
{
    size_t first = leaf << format->leaf_shift;
    size_t blocks = (size_t)1 << format->leaf_shift;
    return scan(queue, format, first,
                blocks < format->blocks - first ? blocks : format->blocks - first);
}

/* Uses masks, since the processor could not predict a branch here. */
static ordo_maximum better(ordo_maximum left, ordo_maximum right)
{
    int64_t right_wins = -(int64_t)(right.key + (right.rank < left.rank) > left.key);
    left.key ^= (left.key ^ right.key) & right_wins;
    left.rank ^= (left.rank ^ right.rank) & (uint32_t)right_wins;
    return left;
}

void ordo_gain_queue_rebuild(const ordo_gain_queue *queue, const ordo_key_format *format)
{
    if (format->leaves == 1)
        return;
    ordo_maximum *tree = queue->tree;
    for (size_t leaf = 0; leaf < format->leaves; leaf++)
        tree[format->leaves + leaf] = scan_leaf(queue, format, leaf);
    for (size_t node = format->leaves - 1; node > 0; node--)
        tree[node] = better(tree[2 * node], tree[2 * node + 1]);
}

static ordo_maximum update_leaf(const ordo_gain_queue *queue, const ordo_key_format *format,
                                size_t leaf)
{
    ordo_maximum best = scan_leaf(queue, format, leaf);
    for (size_t node = format->leaves + leaf; node > 1; node /= 2) {
        queue->tree[node] = best;
        best = better(best, queue->tree[node ^ 1]);
    }
    queue->tree[1] = best;
    return best;
}

uint32_t ordo_gain_queue_best(const ordo_gain_queue *queue, const ordo_key_format *format)
{
    if (format->leaves == 1) {
        ordo_maximum best = scan(queue, format, 0, format->blocks);
        return best.key >= ordo_key_unit(format) ? best.rank : ORDO_NO_RANK;
    }
    for (ordo_maximum best = queue->tree[1]; best.key >= ordo_key_unit(format);) {
        uint32_t row = format->row_at[best.rank];
        if (ordo_key_of(queue->keys, format, row) == best.key && format->ranks[row] == best.rank)
            return best.rank;
        best = update_leaf(queue, format, row / ORDO_BLOCK >> format->leaf_shift);
    }
    return ORDO_NO_RANK;
}
