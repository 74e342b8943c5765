/* What the rounds of the additional strategy work on. */
#ifndef ORDO_ENGINE_ORDER_SELECTION_H
#define ORDO_ENGINE_ORDER_SELECTION_H

#include "engine/matrix/reduce.h"

#define ORDO_NO_RANK UINT32_MAX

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
    const uint32_t *first_ranks; /* by row: the rank of its first waiting test, if it has one */
} ordo_cover_problem;

#endif
