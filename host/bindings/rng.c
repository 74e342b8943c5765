/* ordo.core.rng: seeded generators. util/rng.lua adds the methods. */
#include "bindings/support/types.h"

static int rng_new(lua_State *L)
{
    size_t length = 0;
    uint64_t seed = (uint64_t)luaL_checkinteger(L, 1);
    const char *key = luaL_checklstring(L, 2, &length);
    ordo_rng *rng = ordo_push_object(L, ORDO_RNG, "ordo.util.rng", sizeof *rng, 0);
    ordo_rng_seed(rng, length ? ordo_hash(seed, key, length) : seed);
    return 1;
}

static int rng_integer(lua_State *L)
{
    ordo_rng *rng = ordo_check_rng(L, 1);
    lua_Integer least = ordo_check_range(L, 2, LUA_MININTEGER, LUA_MAXINTEGER, "the lower bound");
    lua_Integer most = ordo_check_range(L, 3, least, LUA_MAXINTEGER, "the upper bound");
    uint64_t choices = (uint64_t)most - (uint64_t)least + 1;
    uint64_t drawn = choices ? ordo_rng_below(rng, choices) : ordo_rng_next(rng);
    drawn += (uint64_t)least;
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static int rng_float(lua_State *L)
{
    lua_pushnumber(L, ordo_rng_float(ordo_check_rng(L, 1)));
    return 1;
}

static int rng_floats(lua_State *L)
{
    ordo_rng *rng = ordo_check_rng(L, 1);
    size_t count = (size_t)ordo_check_range(L, 2, 0, ORDO_MAX_VECTOR, "the count");
    double *drawn = ordo_push_vector(L, count, ORDO_FLOATS)->numbers.values;
    for (size_t i = 0; i < count; i++)
        drawn[i] = ordo_rng_float(rng);
    return 1;
}

/* As many items as the list has, drawn with replacement. */
static int rng_resample(lua_State *L)
{
    ordo_rng *rng = ordo_check_rng(L, 1);
    lua_Integer count = luaL_len(L, 2);
    luaL_argcheck(L, count >= 0 && count <= ORDO_MAX_VECTOR, 2, "too many items");
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, 2, (lua_Integer)ordo_rng_below(rng, (uint64_t)count) + 1);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

int luaopen_ordo_core_rng(lua_State *L)
{
    static const luaL_Reg functions[] = {{"float", rng_float},       {"floats", rng_floats},
                                         {"integer", rng_integer},   {"new", rng_new},
                                         {"resample", rng_resample}, {NULL, NULL}};
    luaL_newlib(L, functions);
    ordo_new_type(L, ORDO_RNG, NULL, NULL);
    lua_setfield(L, -2, "metatable");
    return 1;
}
