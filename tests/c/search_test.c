#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/permutation.h"
#include "engine/base/shuffle.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/builder.h"
#include "engine/score/aplc.h"
#include "engine/score/fitness.h"
#include "engine/search/search.h"
#include "support/greedy.h"

enum { MOST_TESTS = 80, ORDERS = 70 };

static uint64_t naive_cost(const model *subject, const uint32_t *order)
{
    uint32_t covered = 0;
    return naive_position_sum(subject, order, &covered);
}

static model some_model(ordo_rng *rng, uint32_t trial)
{
    return trial % 2 ? random_model(rng, MOST_TESTS, 100)
                     : layered_model(rng, 1 + trial % MOST_TESTS, 100);
}

static ordo_budget budget_of(uint64_t evaluations)
{
    return (ordo_budget){.evaluations = evaluations, .seconds = INFINITY};
}

static ordo_status search_at_random(ordo_matrix *coverage, ordo_budget *budget, ordo_rng *rng,
                                    uint32_t *order)
{
    ordo_fitness fitness;
    ordo_status status = ordo_fitness_open(&fitness, coverage, true);
    status = status ? status : ordo_search_random(&fitness, budget, rng, order);
    ordo_fitness_close(&fitness);
    return status;
}

static ordo_status search_by_breeding(ordo_matrix *coverage, const ordo_genetic_settings *settings,
                                      ordo_budget *budget, ordo_rng *rng, uint32_t *order)
{
    ordo_fitness fitness;
    ordo_status status = ordo_fitness_open(&fitness, coverage, true);
    status = status ? status : ordo_search_genetic(&fitness, settings, budget, rng, order);
    ordo_fitness_close(&fitness);
    return status;
}

static void check_aplc(const model *subject, const uint32_t *order)
{
    uint32_t covered = 0;
    double sum = (double)naive_position_sum(subject, order, &covered);
    double score = 0;
    assert_int_equal(ordo_aplc(subject->matrix, order, &score), covered ? ORDO_OK : ORDO_NO_SCORE);
    if (covered)
        assert_true(fabs(score - (1 - sum / subject->tests / covered + 0.5 / subject->tests)) <
                    1e-12);
}

static void check_costs(void)
{
    ordo_rng rng;
    ordo_rng_seed(&rng, 1);
    for (uint32_t trial = 0; trial < ORDERS; trial++) {
        model subject = some_model(&rng, trial);
        uint32_t room[ORDERS][MOST_TESTS];
        const uint32_t *orders[ORDERS];
        for (uint32_t i = 0; i <= trial; i++) {
            ordo_order_random(subject.tests, &rng, room[i]);
            orders[i] = room[i];
        }
        ordo_fitness fitness;
        assert_int_equal(ordo_fitness_open(&fitness, subject.matrix, true), ORDO_OK);
        uint64_t costs[ORDERS];
        ordo_fitness_costs(&fitness, orders, trial + 1, costs);
        for (uint32_t i = 0; i <= trial; i++)
            assert_int_equal(costs[i], naive_cost(&subject, orders[i]));
        ordo_fitness_close(&fitness);
        check_aplc(&subject, orders[0]);
        free_model(&subject);
    }
}

static void costs_equal_a_plain_pass(void **state)
{
    (void)state;
    on_each_kernel(check_costs);
}

/* Unit u is in about one test of every 1 + u / 40, so the columns run from full to short. */
static void common_columns_are_scored_like_the_rest(void **state)
{
    (void)state;
    enum { TESTS = 800, UNITS = 300 };
    ordo_rng rng;
    ordo_rng_seed(&rng, 8);
    ordo_builder builder = {0};
    for (uint32_t test = 0; test < TESTS; test++) {
        uint32_t row[UNITS];
        size_t count = 0;
        for (uint32_t unit = 0; unit < UNITS; unit++)
            if (ordo_rng_below(&rng, 1 + unit / 40) == 0)
                row[count++] = unit;
        ordo_builder_add_row(&builder, row, count);
    }
    ordo_matrix *matrix = NULL;
    assert_int_equal(ordo_builder_finish(&builder, UNITS, &matrix), ORDO_OK);
    ordo_fitness fitness;
    assert_int_equal(ordo_fitness_open(&fitness, matrix, true), ORDO_OK);
    assert_in_range(fitness.common.count, 65, UNITS - 100);

    static ordo_first_positions firsts[UNITS];
    uint32_t order[TESTS];
    const uint32_t *orders[] = {order};
    for (int trial = 0; trial < 20; trial++) {
        ordo_order_random(TESTS, &rng, order);
        uint64_t cost = 0;
        ordo_fitness_costs(&fitness, orders, 1, &cost);
        ordo_fitness_firsts(&fitness, orders, 1, firsts);
        for (uint32_t unit = 0; unit < UNITS; unit++) {
            uint32_t position = 1;
            while (!ordo_matrix_has(matrix, order[position - 1], unit))
                position++;
            assert_int_equal(firsts[fitness.prepared->reduction.column_of[unit]].of_order[0],
                             position);
            cost -= position;
        }
        assert_int_equal(cost, 0);
    }
    ordo_fitness_close(&fitness);
    ordo_matrix_free(matrix);
}

/* Each of the 720 orders of six items is expected 100 times. Pearson's statistic then has a mean
 * of 719 and a standard deviation of 38. */
static void the_quick_shuffle_is_uniform(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 7);
    static double seen[6 * 6 * 6 * 6 * 6];
    for (int draw = 0; draw < 72000; draw++) {
        uint32_t items[] = {0, 1, 2, 3, 4, 5};
        ordo_shuffle_quickly(&rng, items, 6);
        assert_permutation(items, 6);
        seen[(((items[0] * 6 + items[1]) * 6 + items[2]) * 6 + items[3]) * 6 + items[4]]++;
    }
    double squares = 0;
    for (size_t i = 0; i < sizeof seen / sizeof *seen; i++)
        squares += seen[i] * seen[i];
    assert_true(fabs(squares / 100 - 72000 - 719) < 4 * 38);
}

/* The sizes include both sides of the most tests that a lane can number. */
static void random_search_keeps_the_best_draw(void **state)
{
    (void)state;
    static const uint32_t sizes[] = {1, 2, 50, INT16_MAX, INT16_MAX + 1};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        ordo_rng rng;
        ordo_rng_seed(&rng, i);
        model subject = layered_model(&rng, sizes[i], 90);
        uint32_t *order = calloc(subject.tests, sizeof *order);
        ordo_rng replay = rng;
        uint64_t lowest = UINT64_MAX;
        for (int draw = 0; draw < 37; draw++) {
            ordo_order_identity(subject.tests, order);
            ordo_shuffle_quickly(&replay, order, subject.tests);
            uint64_t cost = naive_cost(&subject, order);
            lowest = cost < lowest ? cost : lowest;
        }
        ordo_budget budget = budget_of(37);
        assert_int_equal(search_at_random(subject.matrix, &budget, &rng, order), ORDO_OK);
        assert_int_equal(naive_cost(&subject, order), lowest);
        assert_int_equal(budget.spent, 37);
        free(order);
        free_model(&subject);
    }
}

static void swap_with_first(uint32_t *order, uint32_t rank)
{
    uint32_t first = order[0];
    order[0] = order[rank];
    order[rank] = first;
}

/* Scores every neighbour in full. Returns the evaluations made. */
static uint64_t naive_climb(const model *subject, uint64_t most, uint32_t *order)
{
    uint64_t evaluations = 1;
    for (uint32_t best = 1; best; swap_with_first(order, best)) {
        uint64_t lowest = naive_cost(subject, order);
        best = 0;
        for (uint32_t rank = 1; rank < subject->tests && evaluations < most;
             rank++, evaluations++) {
            swap_with_first(order, rank);
            uint64_t cost = naive_cost(subject, order);
            swap_with_first(order, rank);
            best = cost < lowest ? rank : best;
            lowest = cost < lowest ? cost : lowest;
        }
    }
    return evaluations;
}

static void check_climbs(void)
{
    ordo_rng rng;
    ordo_rng_seed(&rng, 2);
    for (uint32_t trial = 0; trial < 60; trial++) {
        model subject = some_model(&rng, trial);
        ordo_budget budget = budget_of(trial % 3 ? UINT64_MAX : 1 + trial);
        uint32_t expected[MOST_TESTS];
        uint32_t order[MOST_TESTS];
        ordo_rng replay = rng;
        ordo_order_random(subject.tests, &replay, expected);
        uint64_t evaluations = naive_climb(&subject, budget.evaluations, expected);
        assert_int_equal(ordo_search_hill_climbing(subject.matrix, &budget, &rng, order), ORDO_OK);
        assert_memory_equal(order, expected, subject.tests * sizeof *order);
        assert_int_equal(budget.spent, evaluations);
        free_model(&subject);
    }
}

static void hill_climbing_equals_the_naive_climb(void **state)
{
    (void)state;
    on_each_kernel(check_climbs);
}

static uint64_t evolve(const model *subject, ordo_genetic_settings settings, uint64_t evaluations)
{
    ordo_rng rng;
    ordo_rng_seed(&rng, 9);
    ordo_budget budget = budget_of(evaluations);
    uint32_t order[MOST_TESTS];
    assert_int_equal(search_by_breeding(subject->matrix, &settings, &budget, &rng, order), ORDO_OK);
    assert_permutation(order, subject->tests);
    assert_int_equal(budget.spent, subject->tests > 1 ? evaluations : 1);
    return naive_cost(subject, order);
}

/* A longer run repeats a shorter one and goes on, so it can only do better. */
static void evolution_never_loses_its_best(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 3);
    for (uint32_t trial = 0; trial < 40; trial++) {
        model subject = some_model(&rng, trial);
        ordo_genetic_settings settings = {trial / 2 % 2, 2 + trial % 7 * 7, 0.7, 0.3};
        uint64_t lowest = UINT64_MAX;
        for (uint64_t evaluations = 1; evaluations < 500; evaluations = 3 * evaluations + 1) {
            assert_true(ordo_kernel_use("portable"));
            uint64_t cost = evolve(&subject, settings, evaluations);
            assert_true(cost <= lowest);
            lowest = cost;
            for (size_t kernel = 1; ordo_kernel_available(kernel); kernel++) {
                assert_true(ordo_kernel_use(ordo_kernel_available(kernel)));
                assert_int_equal(evolve(&subject, settings, evaluations), cost);
            }
        }
        free_model(&subject);
    }
}

static void each_operator_improves_on_the_founders(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 4);
    model subject = layered_model(&rng, MOST_TESTS, 600);
    for (ordo_breeding breeding = 0; breeding <= ORDO_LI_BREEDING; breeding++) {
        uint64_t founders = evolve(&subject, (ordo_genetic_settings){breeding, 50, 0, 0}, 50);
        assert_int_equal(evolve(&subject, (ordo_genetic_settings){breeding, 50, 0, 0}, 2000),
                         founders);
        assert_true(evolve(&subject, (ordo_genetic_settings){breeding, 50, 1, 0}, 2000) < founders);
        assert_true(evolve(&subject, (ordo_genetic_settings){breeding, 50, 0, 1}, 2000) < founders);
    }
    free_model(&subject);
}

static ordo_status attempt_searches(const void *input)
{
    ordo_matrix coverage = *((const model *)input)->matrix;
    ordo_rng rng;
    ordo_rng_seed(&rng, 5);
    ordo_budget budget = budget_of(200);
    ordo_genetic_settings settings = {ORDO_KANONIZO_BREEDING, 10, 0.7, 0.2};
    uint32_t order[MOST_TESTS];
    double score = 0;
    ordo_status status = search_by_breeding(&coverage, &settings, &budget, &rng, order);
    if (status == ORDO_OK)
        status = search_at_random(&coverage, &budget, &rng, order);
    if (status == ORDO_OK)
        status = ordo_search_hill_climbing(&coverage, &budget, &rng, order);
    if (status == ORDO_OK)
        status = ordo_aplc(&coverage, order, &score);
    forget_preparation(&coverage);
    return status;
}

static void failure_and_interruption_leak_nothing(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 6);
    model subject = layered_model(&rng, MOST_TESTS, 300);
    fail_each_allocation(attempt_searches, &subject);

    ordo_budget budget = budget_of(1);
    ordo_genetic_settings settings = {ORDO_LI_BREEDING, 10, 0.7, 0.2};
    uint32_t order[MOST_TESTS];
    assert_int_equal(search_at_random(subject.matrix, &budget, &rng, order), ORDO_OK);
    budget = budget_of(UINT64_MAX);
    ordo_set_interrupted(true);
    assert_int_equal(search_at_random(subject.matrix, &budget, &rng, order), ORDO_INTERRUPTED);
    assert_int_equal(search_by_breeding(subject.matrix, &settings, &budget, &rng, order),
                     ORDO_INTERRUPTED);
    assert_int_equal(ordo_search_hill_climbing(subject.matrix, &budget, &rng, order),
                     ORDO_INTERRUPTED);
    ordo_set_interrupted(false);
    free_model(&subject);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_equal_a_plain_pass),
        cmocka_unit_test(common_columns_are_scored_like_the_rest),
        cmocka_unit_test(the_quick_shuffle_is_uniform),
        cmocka_unit_test(random_search_keeps_the_best_draw),
        cmocka_unit_test(hill_climbing_equals_the_naive_climb),
        cmocka_unit_test(evolution_never_loses_its_best),
        cmocka_unit_test(each_operator_improves_on_the_founders),
        cmocka_unit_test(failure_and_interruption_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
