#include "io/dictionary.h"

enum { STEP = 16, CACHE_LINE = 64 };

typedef struct {
    uint32_t number, length;
} entry_header;

/* Takes in 16 bytes with one multiplication, as wyhash does. */
static uint64_t mix(uint64_t hash, const char *bytes)
{
    uint64_t words[2];
    memcpy(words, bytes, sizeof words);
    __uint128_t product = (__uint128_t)(words[0] ^ 0xE7037ED1A0B428DBU) * (words[1] ^ hash);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

ordo_dictionary_key ordo_dictionary_key_of(const char *name, size_t length)
{
    uint64_t hash = 0x9E3779B97F4A7C15U + length;
    for (size_t i = 0; i + STEP < length; i += STEP)
        hash = mix(hash, name + i);
    /* The last step overlaps the one before it, which saves a copy of uneven length. */
    char padded[STEP] = {0};
    hash = mix(hash, length >= STEP ? name + length - STEP : memcpy(padded, name, length));
    return (ordo_dictionary_key){name, length, (uint32_t)(hash * 0x9E3779B97F4A7C15U >> 32)};
}

void ordo_dictionary_prefetch(const ordo_dictionary *dictionary, const ordo_dictionary_key *keys,
                              int count)
{
    size_t mask = dictionary->slot_count - 1;
    for (int i = 0; dictionary->count && i < count; i++)
        __builtin_prefetch(&dictionary->slots[keys[i].hash & mask]);
    for (int i = 0; dictionary->count && i < count; i++) {
        const char *entry =
            dictionary->entries.bytes + dictionary->slots[keys[i].hash & mask].start;
        __builtin_prefetch(entry);
        __builtin_prefetch(entry + CACHE_LINE);
    }
}

bool ordo_dictionary_find(const ordo_dictionary *dictionary, ordo_dictionary_key key,
                          uint32_t *number)
{
    if (!dictionary->count)
        return false;
    size_t mask = dictionary->slot_count - 1;
    for (size_t i = key.hash & mask; dictionary->slots[i].start; i = (i + 1) & mask) {
        if (dictionary->slots[i].hash != key.hash)
            continue;
        const char *entry = dictionary->entries.bytes + dictionary->slots[i].start - 1;
        entry_header header;
        memcpy(&header, entry, sizeof header);
        if (header.length == key.length &&
            memcmp(entry + sizeof header, key.name, key.length) == 0) {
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

ordo_status ordo_dictionary_add(ordo_dictionary *dictionary, ordo_dictionary_key key,
                                uint32_t number)
{
    size_t start = dictionary->entries.length;
    if (start + key.length >= UINT32_MAX)
        return ORDO_TOO_LARGE;
    entry_header header = {number, (uint32_t)key.length};
    if ((dictionary->count * 3 >= dictionary->slot_count && !grow(dictionary)) ||
        !ordo_buffer_add(&dictionary->entries, &header, sizeof header) ||
        !ordo_buffer_add(&dictionary->entries, key.name, key.length))
        return ORDO_NO_MEMORY;
    place(dictionary->slots, dictionary->slot_count,
          (ordo_dictionary_slot){key.hash, (uint32_t)start + 1});
    dictionary->count++;
    return ORDO_OK;
}

void ordo_dictionary_clear(ordo_dictionary *dictionary)
{
    ordo_free(dictionary->slots);
    ordo_free(dictionary->entries.bytes);
    *dictionary = (ordo_dictionary){0};
}
