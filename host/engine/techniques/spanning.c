#include "engine/techniques/spanning.h"

#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/matrix/reshape.h"

typedef struct {
    const ordo_matrix *coverage;
    ordo_matrix *tests_of;
    uint32_t *test_scratch, *implied;
} spanner;

/* Zeroes the weight of every other unit that all the tests of `unit` cover. */
static void drop_implied(const spanner *state, uint32_t unit, double *weights)
{
    const uint32_t *tests = ordo_matrix_row(state->tests_of, unit, state->test_scratch);
    const uint32_t *row = ordo_matrix_row(state->coverage, tests[0], state->implied);
    uint32_t count = state->coverage->counts[tests[0]];
    for (uint32_t at = 0; count && at < state->tests_of->counts[unit]; at++) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++)
            if (row[i] != unit && weights[row[i]] > 0 &&
                ordo_matrix_has(state->coverage, tests[at], row[i]))
                state->implied[kept++] = row[i];
        row = state->implied;
        count = kept;
    }
    for (uint32_t i = 0; i < count; i++)
        weights[row[i]] = 0;
}

ordo_status ordo_spanning_weights(const ordo_matrix *coverage, double *weights)
{
    spanner state = {
        .coverage = coverage,
        .test_scratch = ordo_allocate(coverage->tests, sizeof(uint32_t)),
        .implied = ordo_allocate(coverage->longest_row, sizeof(uint32_t)),
    };
    uint64_t *rarity = ordo_allocate(coverage->units, sizeof *rarity);
    uint32_t *rarest_first = ordo_allocate(coverage->units, sizeof *rarest_first);
    ordo_status status = ORDO_NO_MEMORY;
    if (state.test_scratch && state.implied && rarity && rarest_first)
        status = ordo_matrix_transpose(coverage, &state.tests_of);
    if (status == ORDO_OK) {
        for (uint32_t unit = 0; unit < coverage->units; unit++) {
            rarity[unit] = coverage->tests - state.tests_of->counts[unit];
            weights[unit] = state.tests_of->counts[unit] > 0;
        }
        ordo_order_identity(coverage->units, rarest_first);
        status = ordo_sort_by_falling_key(rarity, coverage->units, rarest_first);
    }
    for (uint32_t rank = 0; status == ORDO_OK && rank < coverage->units; rank++) {
        if (weights[rarest_first[rank]] > 0)
            drop_implied(&state, rarest_first[rank], weights);
        if (ordo_interrupted())
            status = ORDO_INTERRUPTED;
    }
    ordo_matrix_free(state.tests_of);
    ordo_free(state.test_scratch);
    ordo_free(state.implied);
    ordo_free(rarity);
    ordo_free(rarest_first);
    return status;
}
