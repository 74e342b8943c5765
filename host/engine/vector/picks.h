/* The tests that a greedy loop has taken, and those that wait. */
#ifndef ORDO_ENGINE_VECTOR_PICKS_H
#define ORDO_ENGINE_VECTOR_PICKS_H

#include "engine/base/arena.h"
#include "engine/matrix/prepare.h"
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

#endif
