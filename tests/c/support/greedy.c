#include "greedy.h"

#include <stdlib.h>
#include <string.h>

#include "engine/kernel/kernel.h"
#include "engine/matrix/builder.h"
#include "engine/order/weights.h"

static void add_runs(ordo_rng *rng, bool *row, uint32_t units)
{
    for (uint64_t runs = ordo_rng_below(rng, 5); runs > 0; runs--) {
        uint64_t start = ordo_rng_below(rng, 1 + ordo_rng_below(rng, units)) / 3 * 3;
        bool covered = ordo_rng_below(rng, 4) != 0;
        for (uint64_t unit = start, end = start + 3 + 3 * ordo_rng_below(rng, 4);
             unit < end && unit < units; unit++)
            row[unit] = covered;
    }
}

model layered_model(ordo_rng *rng, uint32_t tests, uint32_t units)
{
    model subject = {tests, units, calloc(tests, units), NULL};
    uint32_t *ids = calloc(units, sizeof *ids);
    ordo_builder builder = {0};
    for (uint32_t test = 0; test < tests; test++) {
        bool *row = subject.cells + (size_t)test * units;
        if (test && ordo_rng_below(rng, 6))
            memcpy(row, row - units, units);
        add_runs(rng, row, units);
        size_t count = 0;
        for (uint32_t unit = 0; unit < units; unit++)
            if (row[unit])
                ids[count++] = unit;
        ordo_builder_add_row(&builder, ids, count);
    }
    free(ids);
    assert_int_equal(ordo_builder_finish(&builder, units, &subject.matrix), ORDO_OK);
    return subject;
}

/* The unplaced test that gains most from the weights `left`, or `tests` if none gains. */
static uint32_t best_test(const model *subject, const uint64_t *left, const uint32_t *tie_order,
                          const bool *placed)
{
    uint32_t best = subject->tests;
    uint64_t most = 0;
    for (uint32_t rank = 0; rank < subject->tests; rank++) {
        uint32_t test = tie_order ? tie_order[rank] : rank;
        if (placed[test])
            continue;
        uint64_t gain = 0;
        for (uint32_t unit = 0; unit < subject->units; unit++)
            gain += model_has(subject, test, unit) * left[unit];
        if (gain > most) {
            most = gain;
            best = test;
        }
    }
    return best;
}

static void restore_weights(const double *weights, uint32_t units, uint64_t *left)
{
    for (uint32_t unit = 0; unit < units; unit++)
        left[unit] = 1;
    if (weights)
        ordo_weights_scale(weights, units, left);
}

void naive_additional(const model *subject, const double *weights, const uint32_t *tie_order,
                      bool reset, uint32_t *order)
{
    uint64_t *left = calloc(subject->units, sizeof *left);
    bool *placed = calloc(subject->tests, sizeof *placed);
    uint32_t count = 0;
    uint32_t round_start = 0;
    do {
        round_start = count;
        restore_weights(weights, subject->units, left);
        for (uint32_t test;
             (test = best_test(subject, left, tie_order, placed)) < subject->tests;) {
            order[count++] = test;
            placed[test] = true;
            for (uint32_t unit = 0; unit < subject->units; unit++)
                left[unit] *= !model_has(subject, test, unit);
        }
    } while (reset && count > round_start);

    for (uint32_t rank = 0; rank < subject->tests; rank++) {
        uint32_t test = tie_order && !reset ? tie_order[rank] : rank;
        if (!placed[test])
            order[count++] = test;
    }
    free(left);
    free(placed);
}

uint64_t naive_position_sum(const model *subject, const uint32_t *order, uint32_t *reached)
{
    uint64_t sum = 0;
    *reached = 0;
    for (uint32_t unit = 0; unit < subject->units; unit++) {
        uint32_t rank = 0;
        while (rank < subject->tests && !model_has(subject, order[rank], unit))
            rank++;
        if (rank < subject->tests) {
            sum += rank + 1;
            ++*reached;
        }
    }
    return sum;
}

void forget_preparation(ordo_matrix *matrix)
{
    if (matrix->prepared)
        matrix->free_prepared(matrix->prepared);
    matrix->prepared = NULL;
}

void on_each_kernel(void (*check)(void))
{
    for (size_t i = 0; ordo_kernel_available(i); i++) {
        assert_true(ordo_kernel_use(ordo_kernel_available(i)));
        check();
    }
}
