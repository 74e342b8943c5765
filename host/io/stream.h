/* Reads a plain or gzipped file in chunks or in lines. Text that starts with the byte order mark of
 * UTF-16 comes as UTF-8, mark included. */
#ifndef ORDO_IO_STREAM_H
#define ORDO_IO_STREAM_H

#include <stddef.h>
#include <stdint.h>

#include "engine/base/status.h"

typedef struct {
    struct gzFile_s *file;        /* NULL once closed */
    struct ordo_decoder *decoder; /* NULL where bytes pass as they are */
    uint64_t delivered;
    uint64_t memory_at_start;
    uint64_t line; /* the number of the last line read */
    char ending;   /* of lines, once one has been read */
    char *buffer;
    size_t capacity, start, end;
    char problem[240]; /* after ORDO_BAD_INPUT: what was found, and what would work */
} ordo_stream;

/* The stream needs closing whatever this returns. */
ordo_status ordo_stream_open(ordo_stream *stream, const char *path);

/* Has a new stream convert to UTF-8 from an encoding, by iconv's name for it. */
ordo_status ordo_stream_decode(ordo_stream *stream, const char *encoding);

void ordo_stream_close(ordo_stream *stream);

/* Reads up to `size` bytes, at most 2^30, and of converted text at least 4. `*length` is 0 at the
 * end. */
ordo_status ordo_stream_read(ordo_stream *stream, char *bytes, size_t size, size_t *length);

/* The next line without its ending, and the first without a byte order mark; NULL at the end.
 * It lasts until the next call. ORDO_LINE_PADDING bytes after it may be read, and the first of
 * them is no digit. Do not mix with ordo_stream_read. */
ordo_status ordo_stream_line(ordo_stream *stream, const char **line, size_t *length);
enum { ORDO_LINE_PADDING = 64 };

/* Sets `problem`, as printf would, and returns ORDO_BAD_INPUT. */
__attribute__((format(printf, 2, 3))) ordo_status ordo_stream_refuse(ordo_stream *stream,
                                                                     const char *format, ...);

#endif
