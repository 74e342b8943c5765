/* The distances from one test to all the others, in memory that follows the matrix.
 *
 * Tests with equal rows are one point, numbered as the prepared matrix numbers its rows. */
#ifndef ORDO_ENGINE_TECHNIQUES_POINT_DISTANCES_H
#define ORDO_ENGINE_TECHNIQUES_POINT_DISTANCES_H

#include "engine/matrix/prepare.h"
#include "engine/order/gain_updates.h"
#include "engine/techniques/shares.h"

/* Manhattan distances are for whole shares only. */
typedef enum { ORDO_EUCLIDEAN, ORDO_MANHATTAN } ordo_metric;

typedef struct {
    uint32_t points;
    const uint32_t *point_of; /* by test */

    const ordo_shares *shares;
    ordo_metric metric;
    ordo_gain_updater updater;
    uint32_t *test_of;       /* by point */
    uint32_t origin;         /* the point last measured from, or `points` */
    int64_t *products;       /* by point: its dot product with the origin */
    int64_t *squares;        /* by point: its dot product with itself */
    int32_t *unit_changes;   /* by unit: from one origin to the next */
    int64_t *column_changes; /* by prepared column: what those add to a product */
    bool *is_listed;         /* by prepared column */
    uint32_t *first_columns; /* by unit: a linked list of its columns in the matrix, from 1 */
    uint32_t *next_columns;
    uint32_t *scratch[2];
    ordo_arena arena;
} ordo_point_distances;

/* Prepares the matrix at first use. Close `from` on failure too. */
ordo_status ordo_point_distances_open(ordo_point_distances *from, const ordo_shares *shares,
                                      ordo_metric metric);

/* Makes a point the origin. That is quickest for a point that resembles the last origin. */
void ordo_point_distances_move(ordo_point_distances *from, uint32_t origin);

/* Writes the origin's distance to each of `count` other points. */
void ordo_distances_to_some(const ordo_point_distances *from, const uint32_t *points,
                            uint32_t count, float *distances);

void ordo_point_distances_close(ordo_point_distances *from);

#endif
