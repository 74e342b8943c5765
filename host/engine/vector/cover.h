/* The state of a greedy loop over coverage: which units are covered, and what each test would gain.
 *
 * A round lasts from one reset to the next. A unit is worth its weight until the round covers it,
 * and then nothing, unless it has been given a way to fade (see fading.h). Gains are worked out
 * only when they are read. */
#ifndef ORDO_ENGINE_VECTOR_COVER_H
#define ORDO_ENGINE_VECTOR_COVER_H

#include "engine/order/weighted.h"
#include "engine/vector/fading.h"

typedef struct {
    ordo_picks picks;
    uint32_t units;
    ordo_view gains;
    ordo_fading *fading; /* or NULL */

    uint16_t *uncovered; /* the columns that the round has not covered */
    int32_t *counts;     /* by column: how often it has covered it, apart from... */
    uint32_t *uncounted; /* ...these rows */
    uint32_t uncounted_count;
    bool has_started_counts; /* whether `counts` is of this round */

    /* The rest serves gains that do not fade. */
    ordo_weighted weighted;
    ordo_gain_updater updater;
    ordo_row_values keys;
    void *totals, *current; /* keys with nothing covered, and as they now are */
    uint32_t first_row;     /* of the round, or ORDO_NOWHERE */
    uint32_t *covered;      /* the columns that the round has covered, in that order */
    uint32_t covered_count;
    uint32_t first_row_count;  /* how many of them its first row covered */
    uint32_t subtracted;       /* how many of them `current` has lost */
    bool has_started_keys;     /* whether `current` is of this round */
    uint16_t *scratch_columns; /* a bitset */
    ordo_arena arena;
} ordo_cover;

/* `weights`: one finite, non-negative value per unit, or NULL. Prepares the matrix at first use.
 * Close the cover on failure too. */
ordo_status ordo_cover_open(ordo_cover *cover, ordo_matrix *coverage, const double *weights);

/* Has units fade from now on. `weights` and `factors` are as for ordo_fading_open. */
ordo_status ordo_cover_fade(ordo_cover *cover, const double *weights, ordo_vector factors);

/* Covers a test's units once more, and returns how many of them were uncovered. */
uint32_t ordo_cover_mark(ordo_cover *cover, uint32_t test);

void ordo_cover_reset(ordo_cover *cover);

/* Brings `gains.by_test`, which the caller has set, up to date. */
void ordo_cover_update_gains(ordo_cover *cover);

/* Writes how often the round has covered each unit. */
void ordo_cover_counts(ordo_cover *cover, double *by_unit);

void ordo_cover_close(ordo_cover *cover);

#endif
