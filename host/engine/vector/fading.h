/* The gains of a cover whose units fade: one that has been covered k times is worth its weight
 * times factor k. Weights may change at any time. */
#ifndef ORDO_ENGINE_VECTOR_FADING_H
#define ORDO_ENGINE_VECTOR_FADING_H

#include "engine/order/gain_updates.h"
#include "engine/vector/view.h"

/* The most that a weight or a factor may be, so that no sum of their products overflows. */
#define ORDO_LARGEST_WORTH 1e100

typedef struct ordo_fading ordo_fading;

/* `weights`: a vector's values, one per unit, or NULL for weights of 1. `factors`: at least one, of
 * which the last holds for all higher counts. Both are copied. `*result` is set only on success. */
ordo_status ordo_fading_open(const ordo_picks *picks, uint32_t units, const double *weights,
                             ordo_vector factors, ordo_fading **result);

void ordo_fading_reweight(ordo_fading *fading, const double *weights);

/* `weights`: one for each listed unit. */
void ordo_fading_reweight_some(ordo_fading *fading, const uint32_t *units, size_t count,
                               const double *weights);

/* Notes that the counts of these columns, or of all, have changed. */
void ordo_fading_touch(ordo_fading *fading, ordo_set columns);
void ordo_fading_touch_all(ordo_fading *fading);

/* `counts`: by column, how often it has been covered. */
void ordo_fading_update(ordo_fading *fading, const int32_t *counts, ordo_view *gains);

/* Accepts NULL. */
void ordo_fading_close(ordo_fading *fading);

#endif
