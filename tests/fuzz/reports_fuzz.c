/* XML and JSON in any encoding, plain or gzipped, through the rules in reports.lua. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <lauxlib.h>
#include <lualib.h>

int luaopen_ordo_core_json(lua_State *L);
int luaopen_ordo_core_matrix(lua_State *L);
int luaopen_ordo_core_name_lists(lua_State *L);
int luaopen_ordo_core_stream(lua_State *L);
int luaopen_ordo_core_xml(lua_State *L);

static void check(lua_State *L, int status)
{
    if (status != LUA_OK) {
        fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
        abort();
    }
}

static lua_State *open_reader(void)
{
    static const luaL_Reg modules[] = {
        {"ordo.core.json", luaopen_ordo_core_json},
        {"ordo.core.matrix", luaopen_ordo_core_matrix},
        {"ordo.core.name_lists", luaopen_ordo_core_name_lists},
        {"ordo.core.stream", luaopen_ordo_core_stream},
        {"ordo.core.xml", luaopen_ordo_core_xml},
        {NULL, NULL},
    };
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    luaL_setfuncs(L, modules, 0);
    check(L, luaL_dofile(L, "tests/fuzz/reports.lua"));
    return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static lua_State *L;
    if (!L)
        L = open_reader();
    int file = memfd_create("input", 0);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    lua_pushvalue(L, -1);
    lua_pushfstring(L, "/proc/self/fd/%d", file);
    check(L, lua_pcall(L, 1, 0, 0));
    lua_gc(L, LUA_GCCOLLECT);
    close(file);
    return 0;
}
