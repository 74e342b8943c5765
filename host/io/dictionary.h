/* Numbers by name, for reports that name the same tests millions of times.
 * Start from a zeroed ordo_dictionary. */
#ifndef ORDO_IO_DICTIONARY_H
#define ORDO_IO_DICTIONARY_H

#include <stdint.h>

#include "engine/base/status.h"
#include "io/buffer.h"

typedef struct {
    uint32_t hash;
    uint32_t start; /* of its entry in `entries`, plus 1; 0 in an empty slot */
} ordo_dictionary_slot;

typedef struct {
    ordo_dictionary_slot *slots;
    size_t slot_count, count;
    ordo_buffer entries; /* each a number, a length and a name */
} ordo_dictionary;

/* A name, which stays where it is, and its hash. */
typedef struct {
    const char *name;
    size_t length;
    uint32_t hash;
} ordo_dictionary_key;

ordo_dictionary_key ordo_dictionary_key_of(const char *name, size_t length);

/* Lets the waits for memory overlap when several names are about to be looked for. */
void ordo_dictionary_prefetch(const ordo_dictionary *dictionary, const ordo_dictionary_key *keys,
                              int count);

/* Whether the name is there. If so, sets `*number`. */
bool ordo_dictionary_find(const ordo_dictionary *dictionary, ordo_dictionary_key key,
                          uint32_t *number);

/* Adds a name that is not there yet. */
ordo_status ordo_dictionary_add(ordo_dictionary *dictionary, ordo_dictionary_key key,
                                uint32_t number);

/* Frees the names and empties the dictionary. */
void ordo_dictionary_clear(ordo_dictionary *dictionary);

#endif
