/* ordo.core.study: what a study needs of its process, to see what it reads and to finish. */
#include <signal.h>
#include <stdio_ext.h>

#include "bindings/support/check.h"

/* The function runs in this very call, so its errors still name it and its caller's line. */
static int call_watched(lua_State *L)
{
    int given = lua_gettop(L);
    luaL_checkstack(L, given + 1, "too many arguments");
    lua_pushvalue(L, lua_upvalueindex(2));
    for (int i = 1; i <= given; i++)
        lua_pushvalue(L, i);
    lua_call(L, given, 0);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int study_watched(lua_State *L)
{
    luaL_argcheck(L, lua_iscfunction(L, 1) && !lua_getupvalue(L, 1, 1), 1,
                  "expected a C function without upvalues");
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    lua_pushcclosure(L, call_watched, 2);
    return 1;
}

/* A stream gets its buffer when it is first read, whichever of Lua's functions reads it. */
static int study_has_read_input(lua_State *L)
{
    lua_pushboolean(L, __fbufsize(stdin) > 0);
    return 1;
}

static void do_nothing(int signal_number)
{
    (void)signal_number;
}

/* A handler, since programs that the study starts would inherit SIG_IGN. */
static int study_outlive_readers(lua_State *L)
{
    (void)L;
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    return 0;
}

int luaopen_ordo_core_study(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"has_read_input", study_has_read_input},
        {"outlive_readers", study_outlive_readers},
        {"watched", study_watched},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
