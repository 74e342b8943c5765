/* A matrix times a vector, from either side.
 *
 * The values are summed as integers, scaled as order/weights.h describes, so rows that hold equal
 * values tie exactly. A loop tends to change few values from one product to the next, and exact
 * sums can be corrected for just those. */
#ifndef ORDO_ENGINE_VECTOR_PRODUCTS_H
#define ORDO_ENGINE_VECTOR_PRODUCTS_H

#include "engine/base/arena.h"
#include "engine/kernel/chunks.h"
#include "engine/matrix/matrix.h"

/* The tests or the units of a prepared matrix, which merges equal ones into a set. */
typedef struct {
    uint32_t count;
    const uint32_t *set_of; /* for a unit that no test covers, one past the last set */
    const ordo_sets *sets;
} ordo_side;

typedef struct {
    ordo_side from, to;
    bool has_sums;
    int exponent;     /* of the scale */
    double *values;   /* the last that were multiplied */
    int64_t *scaled;  /* the same as integers */
    int64_t *sums;    /* by set of `to` */
    int64_t *changes; /* by set of `from`; all zero between calls */
    uint32_t *changed, *listed;
    ordo_arena arena;
} ordo_product;

/* `by_unit`: whether the vectors to multiply have a value for each unit, or else for each test.
 * Prepares the matrix at first use. Close the product on failure too. */
ordo_status ordo_product_open(ordo_product *product, ordo_matrix *matrix, bool by_unit);

/* For each test, the sum of the values of its units, or the other way round. `values` are those of
 * a vector, and finite. They may be where `sums` is. */
void ordo_multiply(ordo_product *product, const double *values, double *sums);

void ordo_product_close(ordo_product *product);

/* For each test, the largest value among its units, or 0 if that is larger. */
ordo_status ordo_row_maxima(const ordo_matrix *matrix, const double *by_unit, double *by_test);

#endif
