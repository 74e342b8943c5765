/* The lazy greedy algorithm. Gains only fall between resets, so a test's last known gain bounds its
 * present one, and only the test on top of a heap needs to be worked out again. */
#include "engine/techniques/greedy.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/base/permutation.h"

typedef struct {
    uint64_t key;     /* as last worked out */
    uint64_t initial; /* when nothing is covered */
    uint32_t test;
    uint32_t rank;    /* in the tie order */
    uint32_t version; /* of the residual weights that `key` was worked out from */
} candidate;

typedef struct {
    ordo_residual residual;
    const ordo_greedy *options;
    candidate *heap;
    uint32_t size;
    uint32_t version;
} search;

static uint64_t key_of(const search *state, uint32_t test)
{
    uint64_t key = ordo_residual_gain(&state->residual, test);
    if (state->options->costs) {
        /* Non-negative doubles sort as their bits do. */
        double rate = (double)key / state->options->costs[test];
        memcpy(&key, &rate, sizeof key);
    }
    return key;
}

static bool beats(const candidate *one, const candidate *other)
{
    return one->key > other->key || (one->key == other->key && one->rank < other->rank);
}

static void sink(search *state, uint32_t at)
{
    candidate *heap = state->heap;
    candidate sinking = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < state->size; at = child) {
        child += child + 1 < state->size && beats(&heap[child + 1], &heap[child]);
        if (!beats(&heap[child], &sinking))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

typedef enum { INITIAL_KEYS, PRESENT_KEYS, NO_KEYS } key_source;

static void rebuild(search *state, key_source source)
{
    for (uint32_t at = 0; at < state->size; at++) {
        candidate *entry = &state->heap[at];
        entry->key = source == INITIAL_KEYS ? entry->initial : 0;
        if (source == PRESENT_KEYS)
            entry->key = key_of(state, entry->test);
        entry->version = state->version;
    }
    for (uint32_t at = state->size / 2; at-- > 0;)
        sink(state, at);
}

/* Brings the best test to the top, and says whether it gains anything. */
static bool find_best(search *state)
{
    if (state->residual.left == 0)
        return false;
    candidate *top = state->heap;
    while (top->key && top->version != state->version) {
        top->key = key_of(state, top->test);
        top->version = state->version;
        sink(state, 0);
    }
    return top->key > 0;
}

static bool reset_finds_best(search *state)
{
    ordo_residual_reset(&state->residual);
    rebuild(state, INITIAL_KEYS);
    return find_best(state);
}

static uint32_t take_top(search *state)
{
    uint32_t test = state->heap[0].test;
    state->heap[0] = state->heap[--state->size];
    sink(state, 0);
    return test;
}

/* `tests` comes in tie order and is rearranged. */
static ordo_status order_group(search *state, uint32_t *tests, uint32_t count)
{
    ordo_residual_start_group(&state->residual, tests, count);
    for (uint32_t rank = 0; rank < count; rank++)
        state->heap[rank] =
            (candidate){.initial = key_of(state, tests[rank]), .test = tests[rank], .rank = rank};
    state->size = count;
    rebuild(state, INITIAL_KEYS);

    while (state->size &&
           (find_best(state) || (state->options->reset && reset_finds_best(state)))) {
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
        *tests = take_top(state);
        state->version++;
        if (ordo_residual_place(&state->residual, *tests++))
            rebuild(state, PRESENT_KEYS);
    }
    rebuild(state, NO_KEYS);
    while (state->size) {
        *tests = take_top(state);
        ordo_residual_place(&state->residual, *tests++);
    }
    return ORDO_OK;
}

static ordo_status sort_by_group(const uint32_t *groups, uint32_t tests, uint32_t *order)
{
    uint64_t *keys = ordo_allocate(tests, sizeof *keys);
    if (!keys)
        return ORDO_NO_MEMORY;
    for (uint32_t test = 0; test < tests; test++)
        keys[test] = UINT32_MAX - groups[test];
    ordo_status status = ordo_sort_by_falling_key(keys, tests, order);
    ordo_free(keys);
    return status;
}

ordo_status ordo_order_greedy(const ordo_shares *shares, const ordo_greedy *options,
                              uint32_t *order)
{
    uint32_t tests = shares->matrix->tests;
    const uint32_t *groups = options->groups;
    for (uint32_t rank = 0; rank < tests; rank++)
        order[rank] = options->tie_order ? options->tie_order[rank] : rank;

    search state = {.options = options, .heap = ordo_allocate(tests, sizeof(candidate))};
    ordo_status status =
        ordo_residual_open(&state.residual, shares, options->weights, options->discount);
    if (!state.heap)
        status = ORDO_NO_MEMORY;
    if (status == ORDO_OK && groups)
        status = sort_by_group(groups, tests, order);
    for (uint32_t first = 0, end = 0; status == ORDO_OK && first < tests; first = end) {
        while (end < tests && (!groups || groups[order[end]] == groups[order[first]]))
            end++;
        status = order_group(&state, order + first, end - first);
    }
    ordo_residual_close(&state.residual);
    ordo_free(state.heap);
    return status;
}
