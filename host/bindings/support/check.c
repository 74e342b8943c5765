#include "bindings/support/check.h"

#include <math.h>
#include <string.h>

#include "bindings/support/interrupt.h"
#include "engine/base/memory.h"

enum { LONGEST_SHOWN_STRING = 100 };

void ordo_check_status(lua_State *L, ordo_status status)
{
    if (status == ORDO_INTERRUPTED)
        ordo_clear_interrupt();
    if (status != ORDO_OK)
        ordo_fail(L, "%s", ordo_strerror(status));
}

const char *ordo_describe(lua_State *L, int index)
{
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return lua_pushliteral(L, "nothing");
    case LUA_TNUMBER:
        if (isnan(lua_tonumber(L, index)))
            return lua_pushliteral(L, "NaN");
        return luaL_tolstring(L, index, NULL);
    case LUA_TBOOLEAN:
        return luaL_tolstring(L, index, NULL);
    case LUA_TSTRING:
        if (lua_rawlen(L, index) > LONGEST_SHOWN_STRING)
            return lua_pushliteral(L, "a long string");
        return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    default:
        break;
    }
    index = lua_absindex(L, index);
    int name_type = luaL_getmetafield(L, index, "__name");
    const char *name = name_type == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, index);
    const char *description = lua_pushfstring(L, "%s %s", *name == 'o' ? "an" : "a", name);
    if (name_type != LUA_TNIL)
        lua_remove(L, -2);
    return description;
}

bool ordo_is_in_range(lua_State *L, int index, lua_Integer least, lua_Integer most)
{
    int is_whole = 0;
    lua_Integer value = lua_tointegerx(L, index, &is_whole);
    return lua_type(L, index) == LUA_TNUMBER && is_whole && value >= least && value <= most;
}

lua_Integer ordo_check_range(lua_State *L, int index, lua_Integer least, lua_Integer most,
                             const char *what)
{
    if (!ordo_is_in_range(L, index, least, most))
        ordo_fail(L, "%s must be a whole number from %I to %I, found %s", what, least, most,
                  ordo_describe(L, index));
    return lua_tointeger(L, index);
}

const char *ordo_check_text(lua_State *L, int index)
{
    size_t length = 0;
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
    if (!text)
        ordo_fail(L, "expected a string, found %s", ordo_describe(L, index));
    if (strlen(text) != length)
        ordo_fail(L, "a path or argument cannot hold a NUL byte, found one after \"%s\"", text);
    return text;
}

void *ordo_push_scratch(lua_State *L, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        ordo_check_status(L, ORDO_NO_MEMORY);
    return lua_newuserdatauv(L, bytes, 0);
}

void ordo_push_list(lua_State *L, const uint32_t *values, size_t count, lua_Integer offset)
{
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(L, values[i] + offset);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

void ordo_new_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                   const luaL_Reg *methods)
{
    if (!luaL_newmetatable(L, name))
        return;
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
    if (metamethods)
        luaL_setfuncs(L, metamethods, 0);
    if (methods) {
        lua_newtable(L);
        luaL_setfuncs(L, methods, 0);
        lua_setfield(L, -2, "__index");
    }
}

void ordo_set_type(lua_State *L, const char *type, const char *module)
{
    if (luaL_getmetatable(L, type) == LUA_TNIL) {
        lua_getglobal(L, "require");
        lua_pushstring(L, module);
        lua_call(L, 1, 0);
        lua_pop(L, 1);
        luaL_getmetatable(L, type);
    }
    lua_setmetatable(L, -2);
}

static int block_free(lua_State *L)
{
    uint8_t **block = luaL_checkudata(L, 1, "ordo.Block");
    ordo_free(*block);
    *block = NULL;
    return 0;
}

uint8_t **ordo_push_block_owner(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__close", block_free}, {"__gc", block_free}, {NULL, NULL}};
    uint8_t **block = lua_newuserdatauv(L, sizeof *block, 0);
    *block = NULL;
    ordo_new_type(L, "ordo.Block", metamethods, NULL);
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
    return block;
}
