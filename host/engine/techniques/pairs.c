/* A pair adds at most the sum of its tests' gains, and at most what it added before, so few pairs
 * are worked out. Each test keeps the list of its units that are still uncovered. */
#include "engine/techniques/pairs.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/techniques/distances.h"

enum { UNCOVERED, COVERED, IN_FIRST_TEST };

typedef struct {
    const ordo_matrix *coverage;
    ordo_distances distances; /* they give any pair's gain when nothing is covered */
    uint32_t *units;          /* each test's units, the uncovered ones first */
    size_t *starts;           /* per test, where they begin */
    uint64_t *gains;          /* per test, how many are uncovered */
    uint64_t
        *initial_bounds; /* per test, a bound on any pair that it leads when nothing is covered */
    uint8_t *marks;      /* per unit */
    uint32_t *ranked;    /* the waiting tests that gain anything, best first */
    uint32_t ranked_count;
    uint64_t coverable; /* the uncovered units that some waiting test covers */
} pairing;

typedef struct {
    uint32_t first, second; /* equal if no second test adds anything */
    uint64_t gain;
} pair;

static void mark(const pairing *state, uint32_t test, uint8_t value)
{
    const uint32_t *units = state->units + state->starts[test];
    for (uint64_t i = 0, count = state->gains[test]; i < count; i++)
        state->marks[units[i]] = value;
}

static uint64_t gain_after_first(const pairing *state, uint32_t test)
{
    const uint32_t *units = state->units + state->starts[test];
    uint32_t gain = 0;
    for (uint64_t i = 0; i < state->gains[test]; i++)
        gain += state->marks[units[i]] == UNCOVERED;
    return gain;
}

static uint64_t initial_gain(const pairing *state, uint32_t first, uint32_t second)
{
    uint32_t one = state->distances.point_of[first];
    uint32_t other = state->distances.point_of[second];
    float apart = one == other ? 0 : *ordo_distance(&state->distances, one, other);
    return (state->gains[first] + state->gains[second] + (uint64_t)apart) / 2;
}

/* Improves `best` with the pairs that the test of this rank leads, and returns a bound on them. */
static uint64_t try_partners(const pairing *state, uint32_t rank, bool afresh, pair *best)
{
    uint32_t first = state->ranked[rank];
    uint64_t own = state->gains[first];
    uint64_t bound = own;
    mark(state, first, IN_FIRST_TEST);
    while (++rank < state->ranked_count) {
        uint32_t second = state->ranked[rank];
        uint64_t gain = own + state->gains[second];
        bool pruned = gain <= (afresh ? bound : best->gain) || best->gain == state->coverable;
        if (!pruned)
            gain =
                afresh ? initial_gain(state, first, second) : own + gain_after_first(state, second);
        bound = gain > bound ? gain : bound;
        if (pruned)
            break;
        if (gain > best->gain)
            *best = (pair){first, second, gain};
    }
    mark(state, first, UNCOVERED);
    return bound;
}

static pair best_pair(const pairing *state, bool afresh)
{
    pair best = {state->ranked[0], state->ranked[0], state->gains[state->ranked[0]]};
    for (uint32_t rank = 0; rank < state->ranked_count && !ordo_interrupted(); rank++) {
        uint32_t first = state->ranked[rank];
        if (2 * state->gains[first] <= best.gain || best.gain == state->coverable)
            break;
        if (afresh && state->initial_bounds[first] <= best.gain)
            continue;
        uint64_t bound = try_partners(state, rank, afresh, &best);
        if (afresh && bound < state->initial_bounds[first])
            state->initial_bounds[first] = bound;
    }
    return best;
}

/* Moves a test's covered units out of its list, and counts the others that it is first to hold. */
static void shorten(pairing *state, uint32_t test)
{
    uint32_t *units = state->units + state->starts[test];
    uint32_t kept = 0;
    for (uint64_t i = 0, count = state->gains[test]; i < count; i++) {
        uint32_t unit = units[i];
        if (state->marks[unit] == COVERED)
            continue;
        state->coverable += state->marks[unit] == UNCOVERED;
        state->marks[unit] = IN_FIRST_TEST;
        units[i] = units[kept];
        units[kept++] = unit;
    }
    state->gains[test] = kept;
}

static ordo_status rank_tests(pairing *state, const uint32_t *waiting, uint32_t count, bool afresh)
{
    if (afresh)
        memset(state->marks, UNCOVERED, state->coverage->units);
    state->ranked_count = 0;
    state->coverable = afresh ? UINT64_MAX : 0;
    for (uint32_t at = 0; at < count; at++) {
        if (afresh)
            state->gains[waiting[at]] = state->coverage->counts[waiting[at]];
        else
            shorten(state, waiting[at]);
        if (state->gains[waiting[at]])
            state->ranked[state->ranked_count++] = waiting[at];
    }
    for (uint32_t unit = 0; unit < state->coverage->units; unit++)
        state->marks[unit] = state->marks[unit] == COVERED ? COVERED : UNCOVERED;
    return ordo_sort_by_falling_key(state->gains, state->ranked_count, state->ranked);
}

/* Moves a test to the front of those waiting, which keep their order. */
static void place(const pairing *state, uint32_t test, uint32_t *waiting)
{
    size_t at = 0;
    while (waiting[at] != test)
        at++;
    memmove(waiting + 1, waiting, at * sizeof *waiting);
    waiting[0] = test;
    mark(state, test, COVERED);
}

static ordo_status place_all(pairing *state, uint32_t *order)
{
    uint32_t tests = state->coverage->tests;
    bool afresh = true;
    for (uint32_t placed = 0; placed < tests && !ordo_interrupted();) {
        ordo_status status = rank_tests(state, order + placed, tests - placed, afresh);
        if (status != ORDO_OK || (afresh && state->ranked_count == 0))
            return status;
        if (state->ranked_count) {
            pair best = best_pair(state, afresh);
            place(state, best.first, order + placed++);
            if (best.second != best.first)
                place(state, best.second, order + placed++);
        }
        afresh = state->ranked_count == 0;
    }
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}

ordo_status ordo_order_pairs(ordo_matrix *coverage, const uint32_t *tie_order, uint32_t *order)
{
    uint32_t tests = coverage->tests;
    pairing state = {
        .coverage = coverage,
        .units = ordo_allocate(coverage->entries, sizeof(uint32_t)),
        .starts = ordo_allocate(tests, sizeof(size_t)),
        .gains = ordo_allocate(tests, sizeof(uint64_t)),
        .initial_bounds = ordo_allocate(tests, sizeof(uint64_t)),
        .marks = ordo_allocate(coverage->units, sizeof(uint8_t)),
        .ranked = ordo_allocate(tests, sizeof(uint32_t)),
    };
    ordo_status status = ORDO_NO_MEMORY;
    if (state.units && state.starts && state.gains && state.initial_bounds && state.marks &&
        state.ranked) {
        size_t start = 0;
        for (uint32_t test = 0; test < tests; start += coverage->counts[test++]) {
            uint32_t *units = state.units + start;
            if (coverage->counts[test])
                memmove(units, ordo_matrix_row(coverage, test, units),
                        coverage->counts[test] * sizeof *units);
            state.starts[test] = start;
            state.initial_bounds[test] = UINT64_MAX;
            order[test] = tie_order ? tie_order[test] : test;
        }
        ordo_shares shares = ordo_whole_shares(coverage);
        status = ordo_distances_measure(&shares, ORDO_MANHATTAN, &state.distances);
    }
    if (status == ORDO_OK)
        status = place_all(&state, order);
    ordo_distances_free(&state.distances);
    ordo_free(state.units);
    ordo_free(state.starts);
    ordo_free(state.gains);
    ordo_free(state.initial_bounds);
    ordo_free(state.marks);
    ordo_free(state.ranked);
    return status;
}
