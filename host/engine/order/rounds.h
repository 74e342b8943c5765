/* The additional strategy on a reduced matrix. A round lasts from one reset to the next. */
#ifndef ORDO_ENGINE_ORDER_ROUNDS_H
#define ORDO_ENGINE_ORDER_ROUNDS_H

#include "engine/matrix/reduce.h"

/* The tests picked so far, and those that wait. A test is known by its rank: its place in the tie
 * order. Tests with equal coverage share a row, and wait in a linked list. */
typedef struct {
    uint32_t tests;
    uint32_t *row_at;    /* by rank; rewritten as rows are renumbered */
    uint32_t *next_rank; /* by rank: the next test with the same row, or ORDO_NO_RANK */
    uint32_t *picked;    /* the ranks picked so far */
    uint32_t picked_count;
} ordo_selection;

/* A weighted set cover problem: rows are the sets, and columns the elements. */
typedef struct {
    const ordo_reduction *reduction;
    const int64_t *weights;      /* by column */
    const int64_t *totals;       /* by row: the weight of its columns */
    const uint32_t *first_ranks; /* by row: the rank of its first waiting test */
} ordo_cover_problem;

/* Runs one round or, if `reset`, as many as it takes to pick every test with a positive total. */
ordo_status ordo_run_rounds(const ordo_cover_problem *problem, bool reset,
                            ordo_selection *selection);

#endif
