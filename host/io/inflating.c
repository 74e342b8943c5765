#include "io/inflating.h"

#include <string.h>

#include "engine/base/memory.h"

enum { PIECE = 1 << 18 };

ordo_status ordo_inflating_open(ordo_inflating *source, const uint8_t *packed, size_t length)
{
    *source = (ordo_inflating){.in = {packed, packed},
                               .has_more = true,
                               .stream.next_in = packed,
                               .packed_end = packed + length};
    return inflateInit(&source->stream) == Z_OK ? ORDO_OK : ORDO_NO_MEMORY;
}

static ordo_status inflate_piece(ordo_inflating *source)
{
    size_t held = (size_t)(source->in.end - source->in.next);
    if (held)
        memmove(source->buffer, source->in.next, held);
    uint8_t *buffer = ordo_grow(source->buffer, &source->capacity, held + PIECE, 1);
    if (!buffer)
        return ORDO_NO_MEMORY;
    source->buffer = buffer;

    z_stream *stream = &source->stream;
    size_t packed = (size_t)(source->packed_end - stream->next_in);
    stream->avail_in = packed < PIECE ? (uInt)packed : PIECE;
    stream->next_out = buffer + held;
    stream->avail_out = PIECE;
    int result = inflate(stream, Z_NO_FLUSH);
    source->in = (ordo_cursor){buffer, stream->next_out};
    source->has_more = result == Z_OK;
    if (result == Z_MEM_ERROR)
        return ORDO_NO_MEMORY;
    return result == Z_OK || result == Z_STREAM_END ? ORDO_OK : ORDO_BAD_INPUT;
}

ordo_status ordo_inflating_need(ordo_inflating *source, size_t wanted)
{
    ordo_status status = ORDO_OK;
    while (status == ORDO_OK && source->has_more &&
           (size_t)(source->in.end - source->in.next) < wanted)
        status = inflate_piece(source);
    return status;
}

void ordo_inflating_close(ordo_inflating *source)
{
    inflateEnd(&source->stream);
    ordo_free(source->buffer);
}
