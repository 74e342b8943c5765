/* The greedy techniques' loops against naive models, on synthetic matrices. */
#include "support/greedy.h"

#include <string.h>

#include "engine/base/permutation.h"
#include "engine/techniques/greedy.h"
#include "engine/techniques/pairs.h"
#include "engine/techniques/spanning.h"
#include "engine/vector/products.h"

enum { ROUNDS = 300, TESTS = 24, UNITS = 70 };

typedef struct {
    model cells;
    uint32_t ties[TESTS], groups[TESTS];
    double costs[TESTS], weights[UNITS], share[UNITS];
} problem;

/* Its numbers are small multiples of powers of two, so that the models' sums are exact. */
static problem random_problem(uint64_t seed)
{
    ordo_rng rng;
    ordo_rng_seed(&rng, seed);
    problem made = {.cells = random_model(&rng, TESTS, UNITS)};
    ordo_order_random(made.cells.tests, &rng, made.ties);
    for (int test = 0; test < TESTS; test++) {
        made.groups[test] = (uint32_t)ordo_rng_below(&rng, 3);
        made.costs[test] = (double)(1 + ordo_rng_below(&rng, 5));
    }
    for (int unit = 0; unit < UNITS; unit++) {
        made.weights[unit] = (double)ordo_rng_below(&rng, 4);
        made.share[unit] = ordo_rng_below(&rng, 2) ? 1 : 0.5;
    }
    return made;
}

/* The best waiting test of the lowest group. */
static uint32_t naive_best(const problem *input, const bool *placed, const double *residual,
                           double *best_rate)
{
    uint32_t best = TESTS;
    for (uint32_t rank = 0; rank < input->cells.tests; rank++) {
        uint32_t test = input->ties[rank];
        double rate = 0;
        for (uint32_t unit = 0; unit < input->cells.units; unit++)
            rate += model_has(&input->cells, test, unit) * residual[unit] * input->share[unit];
        rate /= input->costs[test];
        if (!placed[test] && (best == TESTS || input->groups[test] < input->groups[best] ||
                              (input->groups[test] == input->groups[best] && rate > *best_rate))) {
            best = test;
            *best_rate = rate;
        }
    }
    return best;
}

static void check_greedy(const problem *input, const ordo_greedy *options, const uint32_t *order)
{
    bool placed[TESTS] = {false};
    double residual[UNITS];
    for (uint32_t at = 0; at < input->cells.tests; at++) {
        if (at == 0 || input->groups[order[at]] != input->groups[order[at - 1]])
            memcpy(residual, input->weights, sizeof residual);
        double rate = 0;
        uint32_t best = naive_best(input, placed, residual, &rate);
        if (rate == 0 && options->reset) {
            memcpy(residual, input->weights, sizeof residual);
            best = naive_best(input, placed, residual, &rate);
        }
        assert_int_equal(order[at], best);
        placed[order[at]] = true;
        for (uint32_t unit = 0; unit < input->cells.units; unit++) {
            double from = options->discount.subtracts ? input->weights[unit]
                                                      : residual[unit] * options->discount.decay;
            residual[unit] -= model_has(&input->cells, best, unit) * from * input->share[unit];
            residual[unit] = residual[unit] > 0 ? residual[unit] : 0;
        }
    }
}

static void greedy_follows_the_model(void **state)
{
    (void)state;
    const ordo_discount wears[] = {{.decay = 0}, {.decay = 0.5}, {.decay = 1}, {.subtracts = true}};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        problem input = random_problem(seed);
        ordo_shares shares = ordo_whole_shares(input.cells.matrix);
        shares.share = input.share;
        ordo_greedy options = {input.weights, input.costs,     input.groups,
                               input.ties,    wears[seed % 4], seed / 4 % 2};
        uint32_t order[TESTS];
        assert_int_equal(ordo_order_greedy(&shares, &options, order), ORDO_OK);
        assert_permutation(order, input.cells.tests);
        check_greedy(&input, &options, order);
        free_model(&input.cells);
    }
}

static uint32_t joint_gain(const model *cells, const bool *covered, uint32_t one, uint32_t other)
{
    uint32_t gain = 0;
    for (uint32_t unit = 0; unit < cells->units; unit++)
        gain += !covered[unit] && (model_has(cells, one, unit) || model_has(cells, other, unit));
    return gain;
}

static uint32_t best_joint_gain(const model *cells, const bool *covered, const uint32_t *waiting,
                                uint32_t count)
{
    uint32_t best = 0;
    for (uint32_t i = 0; i < count * count; i++) {
        uint32_t gain = joint_gain(cells, covered, waiting[i / count], waiting[i % count]);
        best = gain > best ? gain : best;
    }
    return best;
}

static void check_pairs(const model *cells, const uint32_t *order)
{
    bool covered[UNITS] = {false};
    for (uint32_t at = 0; at < cells->tests;) {
        if (best_joint_gain(cells, covered, order + at, cells->tests - at) == 0)
            memset(covered, 0, sizeof covered);
        uint32_t best = best_joint_gain(cells, covered, order + at, cells->tests - at);
        uint32_t first = order[at++];
        uint32_t second = joint_gain(cells, covered, first, first) < best ? order[at++] : first;
        assert_int_equal(joint_gain(cells, covered, first, second), best);
        for (uint32_t unit = 0; unit < cells->units; unit++)
            covered[unit] |= model_has(cells, first, unit) || model_has(cells, second, unit);
    }
}

static void every_pair_is_a_best_one(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        problem input = random_problem(seed);
        uint32_t order[TESTS];
        assert_int_equal(ordo_order_pairs(input.cells.matrix, input.ties, order), ORDO_OK);
        assert_permutation(order, input.cells.tests);
        check_pairs(&input.cells, order);
        free_model(&input.cells);
    }
}

static bool implies(const model *cells, uint32_t unit, uint32_t other)
{
    bool covered = false;
    for (uint32_t test = 0; test < cells->tests; test++) {
        if (model_has(cells, test, unit) && !model_has(cells, test, other))
            return false;
        covered |= model_has(cells, test, unit);
    }
    return covered;
}

static void spanning_set_is_the_units_that_none_implies(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        problem input = random_problem(seed);
        const model *cells = &input.cells;
        assert_int_equal(ordo_spanning_weights(cells->matrix, input.weights), ORDO_OK);
        for (uint32_t unit = 0; unit < cells->units; unit++) {
            bool spans = implies(cells, unit, unit);
            for (uint32_t other = 0; other < cells->units; other++)
                if (implies(cells, other, unit) && (other < unit || !implies(cells, unit, other)))
                    spans = false;
            assert_true(input.weights[unit] == spans);
        }
        free_model(&input.cells);
    }
}

static void row_maxima_follow_the_model(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        problem input = random_problem(seed);
        double maxima[TESTS];
        assert_int_equal(ordo_row_maxima(input.cells.matrix, input.weights, maxima), ORDO_OK);
        for (uint32_t test = 0; test < input.cells.tests; test++) {
            double largest = 0;
            for (uint32_t unit = 0; unit < input.cells.units; unit++) {
                double value = model_has(&input.cells, test, unit) * input.weights[unit];
                largest = value > largest ? value : largest;
            }
            assert_true(maxima[test] == largest);
        }
        free_model(&input.cells);
    }
}

static ordo_status run_all(const void *given)
{
    const problem *input = given;
    ordo_matrix *matrix = input->cells.matrix;
    ordo_shares shares = ordo_whole_shares(matrix);
    uint32_t order[TESTS];
    double values[UNITS];
    ordo_status status = ordo_order_greedy(&shares, &(ordo_greedy){.groups = input->groups}, order);
    status = status ? status : ordo_order_pairs(matrix, NULL, order);
    status = status ? status : ordo_spanning_weights(matrix, values);
    status = status ? status : ordo_row_maxima(matrix, input->weights, values);
    forget_preparation(matrix);
    return status;
}

static void failed_allocations_are_reported(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 5; seed++) {
        problem input = random_problem(seed);
        fail_each_allocation(run_all, &input);
        free_model(&input.cells);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(greedy_follows_the_model),
        cmocka_unit_test(every_pair_is_a_best_one),
        cmocka_unit_test(spanning_set_is_the_units_that_none_implies),
        cmocka_unit_test(row_maxima_follow_the_model),
        cmocka_unit_test(failed_allocations_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
