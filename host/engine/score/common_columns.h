/* The columns that many tests have. Nearly any order covers all of them within its first few tests,
 * so reading those tests is quicker than finding the earliest of each column's many rows. */
#ifndef ORDO_ENGINE_SCORE_COMMON_COLUMNS_H
#define ORDO_ENGINE_SCORE_COMMON_COLUMNS_H

#include "engine/base/arena.h"
#include "engine/kernel/batch.h"
#include "engine/matrix/prepare.h"

/* Start with `prepared`, `columns` and `count`. */
typedef struct {
    const ordo_prepared *prepared;
    const uint32_t *columns; /* those with the most rows first */
    uint32_t count;

    size_t words;    /* in a bitset, which has a bit for each of `columns` */
    uint64_t *rows;  /* a bitset for each row */
    uint32_t *sizes; /* by bit: the column's units */
} ordo_common_columns;

void ordo_common_columns_lay_out(ordo_common_columns *common, ordo_arena *arena);

/* `ids`: scratch for the rows of a column. */
void ordo_common_columns_fill(const ordo_common_columns *common, uint32_t *ids);

/* The sum, over their units, of the position from 1 that first covers each. Also writes each
 * column's position to a lane, unless `firsts` is NULL. */
uint64_t ordo_common_columns_cost(const ordo_common_columns *common, const uint32_t *order,
                                  ordo_first_positions *firsts, size_t lane);

#endif
