/* Merges the units that some rows cannot tell apart, and indexes the result both ways. */
#ifndef ORDO_ENGINE_REDUCE_H
#define ORDO_ENGINE_REDUCE_H

#include "engine/kernel/sets.h"

typedef struct {
    ordo_sets rows;    /* each row's columns */
    ordo_sets columns; /* each column's rows; no two are equal and none is empty */
    uint64_t entries;
    uint32_t *column_of;   /* by unit, rising with a column's first; `columns.count` if in no row */
    int64_t *column_sizes; /* the units in each column, and then those in no row */
} ordo_reduction;

typedef struct {
    const uint32_t *ids; /* rising */
    uint32_t count;
} ordo_ids;

/* Some rows of a matrix or of a list of sets. */
typedef struct {
    const void *source;
    /* `scratch` has a slot for every unit and a block to spare. */
    ordo_ids (*read)(const void *source, uint32_t index, uint32_t *scratch);
    const uint32_t *chosen; /* each row's index in `source` */
    uint32_t count;
    uint32_t units;
} ordo_rows;

ordo_rows ordo_rows_of_sets(const ordo_sets *sets, const uint32_t *chosen, uint32_t count);

/* `result` starts zeroed, and is to be freed on failure too. */
ordo_status ordo_reduce(ordo_rows rows, ordo_reduction *result);

/* For tests: the same, with a first guess at equal units that uses so few bits of each row's hash
 * that it is likely to be wrong. */
ordo_status ordo_reduce_after_guess(ordo_rows rows, uint64_t hash_mask, ordo_reduction *result);

/* Adds each unit's weight to its column's. `sums` has one slot more than there are columns. */
void ordo_reduce_weights(const ordo_reduction *reduction, const int64_t *weights, uint32_t units,
                         int64_t *sums);

void ordo_reduction_free(ordo_reduction *reduction);

#endif
