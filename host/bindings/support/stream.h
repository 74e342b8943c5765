/* A file being read, for the bindings that read one. */
#ifndef ORDO_BINDINGS_STREAM_H
#define ORDO_BINDINGS_STREAM_H

#include "bindings/support/check.h"
#include "io/buffer.h"
#include "io/stream.h"

#define ORDO_STREAM "ordo.Stream"
#define ORDO_BUFFER "ordo.Buffer"

/* zlib copies a plain file once more if it is read in pieces near the size of its own buffer. */
enum { ORDO_USUAL_CHUNK = 1 << 17, ORDO_LARGEST_CHUNK = 1 << 30 };

/* Opens the path at `path_index` and pushes the stream's owner. Raises if it cannot. */
ordo_stream *ordo_push_stream(lua_State *L, int path_index);

/* Unless `status` is ORDO_OK, closes the stream at `index` and raises, naming file and line. */
void ordo_check_stream_status(lua_State *L, int index, ordo_status status);

/* Pushes bytes that can be used again and again. A new string for each piece of a large file would
 * keep the collector as busy as the parser. */
ordo_buffer *ordo_push_buffer(lua_State *L);

/* The next piece of the string or stream at `index`, of which `taken` bytes have been had. It lies
 * in `room`, or in the string. A parser reads an unfinished token again with each piece, so the
 * piece is at least as long as what is `held`. `*length` is 0 at the end. */
const char *ordo_next_chunk(lua_State *L, int index, size_t taken, size_t held, ordo_buffer *room,
                            size_t *length);

#endif
