/* The engine keeps its numbers by row of the prepared matrix, where tests with equal coverage share
 * a row. A loop wants them by test, and a view gives them so. */
#ifndef ORDO_ENGINE_VECTOR_VIEW_H
#define ORDO_ENGINE_VECTOR_VIEW_H

#include "engine/order/weights.h"
#include "engine/vector/picks.h"

typedef enum { ORDO_NARROW_KEYS, ORDO_WIDE_KEYS, ORDO_DOUBLES } ordo_row_format;

/* A number for each row, in an aligned array of whole blocks. */
typedef struct {
    ordo_row_format format;
    const void *values;
    ordo_power_of_two step; /* what a key of 1 is worth */

    /* If only the rows of some columns can have changed since the last update, these list them. */
    const uint32_t *changed_columns;
    size_t changed_column_count;
} ordo_row_values;

/* A vector with the value of each waiting test's row, and NaN for the taken tests. */
typedef struct ordo_view {
    ordo_vector by_test; /* the caller's */
    void *shown;         /* the rows' values at the last update */
    bool is_filled;      /* cleared to have every test written again */
    uint32_t hidden;     /* how many taken tests have their NaN */
    double *peaks;       /* by stretch of `by_test`: its largest value, unless it is stale */
    uint64_t *stale;     /* a bit for each stretch */
    uint32_t *changes;   /* scratch */
} ordo_view;

void ordo_view_lay_out(ordo_view *view, const ordo_picks *picks, ordo_arena *arena);

/* Writes only what has changed, where that is little. */
void ordo_view_update(ordo_view *view, const ordo_picks *picks, const ordo_row_values *rows);

/* A vector of the largest value in each stretch of the view, which makes an arg-max quick. */
const double *ordo_view_peaks(const ordo_view *view);

#endif
