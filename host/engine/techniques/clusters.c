/* The nearest-neighbour chain algorithm: follows nearest neighbours until two clusters are each
 * other's nearest, and merges those. That finds the same tree as always merging the closest pair,
 * in quadratic time, but out of order. */
#include "engine/techniques/clusters.h"

#include <math.h>

#include "engine/base/permutation.h"
#include "engine/techniques/linkage.h"

static const size_t CACHE_BYTES = (size_t)2 << 30;

/* A cluster is known by its last point. */
typedef struct {
    ordo_distances distances; /* its table, if it has one, holds the means between clusters */
    ordo_linkage linkage;     /* stands in for the table */
    uint32_t *active;         /* the clusters, rising */
    uint32_t active_count;
    uint32_t *sizes; /* in tests */
    uint32_t *chain;
    bool *in_chain;
    uint32_t *parent;    /* per point, the later point that took it in */
    uint64_t *closeness; /* per point, a key that falls with the height of that merge */
} tree;

typedef struct {
    uint32_t cluster;
    float distance;
} neighbour;

/* `preferred` wins a tie, unless it is the cluster itself. */
static neighbour nearest_in_table(const tree *state, uint32_t cluster, uint32_t preferred)
{
    neighbour best = {preferred, INFINITY};
    if (preferred != cluster)
        best.distance = *ordo_distance(&state->distances, cluster, preferred);
    for (uint32_t i = 0; i < state->active_count; i++) {
        uint32_t other = state->active[i];
        if (other != cluster && *ordo_distance(&state->distances, cluster, other) < best.distance)
            best = (neighbour){other, *ordo_distance(&state->distances, cluster, other)};
    }
    return best;
}

/* Sums round differently from their two ends, so only `in_chain` rules out a loop in the chain. */
static neighbour nearest_by_sums(const tree *state, uint32_t cluster, uint32_t preferred,
                                 const double *sums)
{
    uint32_t best = preferred;
    double least = best == cluster ? INFINITY : sums[best] / state->sizes[best];
    for (uint32_t i = 0; i < state->active_count; i++) {
        uint32_t other = state->active[i];
        if (sums[other] < least * state->sizes[other] && !state->in_chain[other]) {
            least = sums[other] / state->sizes[other];
            best = other;
        }
    }
    return (neighbour){best, (float)(least / state->sizes[cluster])};
}

static ordo_status find_nearest(tree *state, uint32_t cluster, uint32_t preferred, neighbour *found)
{
    if (state->distances.table) {
        *found = nearest_in_table(state, cluster, preferred);
        return ORDO_OK;
    }
    const double *sums = NULL;
    ordo_status status = ordo_linkage_sums(&state->linkage, cluster, &sums);
    if (status == ORDO_OK)
        *found = nearest_by_sums(state, cluster, preferred, sums);
    return status;
}

static void merge_in_table(const tree *state, uint32_t gone, uint32_t kept)
{
    double gone_size = state->sizes[gone];
    double kept_size = state->sizes[kept];
    for (uint32_t i = 0; i < state->active_count; i++) {
        uint32_t other = state->active[i];
        if (other == kept)
            continue;
        float *cell = ordo_distance(&state->distances, kept, other);
        double sum = kept_size * *cell + gone_size * *ordo_distance(&state->distances, gone, other);
        *cell = (float)(sum / (kept_size + gone_size));
    }
}

/* The later point stays, since more of its distances lie side by side in the table. */
static ordo_status merge(tree *state, uint32_t cluster, neighbour next)
{
    uint32_t gone = cluster < next.cluster ? cluster : next.cluster;
    uint32_t kept = cluster < next.cluster ? next.cluster : cluster;
    uint32_t height;
    memcpy(&height, &next.distance, sizeof height);
    state->closeness[gone] = (uint64_t)UINT32_MAX - height;
    state->parent[gone] = kept;
    state->in_chain[kept] = false;

    uint32_t *slot = state->active;
    while (*slot != gone)
        slot++;
    memmove(slot, slot + 1, (size_t)(state->active + --state->active_count - slot) * sizeof *slot);
    ordo_status status = ORDO_OK;
    if (state->distances.table)
        merge_in_table(state, gone, kept);
    else
        status = ordo_linkage_merge(&state->linkage, gone, kept);
    state->sizes[kept] += state->sizes[gone];
    return status;
}

static ordo_status grow(tree *state)
{
    ordo_status status = ORDO_OK;
    for (uint32_t length = 0; state->active_count > 1 && status == ORDO_OK;) {
        if (length == 0)
            state->chain[length++] = state->active[0];
        uint32_t last = state->chain[length - 1];
        uint32_t previous = length > 1 ? state->chain[length - 2] : last;
        state->in_chain[last] = true;
        neighbour next;
        status = ordo_interrupted() ? ORDO_INTERRUPTED : find_nearest(state, last, previous, &next);
        if (status != ORDO_OK)
            break;
        if (next.cluster == previous) {
            status = merge(state, last, next);
            length -= 2;
        } else {
            state->chain[length++] = next.cluster;
        }
    }
    return status;
}

/* Undoes the highest merges, and leaves in `parent` the last point of each point's cluster. */
static ordo_status cut(const tree *state, uint32_t clusters)
{
    uint32_t points = state->distances.points;
    uint32_t *by_height = state->chain;
    ordo_order_identity(points, by_height);
    ordo_status status = ordo_sort_by_falling_key(state->closeness, points, by_height);
    for (uint32_t i = points > clusters ? points - clusters : 0; i < points; i++)
        state->parent[by_height[i]] = by_height[i];
    for (uint32_t point = points; status == ORDO_OK && point-- > 0;)
        state->parent[point] = state->parent[state->parent[point]];
    return status;
}

static void number_clusters(const tree *state, uint32_t *cluster_of)
{
    uint32_t *next_number = state->sizes;
    uint32_t count = 0;
    memset(next_number, 0, state->distances.points * sizeof *next_number);
    for (uint32_t test = 0; test < state->distances.tests; test++) {
        uint32_t root = state->parent[state->distances.point_of[test]];
        if (!next_number[root])
            next_number[root] = ++count;
        cluster_of[test] = next_number[root] - 1;
    }
}

static void lay_out(tree *state, ordo_arena *arena)
{
    ORDO_CARVE(arena, state->active, state->distances.points);
    ORDO_CARVE(arena, state->sizes, state->distances.points);
    ORDO_CARVE(arena, state->chain, state->distances.points);
    ORDO_CARVE(arena, state->in_chain, state->distances.points);
    ORDO_CARVE(arena, state->parent, state->distances.points);
    ORDO_CARVE(arena, state->closeness, state->distances.points);
}

static ordo_status grow_and_cut(tree *state, uint32_t clusters, uint32_t *cluster_of)
{
    ordo_arena arena = {0};
    lay_out(state, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(state, &arena);
    state->active_count = state->distances.points;
    ordo_order_identity(state->distances.points, state->active);
    ordo_order_identity(state->distances.points, state->parent);
    for (uint32_t test = 0; test < state->distances.tests; test++)
        state->sizes[state->distances.point_of[test]]++;

    ordo_status status = grow(state);
    if (status == ORDO_OK)
        status = cut(state, clusters);
    if (status == ORDO_OK)
        number_clusters(state, cluster_of);
    ordo_free(arena.block);
    return status;
}

/* Up to `table_points`, a table holds every distance. */
static ordo_status cluster_points(const ordo_shares *shares, uint32_t clusters,
                                  uint32_t table_points, size_t cache_bytes, uint32_t *cluster_of)
{
    tree state = {0};
    ordo_point_distances from;
    ordo_status status = ordo_point_distances_open(&from, shares, ORDO_EUCLIDEAN);
    if (status == ORDO_OK)
        status = ordo_number_points(&from, &state.distances);
    if (status == ORDO_OK && from.points <= table_points)
        status = ordo_fill_distances(&from, &state.distances);
    else if (status == ORDO_OK)
        status = ordo_linkage_open(&state.linkage, &from, &state.distances, cache_bytes);
    if (status == ORDO_OK)
        status = grow_and_cut(&state, clusters, cluster_of);
    ordo_linkage_close(&state.linkage);
    ordo_distances_free(&state.distances);
    ordo_point_distances_close(&from);
    return status;
}

ordo_status ordo_cluster(const ordo_shares *shares, uint32_t clusters, uint32_t *cluster_of)
{
    return cluster_points(shares, clusters, ORDO_MAX_POINTS, CACHE_BYTES, cluster_of);
}

ordo_status ordo_cluster_with_cache(const ordo_shares *shares, uint32_t clusters,
                                    size_t cache_bytes, uint32_t *cluster_of)
{
    return cluster_points(shares, clusters, 0, cache_bytes, cluster_of);
}
