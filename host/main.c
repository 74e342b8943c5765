/* Opens a Lua state with Ordo's modules preloaded, and hands the arguments to ordo.cli. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include <lauxlib.h>
#include <lualib.h>

#include "bindings/support/interrupt.h"
#include "embedded.h"
#include "engine/base/threads.h"

#ifdef __SANITIZE_ADDRESS__
enum { CHECKS_LEAKS = 1 };
#else
enum { CHECKS_LEAKS = 0 };
#endif

int luaopen_cjson(lua_State *L);
int luaopen_lfs(lua_State *L);
int luaopen_lpeg(lua_State *L);
int luaopen_lxp(lua_State *L);

static const luaL_Reg linked_libraries[] = {
    {"cjson", luaopen_cjson}, {"lfs", luaopen_lfs}, {"lpeg", luaopen_lpeg},
    {"lxp", luaopen_lxp},     {NULL, NULL},
};

static int load_embedded(lua_State *L)
{
    const ordo_embedded_file *file = &ordo_embedded_files[lua_tointeger(L, lua_upvalueindex(1))];
    if (luaL_loadbufferx(L, file->compiled, file->compiled_length, file->module, "b") != LUA_OK)
        return lua_error(L);
    lua_pushstring(L, file->module);
    lua_call(L, 1, 1);
    return 1;
}

static void preload_modules(lua_State *L)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    luaL_setfuncs(L, linked_libraries, 0);
    luaL_setfuncs(L, ordo_bindings, 0);
    for (int i = 0; ordo_embedded_files[i].path; i++) {
        if (!ordo_embedded_files[i].module)
            continue;
        lua_pushinteger(L, i);
        lua_pushcclosure(L, load_embedded, 1);
        lua_setfield(L, -2, ordo_embedded_files[i].module);
    }
    lua_pop(L, 1);
}

static int protected_main(lua_State *L)
{
    char **argv = lua_touserdata(L, 1);
    luaL_openlibs(L);
    preload_modules(L);

    lua_getglobal(L, "require");
    lua_pushliteral(L, "ordo.cli");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "main");
    lua_newtable(L);
    for (int i = 0; argv[i]; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 1);
    return 1;
}

/* An allocator that frees nothing. */
static void *allocate_only(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)context;
    (void)old_size;
    return new_size ? realloc(block, new_size) : NULL;
}

/* Runs the finalizers. Freeing each object is wasted time in a process that is about to end,
 * except that the leak checker would report them all. */
static void close_lua(lua_State *L)
{
    if (!CHECKS_LEAKS)
        lua_setallocf(L, allocate_only, NULL);
    lua_close(L);
}

int main(int argc, char **argv)
{
    (void)argc;
    lua_State *L = luaL_newstate();
    if (!L) {
        fputs("ordo: not enough memory\n", stderr);
        return EXIT_FAILURE;
    }

    ordo_set_threads(ordo_available_cores());
    ordo_catch_interrupts(L);
    lua_pushcfunction(L, protected_main);
    lua_pushlightuserdata(L, argv);
    int exit_code = EXIT_FAILURE;
    if (lua_pcall(L, 1, 1, 0) == LUA_OK)
        exit_code = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "ordo: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "failed");
    ordo_catch_interrupts(NULL);
    close_lua(L);

    /* An order that did not reach a full disk must not pass for a success. */
    errno = EIO;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("ordo: cannot write to standard output");
        return EXIT_FAILURE;
    }
    return exit_code;
}
