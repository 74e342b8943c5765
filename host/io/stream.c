#include "io/stream.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <zlib.h>

#include "engine/base/memory.h"

enum {
    CHUNK_BYTES = 1 << 17,
    LONGEST_LINE_MB = 64,
    /* Deflate reaches 1,030 to 1 only on one short pattern repeated, which no report is. */
    HIGHEST_EXPANSION = 800,
    FREELY_EXPANDED_BYTES = 8 << 20,
};

ordo_status ordo_stream_refuse(ordo_stream *stream, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(stream->problem, sizeof stream->problem, format, values);
    va_end(values);
    return ORDO_BAD_INPUT;
}

ordo_status ordo_stream_open(ordo_stream *stream, const char *path)
{
    *stream = (ordo_stream){.file = gzopen(path, "rbe")};
    if (!stream->file)
        return ordo_stream_refuse(stream, "%s", strerror(errno));
    gzbuffer(stream->file, CHUNK_BYTES / 4);
    return ORDO_OK;
}

void ordo_stream_close(ordo_stream *stream)
{
    if (stream->file)
        gzclose(stream->file);
    ordo_free(stream->buffer);
    stream->file = NULL;
    stream->buffer = NULL;
}

static ordo_status check_zlib(ordo_stream *stream)
{
    int error = Z_OK;
    gzerror(stream->file, &error);
    switch (error) {
    case Z_OK:
        return ORDO_OK;
    case Z_MEM_ERROR:
        return ORDO_NO_MEMORY;
    case Z_ERRNO:
        return ordo_stream_refuse(stream, "%s", strerror(errno));
    case Z_BUF_ERROR:
        return ordo_stream_refuse(stream, "the gzip data is truncated (copy or write it again)");
    default:
        return ordo_stream_refuse(stream, "the gzip data is damaged (copy or write it again)");
    }
}

ordo_status ordo_stream_read(ordo_stream *stream, char *bytes, size_t size, size_t *length)
{
    int count = gzread(stream->file, bytes, (unsigned)size);
    *length = count > 0 ? (size_t)count : 0;
    stream->delivered += *length;
    if (ordo_interrupted())
        return ORDO_INTERRUPTED;
    ordo_status status = check_zlib(stream);
    if (status != ORDO_OK || stream->delivered <= FREELY_EXPANDED_BYTES)
        return status;
    z_off_t consumed = gzoffset(stream->file);
    if (consumed > 0 && stream->delivered / HIGHEST_EXPANSION > (uint64_t)consumed)
        return ordo_stream_refuse(stream,
                                  "the gzip data expands more than %d times, which is the limit "
                                  "(if it is genuine, gunzip it first)",
                                  HIGHEST_EXPANSION);
    return ORDO_OK;
}

/* Moves the unfinished line to the front and reads on. `*added` is 0 at the end. */
static ordo_status refill(ordo_stream *stream, size_t *added)
{
    size_t kept = stream->end - stream->start;
    if (kept > (size_t)LONGEST_LINE_MB << 20) {
        stream->line++;
        return ordo_stream_refuse(stream, "the line is over %d MB long, which is the limit",
                                  LONGEST_LINE_MB);
    }
    char *buffer =
        ordo_grow(stream->buffer, &stream->capacity, kept + CHUNK_BYTES + ORDO_LINE_PADDING, 1);
    if (!buffer)
        return ORDO_NO_MEMORY;
    if (stream->start)
        memmove(buffer, buffer + stream->start, kept);
    ordo_status status = ordo_stream_read(stream, buffer + kept, CHUNK_BYTES, added);
    stream->buffer = buffer;
    stream->start = 0;
    stream->end = kept + *added;
    memset(buffer + stream->end, 0, ORDO_LINE_PADDING);
    return status;
}

ordo_status ordo_stream_line(ordo_stream *stream, const char **line, size_t *length)
{
    const char *line_feed = NULL;
    for (size_t unsearched = stream->end - stream->start;;) {
        if (unsearched)
            line_feed = memchr(stream->buffer + stream->end - unsearched, '\n', unsearched);
        if (line_feed)
            break;
        ordo_status status = refill(stream, &unsearched);
        if (status != ORDO_OK)
            return status;
        if (!unsearched)
            break;
    }

    const char *start = stream->buffer + stream->start;
    const char *end = line_feed ? line_feed : stream->buffer + stream->end;
    stream->start = (size_t)(end - stream->buffer) + (line_feed != NULL);
    if (!stream->line && end - start >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0)
        start += 3;
    *line = line_feed || end > start ? start : NULL;
    stream->line += *line != NULL;
    *length = (size_t)(end - start) - (end > start && end[-1] == '\r');
    return ORDO_OK;
}
