/* Regions of the sweep's grid, and the choice of each cell's next test within one. */
#ifndef ORDO_ENGINE_SWEEP_REGION_H
#define ORDO_ENGINE_SWEEP_REGION_H

#include "engine/kernel/kernel.h"

#define ORDO_NO_CELL UINT32_MAX

/* Unaligned, so that it can stand in any struct. */
typedef int16_t ordo_scaled_weights __attribute__((vector_size(8), aligned(2)));

typedef struct {
    /* The three weights over the sum of the last two, in fixed point and rounded down. Scaling a
     * cell's weights changes no order, and brings cells that order alike close together. */
    ordo_scaled_weights scaled;
    uint16_t class_weight, method_weight;
    uint32_t next; /* in its region */
} ordo_grid_cell;

/* A linked list of cells, and the bounding box of their scaled weights. */
typedef struct {
    uint32_t first, last;
    ordo_scaled_weights least, most;
} ordo_region;

#define ORDO_EMPTY_REGION                                                                          \
    ((ordo_region){ORDO_NO_CELL, ORDO_NO_CELL, {INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX}, {0}})

/* A test, known by the priority in its packed counts, and the cells that pick it next. */
typedef struct {
    int64_t counts;
    /* Its key in a cell as a linear function, with its place among the choices in the low
     * bits, so that a plain maximum names the winner. */
    int64_t constant, per_class_weight, per_method_weight;
    ordo_region region;
} ordo_choice;

/* The packed counts (see kernel/table.h) of the rows in one state of the greedy search. */
typedef struct {
    int64_t *packed; /* by row */
    int64_t *bounds; /* by block: no row beats it in any cell. Padded with zeros */
    size_t blocks;
} ordo_row_counts;

/* Fills in the cells from `first` to before `end`, in lines of `width` method weights, and makes
 * them a region. */
ordo_region ordo_grid_region(ordo_grid_cell *cells, uint32_t width, uint32_t first, uint32_t end);

void ordo_region_add(ordo_grid_cell *cells, ordo_region *region, uint32_t cell);

void ordo_region_merge(ordo_grid_cell *cells, ordo_region *region, const ordo_region *other);

/* Splits a region by the row with the largest gain. Returns the number of choices: 0, with the
 * region intact, if no row gains anything. `choices` needs a slot for each row. `guess` is any
 * row: if it is the best, most others are ruled out by their blocks' bounds and never read. */
uint32_t ordo_choose(const ordo_kernel *kernel, const ordo_row_counts *rows, uint32_t guess,
                     ordo_grid_cell *cells, const ordo_region *region, ordo_choice *choices);

#endif
