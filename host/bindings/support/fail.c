#include "bindings/support/fail.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char *push_users_line(lua_State *L)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (frame.currentline > 0 && !strstr(frame.short_src, "[built in]"))
            return lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
    }
    return lua_pushliteral(L, "");
}

void ordo_fail(lua_State *L, const char *format, ...)
{
    luaL_checkstack(L, 4, NULL);
    const char *place = push_users_line(L);
    va_list values;
    va_start(values, format);
    const char *message = lua_pushvfstring(L, format, values);
    va_end(values);
    /* A message that quotes an earlier failure names the script's line once. */
    if (*place) {
        luaL_gsub(L, message, place, "");
        lua_replace(L, -2);
    }
    lua_concat(L, 2);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, ORDO_LAST_FAILURE);
    lua_error(L);
    abort();
}
