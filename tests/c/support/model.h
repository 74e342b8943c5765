/* What the C tests share: cmocka, seeded random matrices beside a naive model of each, and a
 * driver that fails each allocation in turn. */
#ifndef ORDO_TESTS_MODEL_H
#define ORDO_TESTS_MODEL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "engine/base/rng.h"
#include "engine/matrix/matrix.h"

typedef struct {
    uint32_t tests;
    uint32_t units;
    bool *cells;
    ordo_matrix *matrix;
} model;

/* A synthetic matrix of up to the given size, with empty, sparse, dense and repeated rows. */
model random_model(ordo_rng *rng, uint32_t most_tests, uint32_t most_units);
void free_model(model *subject);

static inline bool model_has(const model *subject, uint32_t test, uint32_t unit)
{
    return subject->cells[(size_t)test * subject->units + unit];
}

void assert_permutation(const uint32_t *order, uint32_t tests);

/* Runs `attempt` with its first allocation failing, then its second, and so on until it succeeds.
 * Each failure must give ORDO_NO_MEMORY, and no run may leave a block behind. */
void fail_each_allocation(ordo_status (*attempt)(const void *input), const void *input);

#endif
