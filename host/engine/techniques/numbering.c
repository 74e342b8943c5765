#include "engine/techniques/numbering.h"

#include "engine/base/memory.h"
#include "engine/matrix/matrix.h"

enum { FIRST_CAPACITY = 64 };

static ordo_numbering_slot *find_slot(const ordo_numbering *numbering, uint64_t fingerprint)
{
    size_t mask = numbering->capacity - 1;
    size_t at = fingerprint & mask;
    while (numbering->slots[at].next_number && numbering->slots[at].fingerprint != fingerprint)
        at = (at + 1) & mask;
    return &numbering->slots[at];
}

static ordo_status double_capacity(ordo_numbering *numbering)
{
    ordo_numbering larger = *numbering;
    larger.capacity = numbering->capacity ? 2 * numbering->capacity : FIRST_CAPACITY;
    larger.slots = ordo_allocate_zeroed(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return ORDO_NO_MEMORY;
    for (size_t at = 0; at < numbering->capacity; at++)
        if (numbering->slots[at].next_number)
            *find_slot(&larger, numbering->slots[at].fingerprint) = numbering->slots[at];
    ordo_free(numbering->slots);
    *numbering = larger;
    return ORDO_OK;
}

ordo_status ordo_number(ordo_numbering *numbering, uint64_t fingerprint, uint32_t *number)
{
    if (numbering->count > ORDO_MAX_UNITS)
        return ORDO_TOO_LARGE;
    if (numbering->count >= numbering->capacity / 2 && double_capacity(numbering) != ORDO_OK)
        return ORDO_NO_MEMORY;
    ordo_numbering_slot *slot = find_slot(numbering, fingerprint);
    if (!slot->next_number)
        *slot = (ordo_numbering_slot){fingerprint, ++numbering->count};
    *number = slot->next_number - 1;
    return ORDO_OK;
}

void ordo_numbering_free(ordo_numbering *numbering)
{
    ordo_free(numbering->slots);
    *numbering = (ordo_numbering){0};
}
