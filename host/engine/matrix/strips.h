/* A matrix cut into strips of 32 rows. A mask says which of a strip's rows have an id. */
#ifndef ORDO_ENGINE_MATRIX_STRIPS_H
#define ORDO_ENGINE_MATRIX_STRIPS_H

#include "engine/kernel/sets.h"

/* With no more rows than this, no column needs a chunk to bridge a gap. */
enum { ORDO_STRIP_ROWS = 32, ORDO_MOST_ROWS_IN_STRIPS = ORDO_LONGEST_STEP * ORDO_BLOCK };

typedef struct {
    uint32_t id, mask;
} ordo_strip_entry;

/* The masks that are not zero. Start with `starts`, zeroed: a slot for each strip, and one more. */
typedef struct {
    size_t *starts;
    uint32_t count;
    ordo_strip_entry *entries; /* the caller's to free */
    size_t capacity;
} ordo_strips;

/* Appends a strip, and returns its entries to fill, or NULL. */
ordo_strip_entry *ordo_strips_add(ordo_strips *strips, size_t entries);

/* Gives each id the set of its rows. `columns` starts with only `count` and `universe` set. */
ordo_status ordo_strips_to_columns(const ordo_strips *strips, ordo_sets *columns);

#endif
