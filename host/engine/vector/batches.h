/* Scores for searches whose decisions are made in Lua: many orders or subsets in one call. */
#ifndef ORDO_ENGINE_VECTOR_BATCHES_H
#define ORDO_ENGINE_VECTOR_BATCHES_H

#include "engine/score/fitness.h"
#include "engine/vector/vector.h"

typedef struct {
    const uint32_t *const *orders;
    size_t count;
    const double *weights; /* one finite, non-negative value per unit, or NULL */
    const double *costs;   /* likewise per test */
} ordo_order_scoring;

/* Writes each order's APLC. With weights or costs it is APFDc, with units in the place of faults.
 * A score that is undefined is NaN. */
ordo_status ordo_score_orders(const ordo_fitness *fitness, uint32_t units,
                              const ordo_order_scoring *scoring, double *scores);

/* What some tests cover together. */
typedef struct {
    const ordo_prepared *prepared;
    const int64_t *weights; /* by column */
    uint16_t *covered;      /* scratch: a bitset of the columns */
} ordo_subset_scoring;

int64_t ordo_weight_of_subset(const ordo_subset_scoring *scoring, const uint32_t *tests,
                              size_t count);

/* Sorts `count` candidates into Pareto fronts. Front 1 is those that no other dominates, front 2
 * those that only front 1 dominates, and so on. Objectives are `largest_first`, and
 * hold no NaN. */
ordo_status ordo_find_fronts(const ordo_sort_key *objectives, size_t objective_count,
                             uint32_t count, double *fronts);

#endif
