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

#endif
