#include "bindings/support/stream.h"

#include "bindings/support/types.h"

enum { CACHE_LINE = 64 };

ordo_stream *ordo_push_stream(lua_State *L, int path_index)
{
    const char *path = ordo_check_text(L, path_index);
    ordo_stream *stream = ordo_push_object(L, ORDO_STREAM, "ordo.core.stream", sizeof *stream, 1);
    lua_pushvalue(L, path_index);
    lua_setiuservalue(L, -2, 1);
    ordo_check_stream_status(L, -1, ordo_stream_open(stream, path));
    return stream;
}

void ordo_check_stream_status(lua_State *L, int index, ordo_status status)
{
    if (status == ORDO_OK)
        return;
    ordo_stream *stream = lua_touserdata(L, index);
    ordo_stream_close(stream);
    if (status != ORDO_BAD_INPUT)
        ordo_check_status(L, status);
    lua_getiuservalue(L, index, 1);
    const char *path = lua_tostring(L, -1);
    if (stream->line)
        ordo_fail(L, "%s:%I: %s", path, (lua_Integer)stream->line, stream->problem);
    ordo_fail(L, "%s: %s", path, stream->problem);
}

ordo_buffer *ordo_push_buffer(lua_State *L)
{
    return ordo_push_object(L, ORDO_BUFFER, "ordo.core.stream", sizeof(ordo_buffer), 0);
}

const char *ordo_next_chunk(lua_State *L, int index, size_t taken, size_t held, ordo_buffer *room,
                            size_t *length)
{
    size_t size = held > ORDO_USUAL_CHUNK ? held : ORDO_USUAL_CHUNK;
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *text = lua_tolstring(L, index, length);
        *length = *length - taken < size ? *length - taken : size;
        return text + taken;
    }
    ordo_stream *stream = luaL_checkudata(L, index, ORDO_STREAM);
    luaL_argcheck(L, stream->file, index, "the stream is closed");
    char *bytes = ordo_grow(room->bytes, &room->capacity, size + CACHE_LINE, 1);
    if (!bytes)
        ordo_fail(L, "not enough memory");
    room->bytes = bytes;
    /* Some processors copy from the kernel at half the speed to an address that is not aligned. */
    bytes += -(uintptr_t)bytes % CACHE_LINE;
    ordo_check_stream_status(L, index, ordo_stream_read(stream, bytes, size, length));
    size_t mark = !taken && *length > 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    *length -= mark;
    return bytes + mark;
}
