#include <stdlib.h>

#include "engine/base/permutation.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/builder.h"
#include "engine/order/total.h"
#include "engine/order/weights.h"
#include "engine/score/score.h"
#include "engine/sweep/sweep.h"
#include "support/greedy.h"

typedef struct {
    model coverage, faults;
    uint8_t *marks;
    uint32_t *tie_order;
    ordo_sweep sweep;
} scenario;

/* Takes over `coverage`. */
static scenario random_scenario(ordo_rng *rng, model coverage, uint32_t side, bool additional)
{
    scenario made = {coverage,
                     layered_model(rng, coverage.tests, 1 + (uint32_t)ordo_rng_below(rng, 400)),
                     calloc(coverage.units, 1),
                     calloc(coverage.tests, sizeof(uint32_t)),
                     {0}};
    uint64_t rarity = 4 + ordo_rng_below(rng, 20);
    uint64_t flags_in_use = ordo_rng_below(rng, 3) ? 3 : ordo_rng_below(rng, 3);
    for (uint32_t unit = 0; unit < coverage.units; unit++) {
        uint64_t mark = ordo_rng_below(rng, rarity);
        made.marks[unit] = mark < 4 ? (uint8_t)(mark & flags_in_use) : 0;
    }
    ordo_order_random(coverage.tests, rng, made.tie_order);
    made.sweep = (ordo_sweep){coverage.matrix,
                              made.faults.matrix,
                              made.marks,
                              ordo_rng_below(rng, 2) ? made.tie_order : NULL,
                              side,
                              additional,
                              ordo_rng_below(rng, 4) != 0,
                              NULL};
    return made;
}

static void free_scenario(scenario *made)
{
    free_model(&made->coverage);
    free_model(&made->faults);
    free(made->marks);
    free(made->tie_order);
}

static double score_alone(const scenario *made, uint32_t class_weight, uint32_t method_weight)
{
    const ordo_sweep *sweep = &made->sweep;
    double *weights = calloc(made->coverage.units, sizeof *weights);
    uint32_t *order = calloc(made->coverage.tests, sizeof *order);
    ordo_weights_qtep(made->marks, made->coverage.units,
                      (ordo_qtep_parameters){1, class_weight, method_weight}, weights);
    if (sweep->additional)
        naive_additional(&made->coverage, weights, sweep->tie_order, sweep->reset, order);
    else
        assert_int_equal(ordo_order_total(sweep->coverage, weights, sweep->tie_order, order),
                         ORDO_OK);
    uint32_t detected = 0;
    uint64_t sum = naive_position_sum(&made->faults, order, &detected);
    free(weights);
    free(order);
    return ordo_apfd_of_sum(sum, detected, made->coverage.tests);
}

/* The kernels must agree on every cell, and every `stride`th cell is worked out alone. */
static void check_scenario(scenario made, uint32_t stride)
{
    uint32_t side = made.sweep.side;
    size_t cells = (size_t)side * side;
    double *first = calloc(cells, sizeof *first);
    double *scores = calloc(cells, sizeof *scores);
    ordo_status expected = made.faults.matrix->entries ? ORDO_OK : ORDO_NO_SCORE;
    for (size_t kernel = 0; ordo_kernel_available(kernel); kernel++) {
        assert_true(ordo_kernel_use(ordo_kernel_available(kernel)));
        assert_int_equal(ordo_sweep_apfd(&made.sweep, kernel ? scores : first), expected);
        if (kernel)
            assert_memory_equal(scores, first, cells * sizeof *scores);
    }
    for (uint32_t cell = 0; expected == ORDO_OK && cell < cells; cell += stride)
        assert_true(first[cell] == score_alone(&made, cell / side + 1, cell % side + 1));
    free(first);
    free(scores);
    free_scenario(&made);
}

static void small_grids_equal_separate_orders(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 1);
    for (uint32_t trial = 0; trial < 120; trial++) {
        model coverage =
            trial % 3 ? layered_model(&rng, 1 + trial / 3, 60) : random_model(&rng, 30, 60);
        check_scenario(random_scenario(&rng, coverage, 1 + trial % 7, trial % 4 != 0), 1);
    }
}

static void large_grids_equal_separate_orders(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 2);
    for (int additional = 0; additional < 2; additional++) {
        for (int trial = 0; trial < 3; trial++)
            check_scenario(random_scenario(&rng, layered_model(&rng, 60, 150), 100, additional),
                           173);
        check_scenario(random_scenario(&rng, layered_model(&rng, 500, 90), 20, additional), 71);
        check_scenario(
            random_scenario(&rng, layered_model(&rng, 12, 40), ORDO_MAX_SWEEP_SIDE, additional),
            9973);
    }
}

/* Two trials on one suite, against the whole grid of each. */
static void check_best_cell(ordo_rng *rng, uint32_t tests, uint32_t side)
{
    scenario made[2];
    ordo_sweep trials[2];
    double *scores[2];
    for (int i = 0; i < 2; i++) {
        made[i] = random_scenario(rng, layered_model(rng, tests, 150), side, true);
        trials[i] = made[i].sweep;
        scores[i] = calloc((size_t)side * side, sizeof(double));
        assert_int_equal(ordo_sweep_apfd(&trials[i], scores[i]), ORDO_OK);
    }
    ordo_best_cell expected = {0};
    for (uint32_t cell = 0; cell < side * side; cell++) {
        double mean = (scores[0][cell] + scores[1][cell]) / 2;
        if (mean > expected.apfd + 1e-12)
            expected = (ordo_best_cell){cell / side + 1, cell % side + 1, mean};
    }
    ordo_best_cell found = {0};
    assert_int_equal(ordo_sweep_best(trials, 2, &found), ORDO_OK);
    assert_memory_equal(&found, &expected, sizeof found);
    for (int i = 0; i < 2; i++) {
        free(scores[i]);
        free_scenario(&made[i]);
    }
}

static void dropping_cells_never_loses_the_best(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 5);
    for (uint32_t trial = 0; trial < 60; trial++)
        check_best_cell(&rng, 30 + 3 * trial, 2 + trial / 2);
}

/* A test that covers about as many units as a 16-bit field holds, on either side of the limit. */
static void long_rows_equal_separate_orders(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 3);
    for (uint32_t units = INT16_MAX - 1; units <= INT16_MAX + 1; units++) {
        model coverage = {6, units, calloc(6, units), NULL};
        uint32_t *ids = calloc(units, sizeof *ids);
        ordo_builder builder = {0};
        for (uint32_t test = 0; test < coverage.tests; test++) {
            size_t count = 0;
            for (uint32_t unit = 0; unit < units; unit++)
                if (test == 2 || ordo_rng_below(&rng, 2))
                    coverage.cells[test * units + (ids[count++] = unit)] = true;
            ordo_builder_add_row(&builder, ids, count);
        }
        free(ids);
        assert_int_equal(ordo_builder_finish(&builder, units, &coverage.matrix), ORDO_OK);
        check_scenario(random_scenario(&rng, coverage, 3, true), 1);
    }
}

static ordo_status attempt_sweep(const void *input)
{
    ordo_sweep sweep = *(const ordo_sweep *)input;
    ordo_matrix unprepared[] = {*sweep.coverage, *sweep.faults};
    sweep.coverage = &unprepared[0];
    sweep.faults = &unprepared[1];
    ordo_status status = ordo_sweep_best(&sweep, 1, &(ordo_best_cell){0});
    forget_preparation(&unprepared[0]);
    forget_preparation(&unprepared[1]);
    return status;
}

static void failure_and_interruption_leak_nothing(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 4);
    for (int additional = 0; additional < 2; additional++) {
        scenario made = random_scenario(&rng, layered_model(&rng, 50, 200), 10, additional);
        fail_each_allocation(attempt_sweep, &made.sweep);
        double scores[100];
        assert_int_equal(ordo_sweep_apfd(&made.sweep, scores), ORDO_OK);
        ordo_set_interrupted(true);
        assert_int_equal(ordo_sweep_apfd(&made.sweep, scores), ORDO_INTERRUPTED);
        ordo_set_interrupted(false);
        free_scenario(&made);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_grids_equal_separate_orders),
        cmocka_unit_test(large_grids_equal_separate_orders),
        cmocka_unit_test(dropping_cells_never_loses_the_best),
        cmocka_unit_test(long_rows_equal_separate_orders),
        cmocka_unit_test(failure_and_interruption_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
