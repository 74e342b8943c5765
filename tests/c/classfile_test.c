#include "support/model.h"

#include "classfile/analyse/coverage.h"
#include "classfile/analyse/finish.h"
#include "classfile/read/jar.h"
#include "engine/base/memory.h"

static ordo_status load_shop(java_program *program)
{
    char entry[JAVA_ENTRY_NAME_SIZE];
    ordo_status status = java_add_jar(program, JAVA_MAIN, "tests/fixtures/java/shop.jar", entry);
    if (status == ORDO_OK)
        status = java_add_jar(program, JAVA_TEST, "tests/fixtures/java/shop-tests.jar", entry);
    return status == ORDO_OK ? java_finish(program) : status;
}

static ordo_status analyse_shop(const void *input)
{
    (void)input;
    java_program *program = java_program_new();
    ordo_matrix *coverage = NULL;
    ordo_status status = program ? load_shop(program) : ORDO_NO_MEMORY;
    if (status == ORDO_OK)
        status = java_cover(program, JAVA_RTA, JAVA_BY_STATEMENT, &coverage);
    ordo_matrix_free(coverage);
    java_program_free(program);
    return status;
}

static void no_failed_allocation_leaks(void **state)
{
    (void)state;
    fail_each_allocation(analyse_shop, NULL);
}

static void a_program_outlives_an_interrupted_search(void **state)
{
    (void)state;
    java_program *program = java_program_new();
    ordo_matrix *coverage = NULL;
    assert_int_equal(load_shop(program), ORDO_OK);

    ordo_set_interrupted(true);
    assert_int_equal(java_cover(program, JAVA_CHA, JAVA_BY_METHOD, &coverage), ORDO_INTERRUPTED);
    assert_null(coverage);
    ordo_set_interrupted(false);

    assert_int_equal(java_cover(program, JAVA_CHA, JAVA_BY_METHOD, &coverage), ORDO_OK);
    assert_true(coverage->entries > 0);
    ordo_matrix_free(coverage);
    java_program_free(program);
    assert_int_equal(ordo_memory_live_blocks(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_failed_allocation_leaks),
        cmocka_unit_test(a_program_outlives_an_interrupted_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
