/* ordo.core.stream: chunks of a plain or gzipped file. */
#include "bindings/support/stream.h"

static int stream_open(lua_State *L)
{
    const char *encoding = lua_isnoneornil(L, 2) ? NULL : ordo_check_text(L, 2);
    ordo_stream *stream = ordo_push_stream(L, 1);
    if (encoding)
        ordo_check_stream_status(L, -1, ordo_stream_decode(stream, encoding));
    return 1;
}

static int stream_close(lua_State *L)
{
    ordo_stream_close(luaL_checkudata(L, 1, ORDO_STREAM));
    return 0;
}

static int stream_read(lua_State *L)
{
    ordo_stream *stream = luaL_checkudata(L, 1, ORDO_STREAM);
    size_t size = lua_isnoneornil(L, 2)
                      ? ORDO_USUAL_CHUNK
                      : (size_t)ordo_check_range(L, 2, 1, ORDO_LARGEST_CHUNK, "the size to read");
    luaL_Buffer chunk;
    char *bytes = luaL_buffinitsize(L, &chunk, size);
    luaL_argcheck(L, stream->file, 1, "the stream is closed");
    size_t length = 0;
    ordo_check_stream_status(L, 1, ordo_stream_read(stream, bytes, size, &length));
    luaL_pushresultsize(&chunk, length);
    if (!length)
        lua_pushnil(L);
    return 1;
}

static int buffer_free(lua_State *L)
{
    ordo_buffer *buffer = luaL_checkudata(L, 1, ORDO_BUFFER);
    ordo_free(buffer->bytes);
    *buffer = (ordo_buffer){0};
    return 0;
}

int luaopen_ordo_core_stream(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__close", stream_close}, {"__gc", stream_close}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"close", stream_close}, {"read", stream_read}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"open", stream_open}, {NULL, NULL}};
    ordo_new_type(L, ORDO_STREAM, metamethods, methods);
    ordo_new_type(L, ORDO_BUFFER, (const luaL_Reg[]){{"__gc", buffer_free}, {NULL, NULL}}, NULL);
    luaL_newlib(L, functions);
    return 1;
}
