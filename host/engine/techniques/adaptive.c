#include "engine/techniques/adaptive.h"

#include <math.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/base/permutation.h"

typedef struct {
    const ordo_matrix *coverage;
    ordo_point_distances distances;
    float *nearest;     /* per point, its distance to the closest placed test */
    uint32_t *drawn_in; /* per unit, the last draw in which a candidate covered it */
    uint32_t draws;
    uint32_t *scratch;
} adaptive_state;

static bool adds_a_unit(adaptive_state *state, uint32_t test)
{
    bool adds = false;
    const uint32_t *row = ordo_matrix_row(state->coverage, test, state->scratch);
    for (uint32_t i = 0, count = state->coverage->counts[test]; i < count; i++) {
        adds |= state->drawn_in[row[i]] != state->draws;
        state->drawn_in[row[i]] = state->draws;
    }
    return adds;
}

/* Moves the candidates to the front of `waiting`, and counts them: one at least. */
static uint32_t draw(adaptive_state *state, uint32_t wanted, ordo_rng *rng, uint32_t *waiting,
                     uint32_t count)
{
    state->draws++;
    uint32_t drawn = 0;
    while (drawn < count && (wanted == 0 || drawn < wanted)) {
        /* A growing set draws with replacement, and a repeat adds nothing. */
        uint32_t from = wanted ? drawn : 0;
        uint32_t at = from + (uint32_t)ordo_rng_below(rng, count - from);
        uint32_t test = waiting[at];
        if (wanted == 0 && !adds_a_unit(state, test) && drawn > 0)
            break;
        waiting[at] = waiting[drawn];
        waiting[drawn++] = test;
    }
    return drawn;
}

static void move_farthest_to_front(const adaptive_state *state, uint32_t *candidates,
                                   uint32_t count)
{
    const uint32_t *point_of = state->distances.point_of;
    uint32_t best = 0;
    for (uint32_t at = 1; at < count; at++)
        if (state->nearest[point_of[candidates[at]]] > state->nearest[point_of[candidates[best]]])
            best = at;
    uint32_t test = candidates[best];
    memmove(candidates + 1, candidates, best * sizeof *candidates);
    candidates[0] = test;
}

static void place(adaptive_state *state, uint32_t test)
{
    uint32_t point = state->distances.point_of[test];
    if (state->nearest[point] == 0)
        return;
    ordo_point_distances_move(&state->distances, point);
    const float *distances = ordo_distances_to_all(&state->distances);
    float *nearest = state->nearest;
    for (size_t other = 0; other < state->distances.points; other++)
        nearest[other] = distances[other] < nearest[other] ? distances[other] : nearest[other];
}

static ordo_status place_all(adaptive_state *state, ordo_adaptive options, ordo_rng *rng,
                             uint32_t *order)
{
    uint32_t tests = state->coverage->tests;
    for (uint32_t point = 0; point < state->distances.points; point++)
        state->nearest[point] = INFINITY;
    ordo_order_identity(tests, order);
    for (uint32_t placed = 0, candidates = 0; placed < tests; placed++, candidates--) {
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
        if (candidates == 0 || options.redraw)
            candidates = draw(state, options.candidates, rng, order + placed, tests - placed);
        move_farthest_to_front(state, order + placed, candidates);
        place(state, order[placed]);
    }
    return ORDO_OK;
}

ordo_status ordo_order_adaptive(ordo_matrix *coverage, ordo_adaptive options, ordo_rng *rng,
                                uint32_t *order)
{
    adaptive_state state = {
        .coverage = coverage,
        .nearest = ordo_allocate(coverage->tests, sizeof(float)),
        .drawn_in = ordo_allocate_zeroed(coverage->units, sizeof(uint32_t)),
        .scratch = ordo_allocate(coverage->longest_row, sizeof(uint32_t)),
    };
    ordo_shares shares = ordo_whole_shares(coverage);
    ordo_status status = ORDO_NO_MEMORY;
    if (state.nearest && state.drawn_in && state.scratch)
        status = ordo_point_distances_open(&state.distances, &shares, options.metric);
    if (status == ORDO_OK)
        status = place_all(&state, options, rng, order);
    ordo_point_distances_close(&state.distances);
    ordo_free(state.nearest);
    ordo_free(state.drawn_in);
    ordo_free(state.scratch);
    return status;
}
