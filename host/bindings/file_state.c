/* ordo.core.file_state: tells whether and where a file has changed, without keeping its text. */
#include <string.h>
#include <sys/stat.h>

#include "bindings/support/check.h"
#include "engine/base/rng.h"

static int file_stamp(lua_State *L)
{
    struct stat about;
    if (stat(ordo_check_text(L, 1), &about) != 0 || !S_ISREG(about.st_mode))
        return 0;
    /* A program can set the time of modification back, but not the time of change. */
    const int64_t facts[] = {about.st_size, about.st_mtim.tv_sec, about.st_mtim.tv_nsec,
                             about.st_ctim.tv_sec, about.st_ctim.tv_nsec};
    lua_pushinteger(L, (lua_Integer)(ordo_hash(0, facts, sizeof facts) >> 1));
    lua_pushinteger(L, about.st_size);
    return 2;
}

static int line_checksums(lua_State *L)
{
    size_t size = 0;
    const char *line = luaL_checklstring(L, 1, &size);
    const char *end = line + size;
    luaL_Buffer sums;
    luaL_buffinit(L, &sums);
    while (line < end) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((line_end ? line_end : end) - line);
        /* A checkout with other line endings has the same lines. */
        if (length > 0 && line[length - 1] == '\r')
            length--;
        uint64_t sum = ordo_hash(0, line, length);
        luaL_addchar(&sums, (char)(uint8_t)sum);
        luaL_addchar(&sums, (char)(uint8_t)(sum >> 8));
        line = line_end ? line_end + 1 : end;
    }
    luaL_pushresult(&sums);
    return 1;
}

int luaopen_ordo_core_file_state(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"line_checksums", line_checksums}, {"stamp", file_stamp}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
