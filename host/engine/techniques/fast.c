#include "engine/techniques/fast.h"

#include <math.h>
#include <string.h>

/* The header then holds all the code, so there is no library to link. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/base/memory.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/prepare.h"

/* The high halves of the hashes, which keep their order and take half the room. */
typedef struct {
    uint32_t least[ORDO_FAST_HASHES];
} signature;

typedef struct {
    signature *signatures; /* per test */
    signature placed;      /* of the tests placed since the last reset */
    uint32_t *waiting;     /* in tie order */
    uint32_t waiting_count;
    uint32_t *candidates; /* places in `waiting` */
} selection;

enum { TAKEN = ORDO_MAX_TESTS };

uint64_t ordo_fast_hash(uint32_t label, uint32_t index)
{
    char digits[sizeof "4294967295"];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + label % 10);
        label /= 10;
    } while (label);
    return XXH64(digits + first, sizeof digits - first, 37 * (2 * (uint64_t)index + 1));
}

static void clear(signature *target)
{
    memset(target, 0xFF, sizeof *target);
}

static void absorb(signature *target, const signature *other)
{
    for (int i = 0; i < ORDO_FAST_HASHES; i++)
        target->least[i] = other->least[i] < target->least[i] ? other->least[i] : target->least[i];
}

static bool agree_somewhere(const signature *one, const signature *other)
{
    int agreements = 0;
    for (int i = 0; i < ORDO_FAST_HASHES; i++)
        agreements += one->least[i] == other->least[i];
    return agreements > 0;
}

static void sign_columns(const ordo_reduction *reduction, uint32_t units, const uint32_t *labels,
                         signature *of_column)
{
    for (uint32_t column = 0; column < reduction->columns.count; column++)
        clear(&of_column[column]);
    for (uint32_t unit = 0; unit < units; unit++) {
        uint32_t column = reduction->column_of[unit];
        if (column == reduction->columns.count)
            continue;
        signature own;
        for (uint32_t i = 0; i < ORDO_FAST_HASHES; i++)
            own.least[i] = (uint32_t)(ordo_fast_hash(labels[unit], i) >> 32);
        absorb(&of_column[column], &own);
    }
}

static ordo_status sign_tests(ordo_matrix *coverage, const uint32_t *labels, signature *signatures)
{
    const ordo_prepared *prepared = NULL;
    ordo_status status = ordo_prepare_rows(coverage, &prepared);
    if (status != ORDO_OK)
        return status;
    const ordo_reduction *reduction = &prepared->reduction;
    signature *of_column = ordo_allocate(reduction->columns.count, sizeof *of_column);
    uint32_t *columns = ordo_allocate(reduction->columns.count + ORDO_BLOCK, sizeof *columns);
    bool allocated = of_column && columns;
    if (allocated)
        sign_columns(reduction, coverage->units, labels, of_column);
    for (uint32_t test = 0; allocated && test < coverage->tests; test++) {
        signature least;
        clear(&least);
        ordo_set row = ordo_sets_at(&reduction->rows, prepared->row_of[test]);
        for (uint32_t i = 0, count = ordo_kernel_in_use()->list(row, columns); i < count; i++)
            absorb(&least, &of_column[columns[i]]);
        signatures[test] = least;
    }
    ordo_free(of_column);
    ordo_free(columns);
    return allocated ? ORDO_OK : ORDO_NO_MEMORY;
}

static uint32_t list_everyone(selection *state)
{
    clear(&state->placed);
    for (uint32_t at = 0; at < state->waiting_count; at++)
        state->candidates[at] = at;
    return state->waiting_count;
}

/* Stops at `enough`. When every test resembles the placed ones, those are forgotten. */
static uint32_t list_candidates(selection *state, uint32_t enough)
{
    uint32_t count = 0;
    for (uint32_t at = 0; at < state->waiting_count && count < enough; at++) {
        state->candidates[count] = at;
        count += !agree_somewhere(&state->signatures[state->waiting[at]], &state->placed);
    }
    return count ? count : list_everyone(state);
}

static uint32_t batch_size(ordo_fast_variant variant, uint32_t candidates)
{
    uint32_t size = variant == ORDO_FAST_ALL ? candidates : 1;
    if (variant == ORDO_FAST_LOG)
        size += (uint32_t)ilogb(candidates);
    if (variant == ORDO_FAST_SQRT)
        size += (uint32_t)sqrt(candidates);
    return size < candidates ? size : candidates;
}

static void drop_taken(selection *state)
{
    uint32_t kept = 0;
    for (uint32_t at = 0; at < state->waiting_count; at++) {
        state->waiting[kept] = state->waiting[at];
        kept += state->waiting[at] != TAKEN;
    }
    state->waiting_count = kept;
}

/* Places `size` of the first `count` candidates, drawn at random. */
static void take(selection *state, uint32_t size, uint32_t count, ordo_rng *rng, uint32_t *order)
{
    for (uint32_t i = 0; i < size; i++) {
        uint32_t *chosen = &state->candidates[ordo_rng_below(rng, count)];
        order[i] = state->waiting[*chosen];
        absorb(&state->placed, &state->signatures[order[i]]);
        state->waiting[*chosen] = TAKEN;
        *chosen = state->candidates[--count];
    }
    drop_taken(state);
}

static ordo_status take_all(selection *state, ordo_fast_variant variant, ordo_rng *rng,
                            uint32_t *order)
{
    if (state->waiting_count)
        take(state, 1, list_everyone(state), rng, order++);
    /* Candidates agree nowhere, so all are equally far and the first is the farthest. */
    uint32_t enough = variant == ORDO_FAST_PAIRWISE ? 1 : UINT32_MAX;
    while (state->waiting_count) {
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
        uint32_t count = list_candidates(state, enough);
        count = count < enough ? count : enough;
        uint32_t size = batch_size(variant, count);
        take(state, size, count, rng, order);
        order += size;
    }
    return ORDO_OK;
}

ordo_status ordo_order_fast(ordo_matrix *coverage, ordo_fast options, ordo_rng *rng,
                            uint32_t *order)
{
    uint32_t tests = coverage->tests;
    selection state = {
        .signatures = ordo_allocate(tests, sizeof(signature)),
        .waiting = ordo_allocate(tests, sizeof(uint32_t)),
        .candidates = ordo_allocate(tests, sizeof(uint32_t)),
    };
    ordo_status status = ORDO_NO_MEMORY;
    if (state.signatures && state.waiting && state.candidates)
        status = sign_tests(coverage, options.labels, state.signatures);
    if (status == ORDO_OK) {
        for (uint32_t test = 0; test < tests; test++)
            state.waiting_count += coverage->counts[test] > 0;
        for (uint32_t rank = 0, front = 0, back = state.waiting_count; rank < tests; rank++) {
            uint32_t test = options.tie_order ? options.tie_order[rank] : rank;
            *(coverage->counts[test] ? &state.waiting[front++] : &order[back++]) = test;
        }
        status = take_all(&state, options.variant, rng, order);
    }
    ordo_free(state.signatures);
    ordo_free(state.waiting);
    ordo_free(state.candidates);
    return status;
}
