/* ordo.core.bytes: zlib and checksums over strings. */
#include <inttypes.h>

#include <zlib.h>

#include "bindings/support/check.h"
#include "engine/base/rng.h"

/* Deflate cannot shrink anything further than this. */
enum { BEST_RATIO = 1032 };

static int bytes_deflate(lua_State *L)
{
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    uLongf size = compressBound(length);
    Bytef *packed = ordo_push_scratch(L, size, 1);
    if (compress2(packed, &size, (const Bytef *)bytes, length, Z_DEFAULT_COMPRESSION) != Z_OK)
        ordo_check_status(L, ORDO_NO_MEMORY);
    lua_pushlstring(L, (const char *)packed, size);
    return 1;
}

static int bytes_inflate(lua_State *L)
{
    size_t length = 0;
    const char *packed = luaL_checklstring(L, 1, &length);
    lua_Integer expected = luaL_checkinteger(L, 2);
    if (expected < 0 || (size_t)expected / BEST_RATIO > length)
        return 0;
    uLongf size = (uLongf)expected;
    Bytef *bytes = ordo_push_scratch(L, size, 1);
    int result = uncompress(bytes, &size, (const Bytef *)packed, length);
    if (result == Z_MEM_ERROR)
        ordo_check_status(L, ORDO_NO_MEMORY);
    if (result != Z_OK || size != (uLongf)expected)
        return 0;
    lua_pushlstring(L, (const char *)bytes, size);
    return 1;
}

static int bytes_crc32(lua_State *L)
{
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    lua_pushinteger(L, (lua_Integer)crc32_z(0, (const Bytef *)bytes, length));
    return 1;
}

static int bytes_checksum(lua_State *L)
{
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, ordo_hash(0, bytes, length));
    lua_pushstring(L, digits);
    return 1;
}

int luaopen_ordo_core_bytes(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"checksum", bytes_checksum}, {"crc32", bytes_crc32}, {"deflate", bytes_deflate},
        {"inflate", bytes_inflate},   {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
