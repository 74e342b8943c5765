/* ordo.core.vector: making vectors, and what lets one act as a list. The methods are in vector/. */
#include "bindings/vector/methods.h"

static ordo_lua_vector *check_self(lua_State *L)
{
    ordo_lua_vector *vector = ordo_test_vector(L, 1);
    if (!vector)
        ordo_fail(L, "expected a vector, found %s", ordo_describe(L, 1));
    return vector;
}

static int vector_length(lua_State *L)
{
    lua_pushinteger(L, check_self(L)->numbers.count);
    return 1;
}

static int vector_index(lua_State *L)
{
    int key_type = lua_type(L, 2);
    if (key_type == LUA_TSTRING) {
        lua_rawget(L, lua_upvalueindex(1));
        return 1;
    }
    if (key_type == LUA_TUSERDATA || key_type == LUA_TTABLE)
        return ordo_vector_take(L);
    const ordo_lua_vector *vector = check_self(L);
    lua_Integer place = lua_tointeger(L, 2);
    if (place < 1 || place > vector->numbers.count)
        return 0;
    ordo_push_item(L, vector->numbers.values[place - 1], vector->kind);
    return 1;
}

static void check_item(lua_State *L, int index, double *value, ordo_item_kind *kind)
{
    if (!ordo_read_item(L, index, value, kind))
        ordo_fail(L, "a vector holds numbers or booleans, found %s", ordo_describe(L, index));
}

static int vector_assign(lua_State *L)
{
    int key_type = lua_type(L, 2);
    if (key_type == LUA_TUSERDATA || key_type == LUA_TTABLE)
        return ordo_vector_put(L);
    ordo_lua_vector *vector = ordo_check_writable_vector(L, 1);
    lua_Integer place = ordo_check_range(L, 2, 1, vector->numbers.count, "the index");
    ordo_item_kind kind = ORDO_FLOATS;
    check_item(L, 3, &vector->numbers.values[place - 1], &kind);
    vector->kind = ordo_wider_kind(vector->kind, kind);
    return 0;
}

static uint32_t check_length(lua_State *L)
{
    return (uint32_t)ordo_check_range(L, 1, 0, ORDO_MAX_VECTOR, "the length");
}

static int vector_full(lua_State *L)
{
    double value = 0;
    ordo_item_kind kind = ORDO_FLOATS;
    check_item(L, 2, &value, &kind);
    ordo_vector_fill(ordo_push_vector(L, check_length(L), kind)->numbers, value);
    return 1;
}

static int vector_arange(lua_State *L)
{
    ordo_vector numbers = ordo_push_vector(L, check_length(L), ORDO_INTEGERS)->numbers;
    for (uint32_t i = 0; i < numbers.count; i++)
        numbers.values[i] = i + 1;
    return 1;
}

int luaopen_ordo_core_vector(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__len", vector_length}, {"__newindex", vector_assign}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"arange", vector_arange},
        {"full", vector_full},
        {"matrix_times_vector", ordo_matrix_times_vector},
        {"vector_times_matrix", ordo_vector_times_matrix},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    ordo_new_type(L, ORDO_VECTOR, metamethods, NULL);
    lua_newtable(L);
    ordo_add_elementwise_methods(L);
    ordo_add_reducing_methods(L);
    ordo_add_indexing_methods(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "methods");
    lua_pushcclosure(L, vector_index, 1);
    lua_setfield(L, -2, "__index");
    lua_setfield(L, -2, "metatable");
    return 1;
}
