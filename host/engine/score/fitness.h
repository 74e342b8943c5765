/* APLC for searches, which score many orders of one matrix. An order's cost is the sum, over the
 * covered units, of the position from 1 that first covers each. A lower cost is a higher APLC. */
#ifndef ORDO_ENGINE_SCORE_FITNESS_H
#define ORDO_ENGINE_SCORE_FITNESS_H

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"
#include "engine/score/common_columns.h"

enum { ORDO_STAGED_LANES = 4 };

typedef struct {
    const ordo_prepared *prepared;
    uint32_t tests;
    bool in_lanes; /* whether positions and costs fit the lanes of `batch` */
    uint16_t *bitset;
    uint32_t *ids;
    uint32_t *sorted_columns; /* those with the most rows first */
    uint64_t *column_lengths;
    ordo_arena arena;

    /* The index, which is there only if `in_lanes`. */
    ordo_common_columns common;
    ordo_order_batch batch;               /* of the other columns */
    int16_t (*staged)[ORDO_STAGED_LANES]; /* by row */
    ordo_arena index_arena;
} ordo_fitness;

/* `many`: whether enough orders will follow to repay an index of the columns.
 * Prepares the matrix at first use. Call ordo_fitness_close on failure too. */
ordo_status ordo_fitness_open(ordo_fitness *fitness, ordo_matrix *coverage, bool many);

/* Quickest for a multiple of ORDO_LANES orders. */
void ordo_fitness_costs(const ordo_fitness *fitness, const uint32_t *const *orders, size_t count,
                        uint64_t *costs);

/* The place of the first of at most ORDO_LANES orders with the lowest cost, if that is under
 * `*lowest`, which then takes it. Otherwise `count`. */
size_t ordo_fitness_improvement(const ordo_fitness *fitness, const uint32_t *const *orders,
                                size_t count, uint64_t *lowest);

/* Writes where each of at most ORDO_LANES orders first covers each column of the prepared matrix.
 */
void ordo_fitness_firsts(const ordo_fitness *fitness, const uint32_t *const *orders, size_t count,
                         ordo_first_positions *firsts);

void ordo_fitness_close(ordo_fitness *fitness);

#endif
