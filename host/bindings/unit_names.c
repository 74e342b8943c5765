/* ordo.core.unit_names: the classes, methods and lines that units' names tell of. */
#include <math.h>
#include <string.h>

#include "bindings/support/vectors.h"
#include "io/unit_name.h"

static int unit_names_split(lua_State *L)
{
    size_t length = 0;
    const char *name = luaL_checklstring(L, 1, &length);
    ordo_unit_name parts = ordo_split_unit_name(name, length);
    lua_pushlstring(L, name, parts.owner_length);
    if (parts.method_length)
        lua_pushlstring(L, name, parts.method_length);
    else
        lua_pushnil(L);
    if (isnan(parts.line))
        lua_pushnil(L);
    else
        ordo_push_item(L, parts.line, ORDO_INTEGERS);
    return 3;
}

/* Numbers the distinct classes, or methods, from 1. */
typedef struct {
    int names, numbers; /* on the stack: a list, and a table of each name's place in it */
    lua_Integer count;
    /* The units of a method stand together, so the last answer mostly holds again. */
    const char *last_name;
    size_t last_length;
    lua_Integer last_number;
} numbering;

static numbering push_numbering(lua_State *L)
{
    lua_newtable(L);
    lua_newtable(L);
    return (numbering){.names = lua_gettop(L) - 1, .numbers = lua_gettop(L)};
}

/* The number of the first `length` bytes of the name on top of the stack. */
static double number_of(lua_State *L, numbering *known, size_t length)
{
    size_t whole_length = 0;
    const char *name = lua_tolstring(L, -1, &whole_length);
    if (known->count && length == known->last_length && !memcmp(name, known->last_name, length))
        return (double)known->last_number;
    if (length == whole_length)
        lua_pushvalue(L, -1);
    else
        lua_pushlstring(L, name, length);
    lua_pushvalue(L, -1);
    bool is_new = lua_rawget(L, known->numbers) == LUA_TNIL;
    known->last_number = is_new ? ++known->count : lua_tointeger(L, -1);
    known->last_name = name;
    known->last_length = length;
    if (is_new) {
        lua_pushvalue(L, -2);
        lua_rawseti(L, known->names, known->count);
        lua_pushvalue(L, -2);
        lua_pushinteger(L, known->count);
        lua_rawset(L, known->numbers);
    }
    lua_pop(L, 2);
    return (double)known->last_number;
}

static int unit_names_split_all(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    size_t count = lua_rawlen(L, 1);
    numbering classes = push_numbering(L);
    numbering methods = push_numbering(L);
    double *class_of = ordo_push_vector(L, count, ORDO_INTEGERS)->numbers.values;
    double *method_of = ordo_push_vector(L, count, ORDO_INTEGERS)->numbers.values;
    double *lines = ordo_push_vector(L, count, ORDO_FLOATS)->numbers.values;
    for (size_t unit = 0; unit < count; unit++) {
        luaL_argcheck(L, lua_rawgeti(L, 1, (lua_Integer)unit + 1) == LUA_TSTRING, 1,
                      "expected strings");
        size_t length = 0;
        const char *name = lua_tolstring(L, -1, &length);
        ordo_unit_name parts = ordo_split_unit_name(name, length);
        class_of[unit] = number_of(L, &classes, parts.owner_length);
        method_of[unit] = parts.method_length ? number_of(L, &methods, parts.method_length) : NAN;
        lines[unit] = parts.line;
        lua_pop(L, 1);
    }
    return lua_gettop(L) - 1;
}

int luaopen_ordo_core_unit_names(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"split", unit_names_split}, {"split_all", unit_names_split_all}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
