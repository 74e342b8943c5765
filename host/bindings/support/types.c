#include "bindings/support/types.h"

#include <math.h>
#include <string.h>

#include "engine/order/weights.h"

void *ordo_push_object(lua_State *L, const char *type, const char *module, size_t size,
                       int user_values)
{
    void *object = memset(lua_newuserdatauv(L, size, user_values), 0, size);
    ordo_set_type(L, type, module);
    return object;
}

ordo_matrix *ordo_check_matrix(lua_State *L, int index)
{
    ordo_matrix **owner = luaL_testudata(L, index, ORDO_MATRIX);
    if (!owner)
        ordo_fail(L, "expected a matrix, found %s", ordo_describe(L, index));
    if (!*owner)
        ordo_fail(L, "the matrix has been freed");
    return *owner;
}

ordo_matrix **ordo_push_matrix(lua_State *L)
{
    return ordo_push_object(L, ORDO_MATRIX, "ordo.data.matrix", sizeof(ordo_matrix *),
                            ORDO_TRANSPOSE);
}

void ordo_adopt_matrix(lua_State *L, ordo_status status)
{
    ordo_check_status(L, status);
    ordo_charge_collector(L, ordo_matrix_bytes(ordo_check_matrix(L, -1)));
}

static void compare_names(lua_State *L, int names, int other_names, uint32_t tests)
{
    for (lua_Integer test = 1; test <= tests; test++) {
        lua_rawgeti(L, names, test);
        lua_rawgeti(L, other_names, test);
        if (!lua_rawequal(L, -1, -2))
            ordo_fail(L,
                      "these are different suites: test %I is '%s' in one and '%s' in the other "
                      "(matrix:align(names) joins by name)",
                      test, lua_tostring(L, -2), lua_tostring(L, -1));
        lua_pop(L, 2);
    }
}

void ordo_check_same_suite(lua_State *L, int index, int matrix_index)
{
    index = lua_absindex(L, index);
    matrix_index = lua_absindex(L, matrix_index);
    uint32_t expected = ordo_check_matrix(L, matrix_index)->tests;
    size_t found = luaL_testudata(L, index, ORDO_ORDER) ? ordo_order_length(L, index)
                                                        : ordo_check_matrix(L, index)->tests;
    if (found != expected)
        ordo_fail(L,
                  "these are different suites: one has %I tests and the other %I "
                  "(matrix:align(names) joins by name)",
                  (lua_Integer)found, (lua_Integer)expected);

    lua_getiuservalue(L, index, ORDO_TEST_NAMES);
    lua_getiuservalue(L, matrix_index, ORDO_TEST_NAMES);
    if (lua_istable(L, -1) && lua_istable(L, -2) && !lua_rawequal(L, -1, -2))
        compare_names(L, lua_absindex(L, -2), lua_absindex(L, -1), expected);
    lua_pop(L, 2);
}

uint32_t *ordo_push_order(lua_State *L, int matrix_index)
{
    matrix_index = lua_absindex(L, matrix_index);
    size_t bytes = ordo_check_matrix(L, matrix_index)->tests * sizeof(uint32_t);
    uint32_t *order = ordo_push_object(L, ORDO_ORDER, "ordo.data.order", bytes, ORDO_POSITIONS);
    lua_getiuservalue(L, matrix_index, ORDO_TEST_NAMES);
    lua_setiuservalue(L, -2, ORDO_TEST_NAMES);
    return order;
}

static void replace_list_by_order(lua_State *L, int index, int matrix_index)
{
    uint32_t tests = ordo_check_matrix(L, matrix_index)->tests;
    size_t count = 0;
    const uint32_t *listed = ordo_check_indices(L, index, tests, "the order", &count);
    uint32_t *order = ordo_push_order(L, matrix_index);

    /* Until it is filled, the order notes at which position each test was seen. */
    for (size_t rank = 0; rank < count; rank++) {
        if (order[listed[rank]])
            ordo_fail(L, "the order is no permutation: test %I stands at positions %I and %I",
                      (lua_Integer)listed[rank] + 1, (lua_Integer)order[listed[rank]],
                      (lua_Integer)rank + 1);
        order[listed[rank]] = (uint32_t)rank + 1;
    }
    for (uint32_t test = 0; test < tests; test++)
        if (!order[test])
            ordo_fail(L, "the order is no permutation: it has %I of the %I tests and lacks test %I",
                      (lua_Integer)count, (lua_Integer)tests, (lua_Integer)test + 1);

    memcpy(order, listed, count * sizeof *order);
    lua_replace(L, index);
    lua_pop(L, 1);
}

const uint32_t *ordo_check_order(lua_State *L, int index, int matrix_index)
{
    index = lua_absindex(L, index);
    if (lua_istable(L, index) || ordo_test_vector(L, index))
        replace_list_by_order(L, index, lua_absindex(L, matrix_index));
    else if (!luaL_testudata(L, index, ORDO_ORDER))
        ordo_fail(L, "expected an order or a list of test numbers, found %s",
                  ordo_describe(L, index));
    ordo_check_same_suite(L, index, matrix_index);
    return lua_touserdata(L, index);
}

const uint32_t *ordo_optional_order(lua_State *L, int index, int matrix_index)
{
    return lua_isnoneornil(L, index) ? NULL : ordo_check_order(L, index, matrix_index);
}

const ordo_lua_vector *ordo_push_positions(lua_State *L, int index)
{
    index = lua_absindex(L, index);
    if (lua_getiuservalue(L, index, ORDO_POSITIONS) == LUA_TNIL) {
        lua_pop(L, 1);
        const uint32_t *order = lua_touserdata(L, index);
        ordo_vector positions =
            ordo_push_vector(L, ordo_order_length(L, index), ORDO_INTEGERS)->numbers;
        for (uint32_t rank = 0; rank < positions.count; rank++)
            positions.values[order[rank]] = rank + 1;
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, index, ORDO_POSITIONS);
    }
    return ordo_check_vector(L, -1);
}

/* Anything but a number becomes NaN, which the caller then refuses. */
static void push_numbers_of_list(lua_State *L, int list)
{
    ordo_vector numbers = ordo_push_vector(L, lua_rawlen(L, list), ORDO_FLOATS)->numbers;
    for (uint32_t i = 0; i < numbers.count; i++) {
        bool is_number = lua_rawgeti(L, list, (lua_Integer)i + 1) == LUA_TNUMBER;
        numbers.values[i] = is_number ? lua_tonumber(L, -1) : NAN;
        lua_pop(L, 1);
    }
}

const double *ordo_check_numbers(lua_State *L, int index, size_t count, const char *noun,
                                 const char *owner)
{
    index = lua_absindex(L, index);
    if (lua_istable(L, index))
        push_numbers_of_list(L, index);
    else if (ordo_test_vector(L, index))
        lua_pushvalue(L, index);
    else
        ordo_fail(L, "expected a list with a %s for each %s, found %s", noun, owner,
                  ordo_describe(L, index));
    ordo_vector numbers = ordo_check_vector(L, -1)->numbers;
    size_t invalid = ordo_weights_first_invalid(numbers.values, numbers.count);
    if (invalid < numbers.count) {
        lua_geti(L, index, (lua_Integer)invalid + 1);
        ordo_fail(L, "the %s of %s %I is %s (expected a finite number, 0 or more)", noun, owner,
                  (lua_Integer)invalid + 1, ordo_describe(L, -1));
    }
    if (numbers.count != count)
        ordo_fail(L, "expected a %s for each of the %I %ss, found %I", noun, (lua_Integer)count,
                  owner, (lua_Integer)numbers.count);
    lua_replace(L, index);
    return numbers.values;
}

const double *ordo_optional_weights(lua_State *L, int index, const ordo_matrix *matrix)
{
    if (lua_isnoneornil(L, index))
        return NULL;
    return ordo_check_numbers(L, index, matrix->units, "weight", "unit");
}

ordo_rng *ordo_check_rng(lua_State *L, int index)
{
    ordo_rng *rng = luaL_testudata(L, index, ORDO_RNG);
    if (!rng)
        ordo_fail(L, "expected a generator from ordo.rng(seed), found %s", ordo_describe(L, index));
    return rng;
}
