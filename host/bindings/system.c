/* ordo.core.system: the system calls that Lua and LuaFileSystem lack.
 * As in Lua's io library, a call that the system refuses gives nil and a message. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "bindings/support/check.h"
#include "engine/base/threads.h"

static FILE *check_file(lua_State *L)
{
    luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    luaL_argcheck(L, stream->closef != NULL, 1, "the file is closed");
    return stream->f;
}

static int system_clock(lua_State *L)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
    return 1;
}

/* Without a path it gives the time that a file would get if it changed now. */
static int system_change_time(lua_State *L)
{
    struct stat facts;
    if (lua_isnoneornil(L, 1))
        clock_gettime(CLOCK_REALTIME_COARSE, &facts.st_ctim);
    else if (stat(luaL_checkstring(L, 1), &facts) != 0)
        return luaL_fileresult(L, 0, NULL);
    lua_pushinteger(L, (lua_Integer)facts.st_ctim.tv_sec * 1000000000 + facts.st_ctim.tv_nsec);
    return 1;
}

static int system_cores(lua_State *L)
{
    lua_pushinteger(L, ordo_available_cores());
    return 1;
}

static int system_process_id(lua_State *L)
{
    lua_pushinteger(L, getpid());
    return 1;
}

static int system_peak_memory(lua_State *L)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    lua_pushinteger(L, (lua_Integer)usage.ru_maxrss * 1024);
    return 1;
}

static int system_terminal_size(lua_State *L)
{
    struct winsize size;
    if (ioctl(fileno(check_file(L)), TIOCGWINSZ, &size) != 0) {
        lua_pushnil(L);
        return 1;
    }
    /* A pseudo-terminal that nobody sized reports zeros. */
    lua_pushinteger(L, size.ws_col ? size.ws_col : 80);
    lua_pushinteger(L, size.ws_row ? size.ws_row : 24);
    return 2;
}

static int system_real_path(lua_State *L)
{
    const char *path = ordo_check_text(L, 1);
    char resolved[PATH_MAX];
    if (!realpath(path, resolved))
        return luaL_fileresult(L, 0, path);
    lua_pushstring(L, resolved);
    return 1;
}

static int system_new_folder(lua_State *L)
{
    const char *pattern = lua_pushfstring(L, "%sXXXXXX", ordo_check_text(L, 1));
    size_t size = strlen(pattern) + 1;
    char *path = memcpy(ordo_push_scratch(L, size, 1), pattern, size);
    if (!mkdtemp(path))
        return luaL_fileresult(L, 0, pattern);
    lua_pushstring(L, path);
    return 1;
}

static int system_sync(lua_State *L)
{
    FILE *file = check_file(L);
    return luaL_fileresult(L, fflush(file) == 0 && fsync(fileno(file)) == 0, NULL);
}

static int system_lock(lua_State *L)
{
    int descriptor = fileno(check_file(L));
    int result = flock(descriptor, lua_toboolean(L, 2) ? LOCK_EX : LOCK_EX | LOCK_NB);
    if (result != 0 && errno != EWOULDBLOCK)
        return luaL_fileresult(L, 0, NULL);
    lua_pushboolean(L, result == 0);
    return 1;
}

int luaopen_ordo_core_system(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"change_time", system_change_time},
        {"clock", system_clock},
        {"cores", system_cores},
        {"lock", system_lock},
        {"new_folder", system_new_folder},
        {"peak_memory", system_peak_memory},
        {"process_id", system_process_id},
        {"real_path", system_real_path},
        {"sync", system_sync},
        {"terminal_size", system_terminal_size},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
