/* A matrix times a vector, from either side. */
#include "engine/vector/products.h"

#include <math.h>

#include "bindings/support/types.h"
#include "bindings/vector/methods.h"

/* `owner` is what each item belongs to: "test" or "unit". */
static const ordo_lua_vector *check_factor(lua_State *L, int index, uint32_t count,
                                           const char *owner)
{
    const ordo_lua_vector *vector = ordo_check_vector(L, index);
    if (vector->numbers.count != count)
        ordo_fail(L,
                  "expected a value for each of the %I %ss, found %I (matrix * vector takes one "
                  "for each unit, and vector * matrix one for each test)",
                  (lua_Integer)count, owner, (lua_Integer)vector->numbers.count);
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(vector->numbers.values[i])) {
            lua_pushnumber(L, vector->numbers.values[i]);
            ordo_fail(L, "the value of %s %I is %s (a matrix multiplies only finite numbers)",
                      owner, (lua_Integer)i + 1, ordo_describe(L, -1));
        }
    }
    return vector;
}

static double *push_sums(lua_State *L, uint32_t count, const ordo_lua_vector *factor)
{
    ordo_item_kind kind = ordo_wider_kind(factor->kind, ORDO_INTEGERS);
    return ordo_push_result(L, 3, count, kind)->numbers.values;
}

int ordo_matrix_times_vector(lua_State *L)
{
    ordo_matrix *matrix = ordo_check_matrix(L, 1);
    const ordo_lua_vector *by_unit = check_factor(L, 2, matrix->units, "unit");
    double *by_test = push_sums(L, matrix->tests, by_unit);
    ordo_check_status(L, ordo_row_sums(matrix, by_unit->numbers.values, by_test));
    return 1;
}

int ordo_vector_times_matrix(lua_State *L)
{
    ordo_matrix *matrix = ordo_check_matrix(L, 2);
    const ordo_lua_vector *by_test = check_factor(L, 1, matrix->tests, "test");
    double *by_unit = push_sums(L, matrix->units, by_test);
    ordo_check_status(L, ordo_column_sums(matrix, by_test->numbers.values, by_unit));
    return 1;
}
