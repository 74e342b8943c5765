#include "engine/order/standings.h"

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

void ordo_standings_lay_out(ordo_standings *standings, const ordo_key_format *format,
                            ordo_arena *arena)
{
    standings->keys = ordo_carve(arena, ordo_key_bytes(format), 1);
    ORDO_CARVE(arena, standings->tree, 2 * format->leaves);
}

static ordo_leader scan(const ordo_standings *standings, const ordo_key_format *format,
                        size_t first_block, size_t blocks)
{
    size_t first = first_block * ORDO_BLOCK;
    if (format->wide)
        return format->loops->leader((int64_t *)standings->keys + first, format->ranks + first,
                                     blocks);
    ordo_leader leader = format->loops->leader((int32_t *)standings->keys + first, NULL, blocks);
    leader.rank = ~(uint32_t)leader.key & format->rank_mask;
    return leader;
}

static ordo_leader scan_leaf(const ordo_standings *standings, const ordo_key_format *format,
                             size_t leaf)
{
    size_t first = leaf << format->leaf_shift;
    size_t blocks = (size_t)1 << format->leaf_shift;
    return scan(standings, format, first,
                blocks < format->blocks - first ? blocks : format->blocks - first);
}

/* By masks, since a branch here would be a coin toss. */
static ordo_leader better(ordo_leader left, ordo_leader right)
{
    int64_t right_wins = -(int64_t)(right.key + (right.rank < left.rank) > left.key);
    left.key ^= (left.key ^ right.key) & right_wins;
    left.rank ^= (left.rank ^ right.rank) & (uint32_t)right_wins;
    return left;
}

void ordo_standings_rebuild(const ordo_standings *standings, const ordo_key_format *format)
{
    if (format->leaves == 1)
        return;
    ordo_leader *tree = standings->tree;
    for (size_t leaf = 0; leaf < format->leaves; leaf++)
        tree[format->leaves + leaf] = scan_leaf(standings, format, leaf);
    for (size_t node = format->leaves - 1; node > 0; node--)
        tree[node] = better(tree[2 * node], tree[2 * node + 1]);
}

static ordo_leader replay_leaf(const ordo_standings *standings, const ordo_key_format *format,
                               size_t leaf)
{
    ordo_leader leader = scan_leaf(standings, format, leaf);
    for (size_t node = format->leaves + leaf; node > 1; node /= 2) {
        standings->tree[node] = leader;
        leader = better(leader, standings->tree[node ^ 1]);
    }
    standings->tree[1] = leader;
    return leader;
}

uint32_t ordo_standings_leader(const ordo_standings *standings, const ordo_key_format *format)
{
    if (format->leaves == 1) {
        ordo_leader leader = scan(standings, format, 0, format->blocks);
        return leader.key >= ordo_key_unit(format) ? leader.rank : ORDO_NO_RANK;
    }
    for (ordo_leader leader = standings->tree[1]; leader.key >= ordo_key_unit(format);) {
        uint32_t row = format->row_at[leader.rank];
        if (ordo_key_of(standings->keys, format, row) == leader.key &&
            format->ranks[row] == leader.rank)
            return leader.rank;
        leader = replay_leaf(standings, format, row / ORDO_BLOCK >> format->leaf_shift);
    }
    return ORDO_NO_RANK;
}
