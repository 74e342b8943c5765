#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/permutation.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/builder.h"
#include "engine/matrix/prepare.h"
#include "engine/order/additional.h"
#include "engine/order/lazy_rounds.h"
#include "support/greedy.h"

typedef enum { EQUAL, WHOLE, QTEP, ARBITRARY, FAR_APART, WEIGHT_KINDS } weight_kind;

static double random_weight(ordo_rng *rng, weight_kind kind)
{
    static const double qtep[] = {1, 1, 17.7, 14.1, 30.8};
    switch (kind) {
    case WHOLE:
        return (double)ordo_rng_below(rng, 3);
    case QTEP:
        return qtep[ordo_rng_below(rng, 5)];
    case FAR_APART:
        return ldexp((double)ordo_rng_below(rng, 2), (int)ordo_rng_below(rng, 200) - 100);
    default:
        return ordo_rng_float(rng);
    }
}

/* Each kernel prepares the matrix for itself, then uses it again as prepared. */
static void assert_order_on_each_kernel(ordo_matrix *matrix, const double *weights,
                                        const uint32_t *tie_order, bool reset,
                                        const uint32_t *expected)
{
    uint32_t *order = calloc(matrix->tests, sizeof *order);
    for (size_t kernel = 0; ordo_kernel_available(kernel); kernel++) {
        assert_true(ordo_kernel_use(ordo_kernel_available(kernel)));
        for (int call = 0; call < 2; call++) {
            memset(order, 0xff, matrix->tests * sizeof *order);
            assert_int_equal(ordo_order_additional(matrix, weights, tie_order, reset, order),
                             ORDO_OK);
            assert_memory_equal(order, expected, matrix->tests * sizeof *order);
        }
        forget_preparation(matrix);
    }
    free(order);
}

static void check_against_rescan(ordo_rng *rng, model subject, weight_kind kind, bool reset)
{
    double *weights = kind == EQUAL ? NULL : calloc(subject.units, sizeof *weights);
    for (uint32_t unit = 0; weights && unit < subject.units; unit++)
        weights[unit] = random_weight(rng, kind);
    uint32_t *tie_order = ordo_rng_below(rng, 2) ? calloc(subject.tests, sizeof *tie_order) : NULL;
    if (tie_order)
        ordo_order_random(subject.tests, rng, tie_order);
    uint32_t *expected = calloc(subject.tests, sizeof *expected);

    naive_additional(&subject, weights, tie_order, reset, expected);
    assert_order_on_each_kernel(subject.matrix, weights, tie_order, reset, expected);
    free(weights);
    free(tie_order);
    free(expected);
    free_model(&subject);
}

static void small_matrices_equal_the_rescan(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 1);
    for (uint32_t trial = 0; trial < 600; trial++) {
        model subject = trial % 2 ? random_model(&rng, 70, 150)
                                  : layered_model(&rng, 1 + trial / 4, 1 + trial % 140);
        check_against_rescan(&rng, subject, trial % WEIGHT_KINDS, trial % 7 != 0);
    }
}

/* Enough rows for tournament trees on every kernel, and enough resets to be reduced again. */
static void long_suites_equal_the_rescan(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 2);
    check_against_rescan(&rng, layered_model(&rng, 3600, 60), EQUAL, true);
    for (weight_kind kind = 0; kind < WEIGHT_KINDS; kind++)
        check_against_rescan(&rng, layered_model(&rng, 900, 90), kind, true);
}

/* Up to six of 6,000 units for each test. A third of the tests share two units instead, among them
 * so many equal ones that the last rounds are short. */
static ordo_matrix *sparse_matrix(ordo_rng *rng)
{
    ordo_builder builder = {0};
    for (uint32_t test = 0; test < 6000; test++) {
        uint32_t ids[6] = {0, test % 900};
        size_t count = test % 3 ? ordo_rng_below(rng, 7) : 2;
        for (size_t i = 0; test % 3 && i < count; i++)
            ids[i] = (uint32_t)ordo_rng_below(rng, 6000);
        ordo_builder_add_row(&builder, ids, count);
    }
    ordo_matrix *matrix = NULL;
    assert_int_equal(ordo_builder_finish(&builder, 6000, &matrix), ORDO_OK);
    return matrix;
}

/* The other tests check the eager rounds, which this matrix gets at the usual threshold. */
static void lazy_rounds_equal_eager_ones_on_any_threads(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 5);
    static double weights[6000];
    static uint32_t tie_order[6000];
    static uint32_t expected[6000];
    for (unsigned trial = 0; trial < 2 * WEIGHT_KINDS; trial++) {
        ordo_matrix *matrix = sparse_matrix(&rng);
        for (uint32_t unit = 0; unit < matrix->units; unit++)
            weights[unit] = random_weight(&rng, trial % WEIGHT_KINDS);
        ordo_order_random(matrix->tests, &rng, tie_order);
        const double *given = trial % WEIGHT_KINDS == EQUAL ? NULL : weights;
        const uint32_t *ties = trial % 2 ? tie_order : NULL;
        bool reset = trial % 4 != 3;
        assert_int_equal(ordo_order_additional(matrix, given, ties, reset, expected), ORDO_OK);

        ordo_set_entries_per_thread(1);
        ordo_set_threads(1 + trial % 3);
        assert_true(ordo_suits_lazy_rounds(&((ordo_prepared *)matrix->prepared)->reduction));
        assert_order_on_each_kernel(matrix, given, ties, reset, expected);
        ordo_set_entries_per_thread(ORDO_ENTRIES_PER_THREAD);
        ordo_matrix_free(matrix);
    }
}

/* Rows and units more than 2^20 apart need bridging chunks. Test i covers unit i, and the last
 * covers the first unit too, so the last goes first and the first must wait for the reset. */
static void distant_ids_stay_exact(void **state)
{
    (void)state;
    enum { TESTS = 1100000 };
    ordo_builder builder = {0};
    for (uint32_t test = 0; test < TESTS; test++)
        ordo_builder_add_row(&builder, (uint32_t[]){test, 0}, test == TESTS - 1 ? 2 : 1);
    ordo_matrix *matrix = NULL;
    assert_int_equal(ordo_builder_finish(&builder, TESTS, &matrix), ORDO_OK);
    uint32_t *order = calloc(TESTS, sizeof *order);
    assert_int_equal(ordo_order_additional(matrix, NULL, NULL, true, order), ORDO_OK);
    assert_int_equal(order[0], TESTS - 1);
    assert_int_equal(order[TESTS - 1], 0);
    for (uint32_t rank = 1; rank < TESTS - 1; rank++)
        assert_int_equal(order[rank], rank);
    free(order);
    ordo_matrix_free(matrix);
}

static void a_matrix_may_be_empty(void **state)
{
    (void)state;
    for (uint32_t tests = 0; tests < 3; tests++) {
        ordo_builder builder = {0};
        for (uint32_t test = 0; test < tests; test++)
            ordo_builder_add_row(&builder, NULL, 0);
        ordo_matrix *matrix = NULL;
        assert_int_equal(ordo_builder_finish(&builder, 0, &matrix), ORDO_OK);
        uint32_t order[2] = {9, 9};
        assert_int_equal(ordo_order_additional(matrix, NULL, NULL, true, order), ORDO_OK);
        assert_permutation(order, tests);
        ordo_matrix_free(matrix);
    }
}

enum { ATTEMPT_TESTS = 900, ATTEMPT_UNITS = 60 };

static ordo_status attempt_order(const void *input)
{
    ordo_matrix unprepared = *((const model *)input)->matrix;
    double weights[ATTEMPT_UNITS];
    for (int unit = 0; unit < ATTEMPT_UNITS; unit++)
        weights[unit] = 0.1 * unit;
    uint32_t order[ATTEMPT_TESTS];
    ordo_status status = ordo_order_additional(&unprepared, weights, NULL, true, order);
    forget_preparation(&unprepared);
    return status;
}

static void failure_and_interruption_leak_nothing(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 3);
    model subject = layered_model(&rng, ATTEMPT_TESTS, ATTEMPT_UNITS);
    fail_each_allocation(attempt_order, &subject);

    uint32_t order[ATTEMPT_TESTS];
    for (int call = 0; call < 2; call++) {
        ordo_set_interrupted(true);
        assert_int_equal(ordo_order_additional(subject.matrix, NULL, NULL, true, order),
                         ORDO_INTERRUPTED);
        ordo_set_interrupted(false);
        assert_int_equal(ordo_order_additional(subject.matrix, NULL, NULL, true, order), ORDO_OK);
    }
    free_model(&subject);
}

static void only_a_known_kernel_can_be_forced(void **state)
{
    (void)state;
    assert_true(ordo_kernel_use("portable"));
    assert_false(ordo_kernel_use("sse9"));
    assert_string_equal(ordo_kernel_name(), "portable");
    assert_null(ordo_kernel_available(3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_matrices_equal_the_rescan),
        cmocka_unit_test(long_suites_equal_the_rescan),
        cmocka_unit_test(lazy_rounds_equal_eager_ones_on_any_threads),
        cmocka_unit_test(distant_ids_stay_exact),
        cmocka_unit_test(a_matrix_may_be_empty),
        cmocka_unit_test(failure_and_interruption_leak_nothing),
        cmocka_unit_test(only_a_known_kernel_can_be_forced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
