#include <stdlib.h>
#include <string.h>

#include "engine/base/permutation.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/builder.h"
#include "engine/matrix/reduce.h"
#include "support/greedy.h"

/* The sets as a grid of cells, with one more column that is empty. */
static bool *spell_out(const ordo_sets *sets)
{
    size_t width = (size_t)sets->universe + 1;
    bool *cells = calloc(sets->count * width + 1, sizeof *cells);
    uint32_t *ids = calloc(width + ORDO_BLOCK, sizeof *ids);
    for (uint32_t i = 0; i < sets->count; i++)
        for (uint32_t n = ordo_kernel_in_use()->list(ordo_sets_at(sets, i), ids); n-- > 0;)
            cells[i * width + ids[n]] = true;
    free(ids);
    return cells;
}

static void check_reduction(const model *subject, const ordo_reduction *reduction)
{
    size_t columns = reduction->columns.count;
    size_t height = (size_t)subject->tests + 1;
    bool *by_row = spell_out(&reduction->rows);
    bool *by_column = spell_out(&reduction->columns);
    uint64_t entries = 0;
    for (uint32_t test = 0; test < subject->tests; test++) {
        const bool *row = by_row + test * (columns + 1);
        for (uint32_t unit = 0; unit < subject->units; unit++)
            assert_true(row[reduction->column_of[unit]] == model_has(subject, test, unit));
        for (size_t column = 0; column < columns; column++) {
            assert_true(row[column] == by_column[column * height + test]);
            entries += row[column];
        }
    }
    assert_int_equal(reduction->entries, entries);
    for (size_t column = 0; column < columns; column++)
        for (size_t other = 0; other < column; other++)
            assert_true(memcmp(by_column + column * height, by_column + other * height, height) !=
                        0);
    free(by_row);
    free(by_column);
}

/* Three runs of two units a test, among very many: too sparse for strips. */
static model sparse_model(ordo_rng *rng)
{
    model subject = {500, 2000, calloc(500, 2000), NULL};
    for (size_t run = 0; run < (size_t)subject.tests * 3 / 2; run++)
        memset(subject.cells + ordo_rng_below(rng, 500 * 2000 / 2) * 2, true, 1 + run % 2);
    ordo_builder builder = {0};
    for (uint32_t test = 0; test < subject.tests; test++) {
        uint32_t ids[2000];
        size_t count = 0;
        for (uint32_t unit = 0; unit < subject.units; unit++)
            if (model_has(&subject, test, unit))
                ids[count++] = unit;
        ordo_builder_add_row(&builder, ids, count);
    }
    assert_int_equal(ordo_builder_finish(&builder, subject.units, &subject.matrix), ORDO_OK);
    return subject;
}

static ordo_sets sets_of(const ordo_matrix *matrix)
{
    ordo_sets sets = {.universe = matrix->units};
    uint32_t *scratch = calloc(matrix->units + 1, sizeof *scratch);
    for (uint32_t test = 0; test < matrix->tests; test++)
        assert_int_equal(
            ordo_sets_add_ids(&sets, ordo_matrix_row(matrix, test, scratch), matrix->counts[test]),
            ORDO_OK);
    free(scratch);
    return sets;
}

static void check_guess(const model *subject, ordo_rows rows, uint64_t hash_mask)
{
    ordo_reduction reduction = {0};
    assert_int_equal(ordo_reduce_with_hash_mask(rows, hash_mask, &reduction), ORDO_OK);
    assert_int_equal(ordo_reduction_list_columns(&reduction), ORDO_OK);
    check_reduction(subject, &reduction);
    ordo_reduction_free(&reduction);
}

static void check_guesses(void)
{
    ordo_rng rng;
    ordo_rng_seed(&rng, 1);
    for (uint32_t trial = 0; trial < 60; trial++) {
        model subject = trial < 4   ? sparse_model(&rng)
                        : trial % 3 ? layered_model(&rng, 2 * trial, 20 * trial)
                                    : random_model(&rng, 100, 1200);
        uint32_t *tests = calloc(subject.tests, sizeof *tests);
        ordo_order_identity(subject.tests, tests);
        ordo_set_threads(1 + trial % 4);
        uint64_t hash_mask = trial % 2 ? UINT64_MAX : 3;
        check_guess(&subject, ordo_rows_of_matrix(subject.matrix, tests, subject.tests), hash_mask);
        ordo_sets sets = sets_of(subject.matrix);
        check_guess(&subject, ordo_rows_of_sets(&sets, tests, subject.tests), hash_mask);
        ordo_sets_free(&sets);
        free(tests);
        free_model(&subject);
    }
}

static void exactly_the_equal_columns_merge_even_after_a_wrong_guess(void **state)
{
    (void)state;
    on_each_kernel(check_guesses);
}

static ordo_status attempt_reduction(const void *input)
{
    ordo_reduction reduction = {0};
    ordo_status status = ordo_reduce_with_hash_mask(*(const ordo_rows *)input, 3, &reduction);
    if (status == ORDO_OK)
        status = ordo_reduction_list_columns(&reduction);
    ordo_reduction_free(&reduction);
    return status;
}

static void a_failed_reduction_leaks_nothing(void **state)
{
    (void)state;
    ordo_rng rng;
    ordo_rng_seed(&rng, 2);
    model subjects[] = {sparse_model(&rng), random_model(&rng, 100, 600)};
    uint32_t tests[500];
    ordo_order_identity(500, tests);
    for (size_t i = 0; i < 2; i++) {
        ordo_rows rows = ordo_rows_of_matrix(subjects[i].matrix, tests, subjects[i].tests);
        fail_each_allocation(attempt_reduction, &rows);
        free_model(&subjects[i]);
    }
}

int main(void)
{
    ordo_set_entries_per_thread(1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exactly_the_equal_columns_merge_even_after_a_wrong_guess),
        cmocka_unit_test(a_failed_reduction_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
