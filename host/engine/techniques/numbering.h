/* Numbers 64-bit fingerprints from 0 as they are first met. Start from a zeroed ordo_numbering. */
#ifndef ORDO_ENGINE_TECHNIQUES_NUMBERING_H
#define ORDO_ENGINE_TECHNIQUES_NUMBERING_H

#include <stddef.h>
#include <stdint.h>

#include "engine/base/status.h"

typedef struct {
    uint64_t fingerprint;
    uint32_t next_number; /* its number plus one, so that zero marks a free slot */
} ordo_numbering_slot;

typedef struct {
    ordo_numbering_slot *slots;
    size_t capacity;
    uint32_t count;
} ordo_numbering;

/* `fingerprint` must be well mixed, as ordo_hash leaves it. */
ordo_status ordo_number(ordo_numbering *numbering, uint64_t fingerprint, uint32_t *number);

static inline void ordo_numbering_prefetch(const ordo_numbering *numbering, uint64_t fingerprint)
{
    if (numbering->slots)
        __builtin_prefetch(numbering->slots + (fingerprint & (numbering->capacity - 1)));
}

void ordo_numbering_free(ordo_numbering *numbering);

#endif
