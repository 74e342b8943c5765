/* Follows nearest neighbours until two clusters are each other's nearest, and merges those. That
 * finds the same tree as always merging the closest pair, in quadratic time, but out of order. */
#include "engine/techniques/clusters.h"

#include <math.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/techniques/distances.h"

typedef struct {
    ordo_distances distances; /* between clusters, each kept at one of its points */
    uint32_t *active;         /* those points, rising */
    uint32_t active_count;
    uint32_t *sizes; /* in tests */
    uint32_t *chain;
    uint32_t *parent;    /* per point, the later point that took it in */
    uint64_t *closeness; /* per point, a key that falls with the height of that merge */
} tree;

static uint32_t nearest(const tree *state, uint32_t point, uint32_t preferred)
{
    uint32_t best = preferred;
    float least = best == point ? INFINITY : *ordo_distance(&state->distances, point, best);
    for (uint32_t i = 0; i < state->active_count; i++) {
        uint32_t other = state->active[i];
        if (other != point && *ordo_distance(&state->distances, point, other) < least) {
            least = *ordo_distance(&state->distances, point, other);
            best = other;
        }
    }
    return best;
}

/* The later point stays, since more of its distances lie side by side in the table. */
static void merge(tree *state, uint32_t gone, uint32_t kept)
{
    uint32_t height;
    memcpy(&height, ordo_distance(&state->distances, gone, kept), sizeof height);
    state->closeness[gone] = (uint64_t)UINT32_MAX - height;
    state->parent[gone] = kept;

    double gone_size = state->sizes[gone];
    double kept_size = state->sizes[kept];
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->active_count; i++) {
        uint32_t other = state->active[i];
        if (other == gone)
            continue;
        state->active[count++] = other;
        if (other == kept)
            continue;
        float *cell = ordo_distance(&state->distances, kept, other);
        double sum = kept_size * *cell + gone_size * *ordo_distance(&state->distances, gone, other);
        *cell = (float)(sum / (kept_size + gone_size));
    }
    state->active_count = count;
    state->sizes[kept] += state->sizes[gone];
}

static ordo_status grow(tree *state)
{
    uint32_t length = 0;
    while (state->active_count > 1) {
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
        if (length == 0)
            state->chain[length++] = state->active[0];
        uint32_t last = state->chain[length - 1];
        uint32_t previous = length > 1 ? state->chain[length - 2] : last;
        uint32_t next = nearest(state, last, previous);
        if (next == previous) {
            merge(state, last < next ? last : next, last < next ? next : last);
            length -= 2;
        } else {
            state->chain[length++] = next;
        }
    }
    return ORDO_OK;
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

ordo_status ordo_cluster(const ordo_shares *shares, uint32_t clusters, uint32_t *cluster_of)
{
    tree state = {0};
    ordo_status status = ordo_distances_measure(shares, ORDO_EUCLIDEAN, &state.distances);
    uint32_t points = state.active_count = state.distances.points;
    state.active = ordo_allocate(points, sizeof(uint32_t));
    state.sizes = ordo_allocate_zeroed(points, sizeof(uint32_t));
    state.chain = ordo_allocate(points, sizeof(uint32_t));
    state.parent = ordo_allocate(points, sizeof(uint32_t));
    state.closeness = ordo_allocate_zeroed(points, sizeof(uint64_t));
    if (!state.active || !state.sizes || !state.chain || !state.parent || !state.closeness)
        status = ORDO_NO_MEMORY;

    if (status == ORDO_OK) {
        ordo_order_identity(points, state.active);
        ordo_order_identity(points, state.parent);
        for (uint32_t test = 0; test < state.distances.tests; test++)
            state.sizes[state.distances.point_of[test]]++;
        status = grow(&state);
    }
    if (status == ORDO_OK)
        status = cut(&state, clusters);
    if (status == ORDO_OK)
        number_clusters(&state, cluster_of);

    ordo_distances_free(&state.distances);
    ordo_free(state.active);
    ordo_free(state.sizes);
    ordo_free(state.chain);
    ordo_free(state.parent);
    ordo_free(state.closeness);
    return status;
}
