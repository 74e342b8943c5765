/* The state of a loop over distances: how far each waiting test is from the tests taken so far. It
 * is worked out only when it is read. */
#ifndef ORDO_ENGINE_VECTOR_SPACING_H
#define ORDO_ENGINE_VECTOR_SPACING_H

#include "engine/order/gain_updates.h"
#include "engine/vector/view.h"

/* What is kept of a test's distances to the taken tests. */
typedef enum {
    ORDO_LEAST_DISTANCE,
    ORDO_GREATEST_DISTANCE,
    ORDO_SUMMED_DISTANCE,
    ORDO_LAST_DISTANCE,
    ORDO_DISTANCE_SUMMARIES
} ordo_distance_summary;

typedef struct {
    ordo_view view;
    ordo_vector by_row;
    uint32_t included; /* how many taken tests it has dealt with, or ORDO_NOWHERE if none yet */
} ordo_distance_record;

typedef struct {
    ordo_picks picks;
    ordo_set_metric metric;
    uint32_t forgotten; /* how many tests had been taken at the last reset */
    ordo_distance_record records[ORDO_DISTANCE_SUMMARIES];

    uint32_t origin;           /* a row, or ORDO_NOWHERE */
    ordo_gain_updater updater; /* whose first pick is the origin */
    int32_t *sizes;            /* by row */
    double *distances;         /* by row: from the origin */
    uint16_t *scratch_columns;
    ordo_arena arena;
} ordo_spacing;

/* Prepares the matrix at first use. Close the spacing on failure too. */
ordo_status ordo_spacing_open(ordo_spacing *spacing, ordo_matrix *coverage, ordo_set_metric metric);

/* Forgets the distances to the tests taken so far, which stay taken. */
void ordo_spacing_reset(ordo_spacing *spacing);

/* Brings the record's `view.by_test`, which the caller has set, up to date. */
ordo_status ordo_spacing_update(ordo_spacing *spacing, ordo_distance_summary summary);

/* Writes the distance from one test to each test. */
void ordo_spacing_measure(ordo_spacing *spacing, uint32_t test, double *by_test);

void ordo_spacing_close(ordo_spacing *spacing);

#endif
