/* Paths, distances, clusters, adaptive random and FAST against naive models, on synthetic data. */
#include "support/greedy.h"

#include <math.h>

#include "engine/base/permutation.h"
#include "engine/techniques/clusters.h"
#include "engine/techniques/distances.h"
#include "engine/techniques/fast.h"
#include "engine/techniques/paths.h"

enum { ROUNDS = 200, TESTS = 24, UNITS = 70, WHOLES = 7 };

typedef struct {
    ordo_rng rng;
    model cells;
    uint32_t labels[UNITS], whole_of[UNITS];
    double share[UNITS];
} problem;

static problem random_problem(uint64_t seed)
{
    problem made;
    ordo_rng_seed(&made.rng, seed);
    made.cells = random_model(&made.rng, TESTS, UNITS);
    for (uint32_t unit = 0; unit < UNITS; unit++) {
        made.labels[unit] = unit;
        made.whole_of[unit] = (uint32_t)ordo_rng_below(&made.rng, WHOLES);
        made.share[unit] = 0.1 + 0.9 * ordo_rng_float(&made.rng);
    }
    return made;
}

static ordo_shares shares_of(const problem *input, ordo_metric metric)
{
    ordo_shares shares = ordo_whole_shares(input->cells.matrix);
    shares.share = metric == ORDO_EUCLIDEAN ? input->share : NULL;
    return shares;
}

static double naive_distance(const problem *input, ordo_metric metric, uint32_t one, uint32_t other)
{
    double apart = 0;
    for (uint32_t unit = 0; unit < input->cells.units; unit++) {
        int holders = model_has(&input->cells, one, unit) + model_has(&input->cells, other, unit);
        double step = metric == ORDO_EUCLIDEAN ? input->share[unit] : 1;
        apart += (holders == 1) * step * step;
    }
    return metric == ORDO_EUCLIDEAN ? sqrt(apart) : apart;
}

static void distances_follow_the_model(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        problem input = random_problem(seed);
        ordo_metric metric = seed % 2;
        ordo_shares shares = shares_of(&input, metric);
        ordo_distances found;
        assert_int_equal(ordo_distances_measure(&shares, metric, &found), ORDO_OK);
        for (uint32_t i = 0, tests = found.tests; i < tests * tests; i++) {
            uint32_t one = found.point_of[i / tests];
            uint32_t other = found.point_of[i % tests];
            double distance = one == other ? 0 : *ordo_distance(&found, one, other);
            assert_true(fabs(distance - naive_distance(&input, metric, i / tests, i % tests)) <
                        1e-4);
        }
        ordo_distances_free(&found);
        free_model(&input.cells);
    }
}

static double linkage(const problem *input, const uint32_t *label, uint32_t one, uint32_t other)
{
    double sum = 0;
    double pairs = 0;
    for (uint32_t i = 0, tests = input->cells.tests; i < tests * tests; i++) {
        if (label[i / tests] == one && label[i % tests] == other) {
            sum += naive_distance(input, ORDO_EUCLIDEAN, i / tests, i % tests);
            pairs++;
        }
    }
    return pairs > 0 && one != other ? sum / pairs : INFINITY;
}

/* Merges the closest two clusters if there are too many, or if they are copies of each other. */
static bool merge_closest(const problem *input, uint32_t *label, bool too_many)
{
    uint32_t tests = input->cells.tests;
    uint32_t kept = 0;
    uint32_t gone = 0;
    double least = INFINITY;
    for (uint32_t one = 0; one < tests; one++) {
        for (uint32_t other = 0; other < one; other++) {
            double distance = linkage(input, label, one, other);
            if (distance < least) {
                least = distance;
                kept = one;
                gone = other;
            }
        }
    }
    for (uint32_t test = 0; (too_many || least == 0) && test < tests; test++)
        label[test] = label[test] == gone ? kept : label[test];
    return too_many || least == 0;
}

static void clusters_are_those_of_merging_the_closest(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS / 4; seed++) {
        problem input = random_problem(seed);
        uint32_t tests = input.cells.tests;
        uint32_t wanted = 1 + seed % 8;
        uint32_t found[TESTS];
        uint32_t label[TESTS];
        ordo_shares shares = shares_of(&input, ORDO_EUCLIDEAN);
        assert_int_equal(ordo_cluster(&shares, wanted, found), ORDO_OK);
        uint32_t without_table[TESTS];
        size_t cache_bytes = seed % TESTS * tests * sizeof(double);
        assert_int_equal(ordo_cluster_with_cache(&shares, wanted, cache_bytes, without_table),
                         ORDO_OK);
        assert_memory_equal(found, without_table, tests * sizeof *found);
        ordo_order_identity(tests, label);
        for (uint32_t count = tests; merge_closest(&input, label, count > wanted);)
            count--;
        for (uint32_t one = 0; one < tests; one++)
            for (uint32_t other = 0; other < one; other++)
                assert_int_equal(found[one] == found[other], label[one] == label[other]);
        free_model(&input.cells);
    }
}

/* The expected values come from the xxHash library. */
static void fast_hashes_are_xxh64(void **state)
{
    (void)state;
    assert_true(ordo_fast_hash(0, 0) == 0xBDC0FE7052AA782B);
    assert_true(ordo_fast_hash(123, 2) == 0x3FC1BF3DCD50F6AB);
    assert_true(ordo_fast_hash(1251, 0) == 0x37792DA3A7169E79);
    assert_true(ordo_fast_hash(1234567, 9) == 0x9E9AE1E39183779C);
    assert_true(ordo_fast_hash(12345678, 4) == 0x441EC906342C26D6);
}

/* Whether the test has the least hash of the placed tests as its own, under some function. */
static bool resembles(const model *cells, uint32_t test, const uint32_t *placed, uint32_t count)
{
    for (uint32_t index = 0; index < ORDO_FAST_HASHES; index++) {
        uint64_t own = UINT64_MAX;
        uint64_t theirs = UINT64_MAX;
        for (uint32_t unit = 0; unit < cells->units; unit++) {
            uint64_t hash = ordo_fast_hash(unit, index);
            own = model_has(cells, test, unit) && hash < own ? hash : own;
            for (uint32_t at = 0; at < count; at++)
                theirs = model_has(cells, placed[at], unit) && hash < theirs ? hash : theirs;
        }
        if (own == theirs || own == UINT64_MAX)
            return true;
    }
    return false;
}

static void check_fast_one(const model *cells, const uint32_t *order)
{
    for (uint32_t at = 1, reset = 0; at < cells->tests; at++) {
        if (!resembles(cells, order[at], order + reset, at - reset))
            continue;
        for (uint32_t later = at; later < cells->tests; later++)
            assert_true(resembles(cells, order[later], order + reset, at - reset));
        reset = at;
    }
}

static void fast_takes_a_dissimilar_test_while_there_is_one(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        problem input = random_problem(seed);
        uint32_t order[TESTS];
        ordo_fast options = {.variant = seed % 5, .labels = input.labels};
        assert_int_equal(ordo_order_fast(input.cells.matrix, options, &input.rng, order), ORDO_OK);
        assert_permutation(order, input.cells.tests);
        if (options.variant <= ORDO_FAST_ONE)
            check_fast_one(&input.cells, order);
        free_model(&input.cells);
    }
}

static uint32_t parts_in_common(const problem *input, uint32_t whole, uint32_t one, uint32_t other)
{
    uint32_t count = 0;
    for (uint32_t unit = 0; unit < input->cells.units; unit++)
        count += input->whole_of[unit] == whole && model_has(&input->cells, one, unit) &&
                 model_has(&input->cells, other, unit);
    return count;
}

static void check_path(const problem *input, const ordo_paths *found, uint32_t column)
{
    ordo_path path = found->paths[column];
    uint32_t first = 0;
    while (!ordo_matrix_has(found->matrix, first, column))
        first++;
    for (uint32_t test = 0; test < input->cells.tests; test++)
        assert_int_equal(ordo_matrix_has(found->matrix, test, column),
                         parts_in_common(input, path.whole, test, test) == path.parts &&
                             parts_in_common(input, path.whole, first, test) == path.parts);
}

static void tests_share_a_path_when_they_cover_the_same_parts(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        problem input = random_problem(seed);
        ordo_paths found;
        assert_int_equal(ordo_paths_find(input.cells.matrix, input.whole_of, WHOLES, &found), 0);
        uint64_t parts = 0;
        for (uint32_t column = 0; column < found.matrix->units; column++) {
            check_path(&input, &found, column);
            for (uint32_t test = 0; test < input.cells.tests; test++)
                parts +=
                    ordo_matrix_has(found.matrix, test, column) ? found.paths[column].parts : 0;
        }
        assert_int_equal(parts, input.cells.matrix->entries);
        ordo_paths_free(&found);
        free_model(&input.cells);
    }
}

static ordo_status run_all(const void *given)
{
    const problem *input = given;
    ordo_matrix *matrix = input->cells.matrix;
    ordo_shares shares = shares_of(input, ORDO_EUCLIDEAN);
    ordo_rng rng = input->rng;
    uint32_t order[TESTS];
    ordo_paths paths;
    ordo_status status = ordo_paths_find(matrix, input->whole_of, WHOLES, &paths);
    ordo_paths_free(&paths);
    status = status ? status : ordo_cluster(&shares, 3, order);
    status = status ? status : ordo_cluster_with_cache(&shares, 3, 0, order);
    ordo_fast fast = {.labels = input->labels};
    status = status ? status : ordo_order_fast(matrix, fast, &rng, order);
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
        cmocka_unit_test(distances_follow_the_model),
        cmocka_unit_test(clusters_are_those_of_merging_the_closest),
        cmocka_unit_test(fast_hashes_are_xxh64),
        cmocka_unit_test(fast_takes_a_dissimilar_test_while_there_is_one),
        cmocka_unit_test(tests_share_a_path_when_they_cover_the_same_parts),
        cmocka_unit_test(failed_allocations_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
