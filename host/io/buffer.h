/* Bytes that are gathered piece by piece. Start from a zeroed ordo_buffer, and ordo_free `bytes`.
 */
#ifndef ORDO_IO_BUFFER_H
#define ORDO_IO_BUFFER_H

#include <stdbool.h>
#include <string.h>

#include "engine/base/memory.h"

typedef struct {
    char *bytes;
    size_t length, capacity;
} ordo_buffer;

/* False if there is no memory. */
static inline bool ordo_buffer_add(ordo_buffer *buffer, const void *bytes, size_t length)
{
    if (buffer->length + length >= buffer->capacity) {
        char *grown = ordo_grow(buffer->bytes, &buffer->capacity, buffer->length + length + 1, 1);
        if (!grown)
            return false;
        buffer->bytes = grown;
    }
    if (length)
        memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    return true;
}

/* Hands the bytes of `from` to `to`, and leaves it empty, with the room that `to` had. */
static inline void ordo_buffer_hand_over(ordo_buffer *to, ordo_buffer *from)
{
    ordo_buffer room = {to->bytes, 0, to->capacity};
    *to = *from;
    *from = room;
}

#endif
