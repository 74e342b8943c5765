/* A cursor over a zlib stream that is inflated a piece at a time. Fresh memory for all of a large
 * section would cost more than inflating it does. */
#ifndef ORDO_IO_INFLATING_H
#define ORDO_IO_INFLATING_H

#define ZLIB_CONST
#include <zlib.h>

#include "engine/base/status.h"
#include "io/varint.h"

/* With only `in` set, it stands for bytes that need no inflating. */
typedef struct {
    ordo_cursor in;
    bool has_more;
    z_stream stream;
    const uint8_t *packed_end;
    uint8_t *buffer;
    size_t capacity;
} ordo_inflating;

/* `source` must not move until it is closed, which it must be even after a failure. */
ordo_status ordo_inflating_open(ordo_inflating *source, const uint8_t *packed, size_t length);

/* Makes `in` hold `wanted` bytes, or all that remain. A damaged stream is ORDO_BAD_INPUT. */
ordo_status ordo_inflating_need(ordo_inflating *source, size_t wanted);

void ordo_inflating_close(ordo_inflating *source);

#endif
