/* The generator, scaled weights, the total order and the scores, against their definitions. */
#include <float.h>
#include <math.h>

#include "support/model.h"

#include "engine/base/permutation.h"
#include "engine/order/total.h"
#include "engine/order/weights.h"
#include "engine/score/score.h"

enum { TRIALS = 200, MOST_TESTS = 40, MOST_UNITS = 200 };

static void the_generator_is_xoshiro(void **state)
{
    (void)state;
    /* Worked from the published recurrence: rotl(5 s1, 7) * 9, from the state 1, 2, 3, 4. */
    ordo_rng rng = {{1, 2, 3, 4}};
    assert_int_equal(ordo_rng_next(&rng), 11520);
    assert_int_equal(ordo_rng_next(&rng), 0);
    assert_int_equal(ordo_rng_next(&rng), 1509978240);
}

static void scaling_keeps_ratios_and_positive_weights(void **state)
{
    (void)state;
    const double cases[][3] = {
        {1, 3, 0}, {DBL_MAX, DBL_MAX, DBL_TRUE_MIN}, {DBL_TRUE_MIN, 0, DBL_TRUE_MIN}};
    for (int i = 0; i < 3; i++) {
        uint64_t scaled[3];
        ordo_weights_scale(cases[i], 3, scaled);
        assert_in_range(scaled[0] + scaled[1] + scaled[2], 1ULL << 59, (1ULL << 62) - 1);
        for (int unit = 0; unit < 3; unit++)
            assert_int_equal(scaled[unit] > 0, cases[i][unit] > 0);
        assert_true((double)scaled[1] / (double)scaled[0] == cases[i][1] / cases[i][0]);
    }
}

static double naive_total(const model *subject, const double *weights, uint32_t test)
{
    double total = 0;
    for (uint32_t unit = 0; unit < subject->units; unit++)
        total += model_has(subject, test, unit) ? weights[unit] : 0;
    return total;
}

static void check_total(const model *subject, ordo_rng *rng)
{
    double weights[MOST_UNITS] = {0};
    uint32_t ties[MOST_TESTS];
    uint32_t tie_rank[MOST_TESTS];
    uint32_t order[MOST_TESTS];
    for (uint32_t unit = 0; unit < subject->units; unit++)
        weights[unit] = (double)ordo_rng_below(rng, 4) / 4;
    ordo_order_random(subject->tests, rng, ties);
    for (uint32_t rank = 0; rank < subject->tests; rank++)
        tie_rank[ties[rank]] = rank;

    assert_int_equal(ordo_order_total(subject->matrix, weights, ties, order), ORDO_OK);
    assert_permutation(order, subject->tests);
    for (uint32_t rank = 1; rank < subject->tests; rank++) {
        double earlier = naive_total(subject, weights, order[rank - 1]);
        double later = naive_total(subject, weights, order[rank]);
        assert_true(earlier >= later);
        if (earlier == 0)
            assert_true(order[rank - 1] < order[rank]);
        else if (earlier == later)
            assert_true(tie_rank[order[rank - 1]] < tie_rank[order[rank]]);
    }
}

/* APFD is the area under the share of faults found, by the trapezoid rule. */
static double naive_area(const model *faults, const uint32_t *order)
{
    bool found[MOST_UNITS] = {false};
    double count = 0;
    double area = 0;
    for (uint32_t rank = 0; rank < faults->tests; rank++) {
        double before = count;
        for (uint32_t fault = 0; fault < faults->units; fault++) {
            count += !found[fault] && model_has(faults, order[rank], fault);
            found[fault] |= model_has(faults, order[rank], fault);
        }
        area += (before + count) / 2;
    }
    return area / count / faults->tests;
}

static void check_scores(const model *faults, ordo_rng *rng)
{
    uint32_t order[MOST_TESTS];
    uint32_t positions[MOST_UNITS];
    double costs[MOST_TESTS];
    for (int test = 0; test < MOST_TESTS; test++)
        costs[test] = 3;
    ordo_order_random(faults->tests, rng, order);
    ordo_detection detection = ordo_detect(faults->matrix, order, positions);
    double with_costs = 0;
    ordo_status status = ordo_apfdc(detection, order, costs, NULL, &with_costs);
    assert_int_equal(status, faults->matrix->entries ? ORDO_OK : ORDO_NO_SCORE);
    if (status == ORDO_OK) {
        assert_true(fabs(ordo_apfd(detection) - naive_area(faults, order)) < 1e-14);
        assert_true(fabs(with_costs - naive_area(faults, order)) < 1e-14);
    }
}

static void totals_and_scores_match_their_definitions(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 21);
    for (int trial = 0; trial < TRIALS; trial++) {
        model subject = random_model(&rng, MOST_TESTS, MOST_UNITS);
        check_total(&subject, &rng);
        check_scores(&subject, &rng);
        free_model(&subject);
    }
}

static ordo_status order_and_score(const void *input)
{
    double ones[MOST_UNITS];
    uint32_t order[MOST_TESTS];
    uint32_t positions[MOST_UNITS];
    for (int i = 0; i < MOST_UNITS; i++)
        ones[i] = 1;
    double score = 0;
    ordo_status status = ordo_order_total((ordo_matrix *)input, ones, NULL, order);
    if (status == ORDO_OK)
        status = ordo_apfdc(ordo_detect(input, order, positions), order, ones, NULL, &score);
    return status;
}

static void failed_allocations_leak_nothing(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 22);
    model subject = random_model(&rng, MOST_TESTS, MOST_UNITS);
    /* Once beforehand, since what a matrix prepares at first use stays with it. */
    assert_int_equal(order_and_score(subject.matrix), ORDO_OK);
    fail_each_allocation(order_and_score, subject.matrix);
    free_model(&subject);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_xoshiro),
        cmocka_unit_test(scaling_keeps_ratios_and_positive_weights),
        cmocka_unit_test(totals_and_scores_match_their_definitions),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
