/* What the Lua specs of vectors cannot reach: running out of memory. */
#include "engine/base/permutation.h"
#include "engine/vector/batches.h"
#include "engine/vector/cover.h"
#include "engine/vector/products.h"
#include "engine/vector/spacing.h"
#include "support/greedy.h"

enum { TESTS = 40, UNITS = 48, MANY_TIES = 5000 };

static _Alignas(ORDO_GROUP_BYTES) double zeros[MANY_TIES];

static ordo_status open_loops(ordo_matrix *matrix)
{
    ordo_cover cover;
    ordo_status status = ordo_cover_open(&cover, matrix, zeros);
    status = status ? status : ordo_cover_fade(&cover, zeros, (ordo_vector){zeros, 1});
    ordo_cover_close(&cover);

    ordo_spacing spacing = {0};
    status = status ? status : ordo_spacing_open(&spacing, matrix, ORDO_JACCARD_DISTANCE);
    ordo_spacing_close(&spacing);

    ordo_product product = {0};
    status = status ? status : ordo_product_open(&product, matrix, true);
    ordo_product_close(&product);
    return status;
}

static ordo_status score_batch(ordo_matrix *matrix)
{
    uint32_t order[TESTS];
    ordo_order_identity(matrix->tests, order);
    const uint32_t *orders[] = {order};
    ordo_order_scoring scoring = {orders, 1, zeros, zeros};
    double score = 0;
    ordo_fitness fitness;
    ordo_status status = ordo_fitness_open(&fitness, matrix, true);
    status = status ? status : ordo_score_orders(&fitness, matrix->units, &scoring, &score);
    ordo_fitness_close(&fitness);
    return status;
}

static ordo_status run_all(const void *given)
{
    ordo_matrix *matrix = ((const model *)given)->matrix;
    ordo_sort_key keys[] = {{zeros, true, NULL}, {zeros, true, NULL}};
    uint32_t place = 0;
    double fronts[TESTS];
    ordo_status status = open_loops(matrix);
    status = status ? status : score_batch(matrix);
    status = status ? status : ordo_best_place(keys, 2, MANY_TIES, &place);
    status = status ? status : ordo_find_fronts(keys, 2, TESTS, fronts);
    forget_preparation(matrix);
    return status;
}

static void failed_allocations_are_reported(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 5; seed++) {
        ordo_rng rng;
        ordo_rng_seed(&rng, seed);
        model cells = random_model(&rng, TESTS, UNITS);
        fail_each_allocation(run_all, &cells);
        free_model(&cells);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(failed_allocations_are_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
