/* A pair adds at most the sum of its tests' gains, and at most what it added before, so few pairs
 * are worked out. Each test keeps the list of its columns, in the prepared matrix, that are still
 * uncovered. */
#include "engine/techniques/pairs.h"

#include <string.h>

#include "engine/base/arena.h"
#include "engine/base/permutation.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/prepare.h"
#include "engine/techniques/distances.h"

enum { UNCOVERED, COVERED, IN_FIRST_TEST };

typedef struct {
    const ordo_matrix *coverage;
    const ordo_prepared *prepared;
    ordo_distances distances; /* they give any pair's gain when nothing is covered */
    uint32_t *columns;        /* each test's columns, the uncovered ones first */
    size_t *starts;           /* per test, where they begin, and then where the last ends */
    uint32_t *lengths;        /* per test, how many are uncovered */
    uint64_t *gains;          /* per test, the units in those */
    /* Per test, a bound on any pair that it leads when nothing is covered. */
    uint64_t *initial_bounds;
    uint8_t *marks;   /* per column */
    uint32_t *ranked; /* the waiting tests that gain anything, best first */
    uint32_t ranked_count;
    uint64_t coverable; /* the uncovered units that some waiting test covers */
} pairing;

typedef struct {
    uint32_t first, second; /* equal if no second test adds anything */
    uint64_t gain;
} pair;

static void mark(const pairing *state, uint32_t test, uint8_t value)
{
    const uint32_t *columns = state->columns + state->starts[test];
    for (uint32_t i = 0, count = state->lengths[test]; i < count; i++)
        state->marks[columns[i]] = value;
}

static uint64_t gain_after_first(const pairing *state, uint32_t test)
{
    const uint32_t *columns = state->columns + state->starts[test];
    const int64_t *sizes = state->prepared->reduction.column_sizes;
    int64_t gain = 0;
    for (uint32_t i = 0; i < state->lengths[test]; i++)
        gain += sizes[columns[i]] * (state->marks[columns[i]] == UNCOVERED);
    return (uint64_t)gain;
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

/* Moves a test's covered columns out of its list, and counts the units that it is first to hold. */
static void shorten(pairing *state, uint32_t test)
{
    uint32_t *columns = state->columns + state->starts[test];
    const int64_t *sizes = state->prepared->reduction.column_sizes;
    uint8_t *marks = state->marks;
    uint32_t kept = 0;
    int64_t gain = 0;
    int64_t first_held = 0;
    for (uint32_t i = 0, count = state->lengths[test]; i < count; i++) {
        uint32_t column = columns[i];
        if (marks[column] == COVERED)
            continue;
        gain += sizes[column];
        first_held += sizes[column] * (marks[column] == UNCOVERED);
        marks[column] = IN_FIRST_TEST;
        columns[i] = columns[kept];
        columns[kept++] = column;
    }
    state->lengths[test] = kept;
    state->gains[test] = (uint64_t)gain;
    state->coverable += (uint64_t)first_held;
}

static void restore(const pairing *state, uint32_t test)
{
    state->lengths[test] = (uint32_t)(state->starts[test + 1] - state->starts[test]);
    state->gains[test] = state->coverage->counts[test];
}

static ordo_status rank_tests(pairing *state, const uint32_t *waiting, uint32_t count, bool afresh)
{
    uint32_t columns = state->prepared->reduction.columns.count;
    uint8_t *marks = state->marks;
    if (afresh)
        memset(marks, UNCOVERED, columns);
    state->ranked_count = 0;
    state->coverable = afresh ? UINT64_MAX : 0;
    for (uint32_t at = 0; at < count; at++) {
        if (afresh)
            restore(state, waiting[at]);
        else
            shorten(state, waiting[at]);
        if (state->gains[waiting[at]])
            state->ranked[state->ranked_count++] = waiting[at];
    }
    for (uint32_t column = 0; column < columns; column++)
        marks[column] = marks[column] == COVERED ? COVERED : UNCOVERED;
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

static ordo_set columns_of(const pairing *state, uint32_t test)
{
    return ordo_sets_at(&state->prepared->reduction.rows, state->prepared->row_of[test]);
}

static void lay_out(pairing *state, size_t entries, ordo_arena *arena)
{
    size_t tests = state->coverage->tests;
    ORDO_CARVE(arena, state->columns, entries + ORDO_BLOCK);
    ORDO_CARVE(arena, state->starts, tests + 1);
    ORDO_CARVE(arena, state->lengths, tests);
    ORDO_CARVE(arena, state->gains, tests);
    ORDO_CARVE(arena, state->initial_bounds, tests);
    ORDO_CARVE(arena, state->marks, state->prepared->reduction.columns.count);
    ORDO_CARVE(arena, state->ranked, tests);
}

static size_t count_entries(const pairing *state)
{
    size_t entries = 0;
    for (uint32_t test = 0; test < state->coverage->tests; test++) {
        ordo_set columns = columns_of(state, test);
        for (const ordo_chunk *chunk = columns.begin; chunk < columns.end; chunk++)
            entries += (size_t)__builtin_popcount(chunk->members);
    }
    return entries;
}

ordo_status ordo_order_pairs(ordo_matrix *coverage, const uint32_t *tie_order, uint32_t *order)
{
    pairing state = {.coverage = coverage};
    ordo_status status = ordo_prepare_rows(coverage, &state.prepared);
    if (status != ORDO_OK)
        return status;
    ordo_arena arena = {0};
    size_t entries = count_entries(&state);
    lay_out(&state, entries, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&state, entries, &arena);
    for (uint32_t test = 0; test < coverage->tests; test++) {
        size_t start = state.starts[test];
        state.starts[test + 1] =
            start + ordo_kernel_in_use()->list(columns_of(&state, test), state.columns + start);
        state.initial_bounds[test] = UINT64_MAX;
        order[test] = tie_order ? tie_order[test] : test;
    }
    ordo_shares shares = ordo_whole_shares(coverage);
    status = ordo_distances_measure(&shares, ORDO_MANHATTAN, &state.distances);
    if (status == ORDO_OK)
        status = place_all(&state, order);
    ordo_distances_free(&state.distances);
    ordo_free(arena.block);
    return status;
}
