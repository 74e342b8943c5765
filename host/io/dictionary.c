#include "io/dictionary.h"

typedef struct {
    uint32_t number, length;
} entry_header;

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static uint32_t hash_of(const char *name, size_t length)
{
    uint64_t hash = length;
    uint64_t word = 0;
    for (size_t i = 0; i + sizeof word < length; i += sizeof word) {
        memcpy(&word, name + i, sizeof word);
        hash = mix(hash, word);
    }
    /* The last word overlaps the one before it, which saves a copy of uneven length. */
    if (length >= sizeof word)
        memcpy(&word, name + length - sizeof word, sizeof word);
    else
        memcpy(&word, name, length);
    return (uint32_t)mix(mix(hash, word), 0);
}

bool ordo_dictionary_find(const ordo_dictionary *dictionary, const char *name, size_t length,
                          uint32_t *number)
{
    if (!dictionary->count)
        return false;
    uint32_t hash = hash_of(name, length);
    size_t mask = dictionary->slot_count - 1;
    for (size_t i = hash & mask; dictionary->slots[i].start; i = (i + 1) & mask) {
        if (dictionary->slots[i].hash != hash)
            continue;
        const char *entry = dictionary->entries.bytes + dictionary->slots[i].start - 1;
        entry_header header;
        memcpy(&header, entry, sizeof header);
        if (header.length == length && memcmp(entry + sizeof header, name, length) == 0) {
            *number = header.number;
            return true;
        }
    }
    return false;
}

static void place(ordo_dictionary_slot *slots, size_t slot_count, ordo_dictionary_slot slot)
{
    size_t i = slot.hash & (slot_count - 1);
    while (slots[i].start)
        i = (i + 1) & (slot_count - 1);
    slots[i] = slot;
}

static bool grow(ordo_dictionary *dictionary)
{
    size_t slot_count = dictionary->slot_count ? 2 * dictionary->slot_count : 1024;
    ordo_dictionary_slot *slots = ordo_allocate_zeroed(slot_count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < dictionary->slot_count; i++)
        if (dictionary->slots[i].start)
            place(slots, slot_count, dictionary->slots[i]);
    ordo_free(dictionary->slots);
    dictionary->slots = slots;
    dictionary->slot_count = slot_count;
    return true;
}

ordo_status ordo_dictionary_add(ordo_dictionary *dictionary, const char *name, size_t length,
                                uint32_t number)
{
    size_t start = dictionary->entries.length;
    if (start + length >= UINT32_MAX)
        return ORDO_TOO_LARGE;
    entry_header header = {number, (uint32_t)length};
    if ((dictionary->count * 3 >= dictionary->slot_count && !grow(dictionary)) ||
        !ordo_buffer_add(&dictionary->entries, &header, sizeof header) ||
        !ordo_buffer_add(&dictionary->entries, name, length))
        return ORDO_NO_MEMORY;
    place(dictionary->slots, dictionary->slot_count,
          (ordo_dictionary_slot){hash_of(name, length), (uint32_t)start + 1});
    dictionary->count++;
    return ORDO_OK;
}

void ordo_dictionary_clear(ordo_dictionary *dictionary)
{
    ordo_free(dictionary->slots);
    ordo_free(dictionary->entries.bytes);
    *dictionary = (ordo_dictionary){0};
}
