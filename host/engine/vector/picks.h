/* The tests that a greedy loop has taken, and those that wait.
 *
 * The engine keeps its numbers by row of the prepared matrix, where tests with equal coverage share
 * a row. A loop wants them by test, and a view gives them so. */
#ifndef ORDO_ENGINE_VECTOR_PICKS_H
#define ORDO_ENGINE_VECTOR_PICKS_H

#include "engine/base/arena.h"
#include "engine/matrix/prepare.h"
#include "engine/order/weights.h"
#include "engine/vector/vector.h"

typedef struct {
    const ordo_prepared *prepared;
    uint32_t tests;
    uint32_t taken;
    uint32_t *lined_up;  /* the taken tests in order, and then the others in no order */
    uint32_t *row_at;    /* the row of each test in `lined_up` */
    uint32_t *place_of;  /* by test: where it is in `lined_up` */
    uint32_t *first_of;  /* by row: its first waiting test, or ORDO_NOWHERE */
    uint32_t *next_of;   /* by test: the next waiting test of its row */
    uint32_t *former_of; /* by test: the one before */
    uint32_t *changes;   /* scratch for views */
} ordo_picks;

/* Set `prepared` and `tests`, lay the picks out, and then start them. */
void ordo_picks_lay_out(ordo_picks *picks, ordo_arena *arena);
void ordo_picks_start(ordo_picks *picks);

static inline bool ordo_is_taken(const ordo_picks *picks, uint32_t test)
{
    return picks->place_of[test] < picks->taken;
}

/* The test must be waiting. */
void ordo_picks_take(ordo_picks *picks, uint32_t test);

/* Writes the taken tests in order, and then the others as `tie_order` or the input has them. */
void ordo_picks_order(const ordo_picks *picks, const uint32_t *tie_order, uint32_t *order);

typedef enum { ORDO_NARROW_KEYS, ORDO_WIDE_KEYS, ORDO_DOUBLES } ordo_row_format;

/* A number for each row, in an aligned array of whole blocks. */
typedef struct {
    ordo_row_format format;
    const void *values;
    ordo_power_of_two step; /* what a key of 1 is worth */
} ordo_row_values;

/* A vector with the value of each waiting test's row, and NaN for the taken tests. */
typedef struct {
    ordo_vector by_test; /* the caller's */
    void *shown;         /* the rows' values at the last update */
    bool is_filled;      /* cleared to have every test written again */
    uint32_t hidden;     /* how many taken tests have their NaN */
} ordo_view;

void ordo_view_lay_out(ordo_view *view, const ordo_picks *picks, ordo_arena *arena);

/* Writes only what has changed, where that is little. */
void ordo_view_update(ordo_view *view, const ordo_picks *picks, ordo_row_values rows);

#endif
