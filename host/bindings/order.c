/* ordo.core.order: the order type and the basic strategies. data/order.lua adds methods. */
#include <string.h>

#include "bindings/support/types.h"
#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/order/additional.h"
#include "engine/order/total.h"
#include "engine/search/crossover.h"

static size_t check_length(lua_State *L)
{
    if (!luaL_testudata(L, 1, ORDO_ORDER))
        ordo_fail(L, "expected an order, found %s", ordo_describe(L, 1));
    return ordo_order_length(L, 1);
}

static int order_length(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)check_length(L));
    return 1;
}

static int order_index(lua_State *L)
{
    size_t length = check_length(L);
    if (lua_type(L, 2) != LUA_TNUMBER) {
        lua_settop(L, 2);
        lua_gettable(L, lua_upvalueindex(1));
        return 1;
    }
    lua_Integer position = lua_tointeger(L, 2);
    if (position < 1 || (size_t)position > length)
        return 0;
    const uint32_t *order = lua_touserdata(L, 1);
    lua_pushinteger(L, (lua_Integer)order[position - 1] + 1);
    return 1;
}

static int order_list(lua_State *L)
{
    size_t length = check_length(L);
    ordo_push_list(L, lua_touserdata(L, 1), length, 1);
    return 1;
}

static int order_suite(lua_State *L)
{
    check_length(L);
    lua_getiuservalue(L, 1, ORDO_TEST_NAMES);
    return 1;
}

static int order_position(lua_State *L)
{
    lua_Integer test = ordo_check_range(L, 2, 1, (lua_Integer)check_length(L), "a test");
    lua_pushinteger(L, (lua_Integer)ordo_push_positions(L, 1)->numbers.values[test - 1]);
    return 1;
}

static int order_positions(lua_State *L)
{
    size_t length = check_length(L);
    const double *kept = ordo_push_positions(L, 1)->numbers.values;
    memcpy(ordo_push_vector(L, length, ORDO_INTEGERS)->numbers.values, kept, length * sizeof *kept);
    return 1;
}

/* The same order, with the names of the tests of a matrix. */
static int order_rename(lua_State *L)
{
    size_t length = check_length(L);
    if (length != ordo_check_matrix(L, 2)->tests)
        ordo_fail(L, "the order is no permutation of the suite: it has %I tests, and the suite %I",
                  (lua_Integer)length, (lua_Integer)ordo_check_matrix(L, 2)->tests);
    memcpy(ordo_push_order(L, 2), lua_touserdata(L, 1), length * sizeof(uint32_t));
    return 1;
}

/* Pushes a copy of the order at index 1, for the caller to rearrange. */
static uint32_t *push_copy(lua_State *L)
{
    size_t bytes = lua_rawlen(L, 1);
    ordo_expect_garbage(L, bytes);
    uint32_t *copy =
        memcpy(lua_newuserdatauv(L, bytes, ORDO_POSITIONS), lua_touserdata(L, 1), bytes);
    lua_getmetatable(L, 1);
    lua_setmetatable(L, -2);
    lua_getiuservalue(L, 1, ORDO_TEST_NAMES);
    lua_setiuservalue(L, -2, ORDO_TEST_NAMES);
    return copy;
}

static size_t check_position(lua_State *L, int index, size_t length)
{
    return (size_t)ordo_check_range(L, index, 1, (lua_Integer)length, "a position") - 1;
}

static void swap_tests(uint32_t *order, size_t first, size_t second)
{
    uint32_t test = order[first];
    order[first] = order[second];
    order[second] = test;
}

static int order_swap(lua_State *L)
{
    size_t length = check_length(L);
    size_t first = check_position(L, 2, length);
    size_t second = check_position(L, 3, length);
    swap_tests(push_copy(L), first, second);
    return 1;
}

static int order_move(lua_State *L)
{
    size_t length = check_length(L);
    size_t from = check_position(L, 2, length);
    size_t to = check_position(L, 3, length);
    uint32_t *order = push_copy(L);
    uint32_t test = order[from];
    if (from < to)
        memmove(order + from, order + from + 1, (to - from) * sizeof *order);
    else
        memmove(order + to + 1, order + to, (from - to) * sizeof *order);
    order[to] = test;
    return 1;
}

typedef struct {
    size_t first, end;
} stretch;

/* The positions between two arguments, which may come in either order. */
static stretch check_stretch(lua_State *L, int index, size_t length)
{
    size_t one = check_position(L, index, length);
    size_t other = check_position(L, index + 1, length);
    return one < other ? (stretch){one, other + 1} : (stretch){other, one + 1};
}

static int order_reverse(lua_State *L)
{
    stretch turned = check_stretch(L, 2, check_length(L));
    uint32_t *order = push_copy(L);
    while (turned.first + 1 < turned.end)
        swap_tests(order, turned.first++, --turned.end);
    return 1;
}

static ordo_crossing check_crossing(lua_State *L)
{
    size_t length = check_length(L);
    if (!luaL_testudata(L, 2, ORDO_ORDER) || ordo_order_length(L, 2) != length)
        ordo_fail(L, "expected another order of %I tests, found %s", (lua_Integer)length,
                  ordo_describe(L, 2));
    stretch kept = check_stretch(L, 3, length);
    return (ordo_crossing){lua_touserdata(L, 1), lua_touserdata(L, 2), length, kept.first,
                           kept.end};
}

static int order_crossover(lua_State *L)
{
    ordo_crossing crossing = check_crossing(L);
    uint32_t *child = push_copy(L);
    uint8_t *scratch = ordo_allocate(crossing.tests, sizeof *scratch);
    ordo_check_status(L, scratch ? ORDO_OK : ORDO_NO_MEMORY);
    ordo_cross_in_order(&crossing, scratch, child);
    ordo_free(scratch);
    return 1;
}

static int order_pmx(lua_State *L)
{
    ordo_crossing crossing = check_crossing(L);
    uint32_t *child = push_copy(L);
    uint32_t *scratch = ordo_allocate(crossing.tests, sizeof *scratch);
    ordo_check_status(L, scratch ? ORDO_OK : ORDO_NO_MEMORY);
    ordo_cross_by_swaps(&crossing, scratch, child);
    ordo_free(scratch);
    return 1;
}

static int order_check(lua_State *L)
{
    ordo_check_order(L, 1, 2);
    lua_settop(L, 1);
    return 1;
}

static int order_random(lua_State *L)
{
    uint32_t tests = ordo_check_matrix(L, 1)->tests;
    ordo_rng *rng = ordo_check_rng(L, 2);
    ordo_order_random(tests, rng, ordo_push_order(L, 1));
    return 1;
}

static int order_total(lua_State *L)
{
    ordo_matrix *coverage = ordo_check_matrix(L, 1);
    const double *weights = ordo_optional_weights(L, 2, coverage);
    const uint32_t *tie_order = ordo_optional_order(L, 3, 1);
    ordo_check_status(L, ordo_order_total(coverage, weights, tie_order, ordo_push_order(L, 1)));
    return 1;
}

static int order_additional(lua_State *L)
{
    ordo_matrix *coverage = ordo_check_matrix(L, 1);
    const double *weights = ordo_optional_weights(L, 2, coverage);
    const uint32_t *tie_order = ordo_optional_order(L, 3, 1);
    bool reset = lua_toboolean(L, 4);
    uint32_t *order = ordo_push_order(L, 1);
    ordo_check_status(L, ordo_order_additional(coverage, weights, tie_order, reset, order));
    return 1;
}

int luaopen_ordo_core_order(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__len", order_length}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"additional", order_additional},
        {"check", order_check},
        {"crossover", order_crossover},
        {"list", order_list},
        {"move", order_move},
        {"pmx", order_pmx},
        {"position", order_position},
        {"positions", order_positions},
        {"random", order_random},
        {"rename", order_rename},
        {"reverse", order_reverse},
        {"suite", order_suite},
        {"swap", order_swap},
        {"total", order_total},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    ordo_new_type(L, ORDO_ORDER, metamethods, NULL);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "methods");
    lua_pushcclosure(L, order_index, 1);
    lua_setfield(L, -2, "__index");
    lua_setfield(L, -2, "metatable");
    return 1;
}
