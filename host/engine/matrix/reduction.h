/* A matrix whose equal columns are merged, stored both by row and by column. */
#ifndef ORDO_ENGINE_MATRIX_REDUCTION_H
#define ORDO_ENGINE_MATRIX_REDUCTION_H

#include "engine/kernel/sets.h"

typedef struct {
    ordo_sets rows;    /* each row's columns */
    ordo_sets columns; /* each column's rows; no two are equal and none is empty */
    uint64_t entries;
    uint32_t *column_of;   /* by unit, rising with a column's first; `columns.count` if in no row */
    int64_t *column_sizes; /* the units in each column, and then those in no row */
} ordo_reduction;

/* Some rows of a matrix or of a list of sets. */
typedef struct {
    const void *source;
    /* `scratch` has a slot for every unit and a block to spare. */
    ordo_ids (*read)(const void *source, uint32_t index, uint32_t *scratch);
    const uint32_t *chosen; /* each row's index in `source` */
    uint32_t count;
    uint32_t units;
    uint64_t entries; /* roughly, to judge whether threads would pay */
} ordo_rows;

/* A thread's own stretch of a scratch array that has room for all threads. */
static inline uint32_t *ordo_scratch_of_part(uint32_t *scratch, const ordo_rows *rows,
                                             ordo_part part)
{
    return scratch + part.index * ((size_t)rows->units + ORDO_BLOCK);
}

#endif
