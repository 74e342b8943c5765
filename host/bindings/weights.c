/* ordo.core.weights: a read-only list of finite, non-negative numbers, and QTEP's. */
#include "engine/order/weights.h"
#include "bindings/support/types.h"

static size_t check_length(lua_State *L)
{
    luaL_checkudata(L, 1, ORDO_WEIGHTS);
    return lua_rawlen(L, 1) / sizeof(double);
}

static int weights_length(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)check_length(L));
    return 1;
}

static int weights_index(lua_State *L)
{
    size_t length = check_length(L);
    lua_Integer unit = lua_tointeger(L, 2);
    if (unit < 1 || (size_t)unit > length)
        return 0;
    const double *weights = lua_touserdata(L, 1);
    lua_pushnumber(L, weights[unit - 1]);
    return 1;
}

static int weights_to_string(lua_State *L)
{
    size_t length = check_length(L);
    const double *weights = lua_touserdata(L, 1);
    double least = length ? weights[0] : 0;
    double most = least;
    for (size_t unit = 1; unit < length; unit++) {
        least = weights[unit] < least ? weights[unit] : least;
        most = weights[unit] > most ? weights[unit] : most;
    }
    lua_pushfstring(L, "weights of %I units, from %f to %f", (lua_Integer)length, least, most);
    return 1;
}

static int weights_from_list(lua_State *L)
{
    size_t count = luaL_testudata(L, 1, ORDO_WEIGHTS) ? check_length(L) : lua_rawlen(L, 1);
    ordo_check_numbers(L, 1, count, "weight", "unit");
    lua_settop(L, 1);
    return 1;
}

static double check_parameter(lua_State *L, int index, const char *name)
{
    double weight = luaL_checknumber(L, index);
    if (ordo_weights_first_invalid(&weight, 1) == 0)
        ordo_fail(L, "the %s weight is %s (expected a finite number, 0 or more)", name,
                  ordo_describe(L, index));
    return weight;
}

static int weights_qtep(lua_State *L)
{
    size_t count = 0;
    const char *marks = luaL_checklstring(L, 1, &count);
    ordo_qtep_parameters parameters = {
        .base = check_parameter(L, 2, "base"),
        .flagged_class = check_parameter(L, 3, "class"),
        .flagged_method = check_parameter(L, 4, "method"),
    };
    double heaviest = parameters.base + parameters.flagged_method + parameters.flagged_class;
    if (ordo_weights_first_invalid(&heaviest, 1) == 0)
        ordo_fail(L, "the base, class and method weights add up to infinity (use smaller ones)");
    ordo_weights_qtep((const uint8_t *)marks, count, parameters, ordo_push_weights(L, count));
    return 1;
}

int luaopen_ordo_core_weights(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__index", weights_index},
        {"__len", weights_length},
        {"__tostring", weights_to_string},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"from_list", weights_from_list}, {"qtep", weights_qtep}, {NULL, NULL}};
    ordo_new_type(L, ORDO_WEIGHTS, metamethods, NULL);
    luaL_newlib(L, functions);
    return 1;
}
