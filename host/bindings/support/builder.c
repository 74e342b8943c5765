#include "bindings/support/builder.h"

#include <stdio.h>

#include "bindings/support/types.h"
#include "engine/base/memory.h"
#include "engine/matrix/builder.h"
#include "engine/matrix/reshape.h"

#define BUILDER "ordo.Builder"

/* Takes whole rows or single cells, not both. */
typedef struct {
    ordo_builder rows;
    ordo_cell *cells;
    size_t cell_count, cell_capacity;
    uint32_t cell_tests;
} lua_builder;

static int builder_clear(lua_State *L)
{
    lua_builder *builder = luaL_checkudata(L, 1, BUILDER);
    ordo_builder_discard(&builder->rows);
    ordo_free(builder->cells);
    *builder = (lua_builder){0};
    return 0;
}

/* Adds the list on top of the stack, and pops it. */
static void add_list(lua_State *L, lua_builder *builder, uint32_t most_units)
{
    char what[32];
    snprintf(what, sizeof what, "row %u", builder->rows.matrix.tests + 1);
    size_t count = 0;
    const uint32_t *units = ordo_check_indices(L, -1, most_units, what, &count);
    ordo_check_status(L, ordo_builder_add_row(&builder->rows, units, count));
    lua_pop(L, 2);
}

static int builder_add_row(lua_State *L)
{
    lua_builder *builder = luaL_checkudata(L, 1, BUILDER);
    luaL_argcheck(L, !builder->cell_count, 1, "it has taken cells");
    lua_settop(L, 2);
    add_list(L, builder, ORDO_MAX_UNITS);
    return 0;
}

static int builder_add(lua_State *L)
{
    lua_builder *builder = luaL_checkudata(L, 1, BUILDER);
    luaL_argcheck(L, !builder->rows.matrix.tests, 1, "it has taken rows");
    uint32_t test = (uint32_t)ordo_check_range(L, 2, 1, ORDO_MAX_TESTS, "a test");
    uint32_t unit = (uint32_t)ordo_check_range(L, 3, 1, ORDO_MAX_UNITS, "a unit");
    ordo_cell *cells =
        ordo_grow(builder->cells, &builder->cell_capacity, builder->cell_count + 1, sizeof *cells);
    if (!cells)
        ordo_fail(L, "%s", ordo_strerror(ORDO_NO_MEMORY));
    builder->cells = cells;
    cells[builder->cell_count++] = (ordo_cell){test - 1, unit - 1};
    if (test > builder->cell_tests)
        builder->cell_tests = test;
    return 0;
}

static uint32_t optional_count(lua_State *L, int index, lua_Integer most, const char *what)
{
    return lua_isnoneornil(L, index) ? 0 : (uint32_t)ordo_check_range(L, index, 0, most, what);
}

static int builder_finish(lua_State *L)
{
    lua_builder *builder = luaL_checkudata(L, 1, BUILDER);
    uint32_t tests = optional_count(L, 2, ORDO_MAX_TESTS, "the number of tests");
    uint32_t units = optional_count(L, 3, ORDO_MAX_UNITS, "the number of units");
    ordo_matrix **matrix = ordo_push_matrix(L);

    ordo_status status = ORDO_OK;
    if (builder->cell_count) {
        tests = tests > builder->cell_tests ? tests : builder->cell_tests;
        status = ordo_matrix_from_cells(builder->cells, builder->cell_count, tests, units, matrix);
    } else {
        while (status == ORDO_OK && builder->rows.matrix.tests < tests)
            status = ordo_builder_add_row(&builder->rows, NULL, 0);
        status = ordo_builder_finish(&builder->rows, units, matrix);
    }
    builder_clear(L);
    ordo_adopt_matrix(L, status);
    return 1;
}

int ordo_new_builder(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__gc", builder_clear}, {"__close", builder_clear}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"add", builder_add},
                                       {"add_row", builder_add_row},
                                       {"finish", builder_finish},
                                       {NULL, NULL}};
    *(lua_builder *)lua_newuserdatauv(L, sizeof(lua_builder), 0) = (lua_builder){0};
    ordo_new_type(L, BUILDER, metamethods, methods);
    lua_setmetatable(L, -2);
    return 1;
}

int ordo_matrix_from_lists(lua_State *L)
{
    if (!lua_istable(L, 1))
        ordo_fail(L, "expected a list with each test's units, found %s", ordo_describe(L, 1));
    uint32_t units = optional_count(L, 2, ORDO_MAX_UNITS, "the number of units");
    uint32_t most_units = lua_isnoneornil(L, 2) ? ORDO_MAX_UNITS : units;

    ordo_new_builder(L);
    lua_builder *builder = lua_touserdata(L, -1);
    for (size_t test = 1, tests = lua_rawlen(L, 1); test <= tests; test++) {
        lua_rawgeti(L, 1, (lua_Integer)test);
        add_list(L, builder, most_units);
    }
    ordo_adopt_matrix(L, ordo_builder_finish(&builder->rows, units, ordo_push_matrix(L)));
    return 1;
}
