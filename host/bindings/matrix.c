/* ordo.core.matrix: reading and reshaping matrices. data/matrix.lua adds the methods. */
#include "bindings/support/builder.h"
#include "bindings/support/types.h"
#include "engine/matrix/prepare.h"
#include "engine/matrix/reshape.h"

static int matrix_free(lua_State *L)
{
    ordo_matrix **owner = luaL_checkudata(L, 1, ORDO_MATRIX);
    ordo_matrix_free(*owner);
    *owner = NULL;
    return 0;
}

static int matrix_size(lua_State *L)
{
    const ordo_matrix *matrix = ordo_check_matrix(L, 1);
    lua_pushinteger(L, matrix->tests);
    lua_pushinteger(L, matrix->units);
    lua_pushinteger(L, (lua_Integer)matrix->entries);
    return 3;
}

static int push_row(lua_State *L, const ordo_matrix *matrix, uint32_t test, bool as_vector)
{
    uint32_t *scratch = ordo_push_scratch(L, matrix->counts[test], sizeof *scratch);
    const uint32_t *units = ordo_matrix_row(matrix, test, scratch);
    if (as_vector)
        ordo_push_integer_vector(L, units, matrix->counts[test], 1);
    else
        ordo_push_list(L, units, matrix->counts[test], 1);
    return 1;
}

/* A row or a column is a list or, if the last argument is true, a vector. */
static int matrix_row(lua_State *L)
{
    const ordo_matrix *matrix = ordo_check_matrix(L, 1);
    uint32_t test = (uint32_t)ordo_check_range(L, 2, 1, matrix->tests, "a test") - 1;
    return push_row(L, matrix, test, lua_toboolean(L, 3));
}

/* Columns are asked for as vectors inside loops, so the matrix at index 1 keeps its transpose. */
static const ordo_matrix *kept_transpose(lua_State *L)
{
    if (lua_getiuservalue(L, 1, ORDO_TRANSPOSE) == LUA_TNIL) {
        const ordo_matrix *matrix = ordo_check_matrix(L, 1);
        ordo_adopt_matrix(L, ordo_matrix_transpose(matrix, ordo_push_matrix(L)));
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, 1, ORDO_TRANSPOSE);
    }
    return ordo_check_matrix(L, lua_gettop(L));
}

static int matrix_column(lua_State *L)
{
    const ordo_matrix *matrix = ordo_check_matrix(L, 1);
    uint32_t unit = (uint32_t)ordo_check_range(L, 2, 1, matrix->units, "a unit") - 1;
    if (lua_toboolean(L, 3))
        return push_row(L, kept_transpose(L), unit, true);
    uint32_t *tests = ordo_push_scratch(L, matrix->tests, sizeof *tests);
    size_t found = 0;
    for (uint32_t test = 0; test < matrix->tests; test++)
        if (ordo_matrix_has(matrix, test, unit))
            tests[found++] = test;
    ordo_push_list(L, tests, found, 1);
    return 1;
}

/* Gives each unit a number from 1, which it shares with the units that have the same tests. */
static int matrix_column_numbers(lua_State *L)
{
    ordo_matrix *matrix = ordo_check_matrix(L, 1);
    const ordo_prepared *prepared = NULL;
    ordo_check_status(L, ordo_prepare_rows(matrix, &prepared));
    ordo_push_integer_vector(L, prepared->reduction.column_of, matrix->units, 1);
    return 1;
}

static int matrix_row_counts(lua_State *L)
{
    const ordo_matrix *matrix = ordo_check_matrix(L, 1);
    ordo_push_list(L, matrix->counts, matrix->tests, 0);
    return 1;
}

static int matrix_column_counts(lua_State *L)
{
    const ordo_matrix *matrix = ordo_check_matrix(L, 1);
    uint32_t *counts = ordo_push_scratch(L, matrix->units, sizeof *counts);
    ordo_check_status(L, ordo_matrix_column_counts(matrix, counts));
    ordo_push_list(L, counts, matrix->units, 0);
    return 1;
}

static int matrix_product(lua_State *L)
{
    const ordo_matrix *left = ordo_check_matrix(L, 1);
    const ordo_matrix *right = ordo_check_matrix(L, 2);
    luaL_argcheck(L, left->units <= right->tests, 2, "too few rows");
    ordo_adopt_matrix(L, ordo_matrix_product(left, right, ordo_push_matrix(L)));
    return 1;
}

static int matrix_transpose(lua_State *L)
{
    const ordo_matrix *matrix = ordo_check_matrix(L, 1);
    ordo_adopt_matrix(L, ordo_matrix_transpose(matrix, ordo_push_matrix(L)));
    return 1;
}

/* The arguments are each unit's group and the number of groups. The result has a row for each
 * group, with its units. */
static int matrix_from_groups(lua_State *L)
{
    uint32_t groups = (uint32_t)ordo_check_range(L, 2, 0, ORDO_MAX_TESTS, "the number of groups");
    size_t units = 0;
    const uint32_t *group_of = ordo_check_indices(L, 1, groups, "the groups", &units);
    ordo_cell *cells = ordo_push_scratch(L, units, sizeof *cells);
    for (uint32_t unit = 0; unit < units; unit++)
        cells[unit] = (ordo_cell){.test = group_of[unit], .unit = unit};
    ordo_adopt_matrix(
        L, ordo_matrix_from_cells(cells, units, groups, (uint32_t)units, ordo_push_matrix(L)));
    return 1;
}

static int matrix_labels(lua_State *L)
{
    ordo_check_matrix(L, 1);
    for (int label = ORDO_TEST_NAMES; label <= ORDO_ABOUT; label++)
        lua_getiuservalue(L, 1, label);
    return ORDO_ABOUT;
}

static int matrix_set_labels(lua_State *L)
{
    ordo_check_matrix(L, 1);
    lua_settop(L, 1 + ORDO_ABOUT);
    for (int label = ORDO_ABOUT; label >= ORDO_TEST_NAMES; label--) {
        luaL_argexpected(L, lua_isnil(L, -1) || lua_istable(L, -1), 1 + label, "table");
        lua_setiuservalue(L, 1, label);
    }
    return 1;
}

static int matrix_check_same_suite(lua_State *L)
{
    ordo_check_same_suite(L, 1, 2);
    return 0;
}

int luaopen_ordo_core_matrix(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", matrix_free}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"builder", ordo_new_builder},
        {"check_same_suite", matrix_check_same_suite},
        {"column", matrix_column},
        {"column_counts", matrix_column_counts},
        {"column_numbers", matrix_column_numbers},
        {"from_groups", matrix_from_groups},
        {"from_rows", ordo_matrix_from_lists},
        {"labels", matrix_labels},
        {"product", matrix_product},
        {"row", matrix_row},
        {"row_counts", matrix_row_counts},
        {"set_labels", matrix_set_labels},
        {"size", matrix_size},
        {"transpose", matrix_transpose},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    ordo_new_type(L, ORDO_MATRIX, metamethods, NULL);
    lua_setfield(L, -2, "metatable");
    return 1;
}
