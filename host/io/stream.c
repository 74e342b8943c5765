#include "io/stream.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include <zlib.h>

#include "engine/base/memory.h"

enum {
    CHUNK_BYTES = 1 << 17,
    LONGEST_LINE_MB = 64,
    /* Deflate reaches 1,030 to 1 only on one short pattern repeated, which no report is. */
    HIGHEST_EXPANSION = 800,
    FREELY_EXPANDED_BYTES = 8 << 20,
    /* A small archive must not fill the memory with what the reader makes of it. */
    FREE_MEMORY_MB = 256,
    MEMORY_PER_PACKED_BYTE = 64,
};

struct ordo_decoder {
    iconv_t conversion;
    char encoding[40];
    char *next; /* the bytes that have been read and not yet converted */
    size_t left;
    char bytes[CHUNK_BYTES];
};

static uint64_t peak_memory(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss * 1024;
}

ordo_status ordo_stream_refuse(ordo_stream *stream, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(stream->problem, sizeof stream->problem, format, values);
    va_end(values);
    return ORDO_BAD_INPUT;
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

ordo_status ordo_stream_decode(ordo_stream *stream, const char *encoding)
{
    if (stream->decoder)
        return ORDO_OK;
    iconv_t conversion = iconv_open("UTF-8", encoding);
    if ((intptr_t)conversion == -1)
        return ordo_stream_refuse(stream, "the encoding '%s' is unknown (save the file as UTF-8)",
                                  encoding);
    stream->decoder = ordo_allocate_zeroed(1, sizeof *stream->decoder);
    if (!stream->decoder) {
        iconv_close(conversion);
        return ORDO_NO_MEMORY;
    }
    stream->decoder->conversion = conversion;
    stream->decoder->next = stream->decoder->bytes;
    snprintf(stream->decoder->encoding, sizeof stream->decoder->encoding, "%s", encoding);
    return ORDO_OK;
}

static ordo_status follow_byte_order_mark(ordo_stream *stream)
{
    unsigned char mark[2] = {0};
    for (int count = gzread(stream->file, mark, sizeof mark); count > 0; count--)
        gzungetc(mark[count - 1], stream->file);
    if (mark[0] == 0xFF && mark[1] == 0xFE)
        return ordo_stream_decode(stream, "UTF-16LE");
    if (mark[0] == 0xFE && mark[1] == 0xFF)
        return ordo_stream_decode(stream, "UTF-16BE");
    return ORDO_OK;
}

ordo_status ordo_stream_open(ordo_stream *stream, const char *path)
{
    *stream = (ordo_stream){.file = gzopen(path, "rbe"), .memory_at_start = peak_memory()};
    if (!stream->file)
        return ordo_stream_refuse(stream, "%s", strerror(errno));
    gzbuffer(stream->file, CHUNK_BYTES / 4);
    ordo_status status = follow_byte_order_mark(stream);
    return status == ORDO_OK ? check_zlib(stream) : status;
}

void ordo_stream_close(ordo_stream *stream)
{
    if (stream->file)
        gzclose(stream->file);
    if (stream->decoder)
        iconv_close(stream->decoder->conversion);
    ordo_free(stream->decoder);
    ordo_free(stream->buffer);
    stream->file = NULL;
    stream->decoder = NULL;
    stream->buffer = NULL;
}

static ordo_status check_expansion(ordo_stream *stream)
{
    z_off_t packed = gzoffset(stream->file);
    if (packed <= 0)
        return ORDO_OK;
    if (stream->delivered / HIGHEST_EXPANSION > (uint64_t)packed)
        return ordo_stream_refuse(stream,
                                  "the gzip data expands more than %d times, which is the limit "
                                  "(if it is genuine, gunzip it first)",
                                  HIGHEST_EXPANSION);
    /* Lua lets its memory double before it collects, whatever is being read. */
    uint64_t allowed = 2 * stream->memory_at_start + ((uint64_t)FREE_MEMORY_MB << 20) +
                       MEMORY_PER_PACKED_BYTE * (uint64_t)packed;
    if (peak_memory() > allowed)
        return ordo_stream_refuse(stream,
                                  "the gzip data expands past the limit on memory, %d MiB and %d "
                                  "times its size (if it is genuine, gunzip it first)",
                                  FREE_MEMORY_MB, MEMORY_PER_PACKED_BYTE);
    return ORDO_OK;
}

static ordo_status read_bytes(ordo_stream *stream, char *bytes, size_t size, size_t *length)
{
    int count = gzread(stream->file, bytes, (unsigned)size);
    *length = count > 0 ? (size_t)count : 0;
    stream->delivered += *length;
    if (ordo_interrupted())
        return ORDO_INTERRUPTED;
    ordo_status status = check_zlib(stream);
    if (status != ORDO_OK || stream->delivered <= FREELY_EXPANDED_BYTES || gzdirect(stream->file))
        return status;
    return check_expansion(stream);
}

static ordo_status read_decoded(ordo_stream *stream, char *bytes, size_t size, size_t *length)
{
    struct ordo_decoder *from = stream->decoder;
    for (size_t room = size;;) {
        bool stopped = iconv(from->conversion, &from->next, &from->left, &bytes, &room) == SIZE_MAX;
        *length = size - room;
        if (stopped && errno == E2BIG)
            return ORDO_OK;
        size_t added = 0;
        if (!stopped || errno == EINVAL) {
            from->next = memmove(from->bytes, from->next, from->left);
            ordo_status status =
                read_bytes(stream, from->bytes + from->left, CHUNK_BYTES - from->left, &added);
            if (status != ORDO_OK || from->left + added == 0)
                return status;
        }
        if (!added)
            return ordo_stream_refuse(stream,
                                      "byte %llu is not valid in %s, which the file says it is "
                                      "written in (save it as UTF-8)",
                                      (unsigned long long)(stream->delivered - from->left) + 1,
                                      from->encoding);
        from->left += added;
    }
}

ordo_status ordo_stream_read(ordo_stream *stream, char *bytes, size_t size, size_t *length)
{
    if (stream->decoder)
        return read_decoded(stream, bytes, size, length);
    return read_bytes(stream, bytes, size, length);
}

static ordo_status refuse_long_line(ordo_stream *stream)
{
    stream->line++;
    return ordo_stream_refuse(stream, "the line is longer than the limit of %d MiB",
                              LONGEST_LINE_MB);
}

/* Moves the unfinished line to the front and reads on. `*added` is 0 at the end. */
static ordo_status refill(ordo_stream *stream, size_t *added)
{
    size_t kept = stream->end - stream->start;
    if (kept > ((size_t)LONGEST_LINE_MB << 20) + CHUNK_BYTES)
        return refuse_long_line(stream);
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

/* A lone carriage return ends lines only in a file whose first line ends so. */
static ordo_status choose_ending(ordo_stream *stream)
{
    size_t added = 0;
    ordo_status status = refill(stream, &added);
    stream->ending = '\n';
    if (status == ORDO_OK) {
        const char *end = stream->buffer + strcspn(stream->buffer, "\r\n");
        if (*end == '\r' && end[strspn(end, "\r")] != '\n' && end[1])
            stream->ending = '\r';
    }
    return status;
}

ordo_status ordo_stream_line(ordo_stream *stream, const char **line, size_t *length)
{
    ordo_status status = stream->ending ? ORDO_OK : choose_ending(stream);
    if (status != ORDO_OK)
        return status;
    const char *line_feed = NULL;
    for (size_t unsearched = stream->end - stream->start;;) {
        if (unsearched)
            line_feed =
                memchr(stream->buffer + stream->end - unsearched, stream->ending, unsearched);
        if (line_feed)
            break;
        status = refill(stream, &unsearched);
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
    *length = (size_t)(end - start) - (end > start && end[-1] == '\r');
    if (*length > (size_t)LONGEST_LINE_MB << 20)
        return refuse_long_line(stream);
    stream->line += *line != NULL;
    return ORDO_OK;
}
