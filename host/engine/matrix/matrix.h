/* A matrix of tests by units (or by faults), immutable once built.
 *
 * Each row is stored as its sorted unit ids or as a bitset that ends at its last unit,
 * whichever takes fewer 32-bit words. So a matrix costs at most 4 bytes an entry and at most
 * about a bit a cell. */
#ifndef ORDO_ENGINE_MATRIX_MATRIX_H
#define ORDO_ENGINE_MATRIX_MATRIX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/base/bitset.h"
#include "engine/base/status.h"

enum { ORDO_MAX_TESTS = 100000000, ORDO_MAX_UNITS = 100000000 };

typedef struct ordo_matrix {
    uint32_t tests;
    uint32_t units;
    uint64_t entries;
    uint32_t longest_row;
    uint32_t *counts; /* units in each row */
    uint64_t *starts; /* where each row begins in `words`, and where the last one ends */
    uint32_t *words;

    /* What ordering works out at first use. It depends on the cells alone. */
    void *prepared;
    void (*free_prepared)(void *prepared);
} ordo_matrix;

/* Accepts NULL. */
void ordo_matrix_free(ordo_matrix *matrix);

/* Heap bytes held by the rows. */
size_t ordo_matrix_bytes(const ordo_matrix *matrix);

static inline uint32_t ordo_matrix_count(const ordo_matrix *matrix, uint32_t test)
{
    return matrix->counts[test];
}

static inline size_t ordo_matrix_row_words(const ordo_matrix *matrix, uint32_t test)
{
    return matrix->starts[test + 1] - matrix->starts[test];
}

/* Unit u of a bitset row is bit u % 32 of word u / 32. */
static inline bool ordo_matrix_row_is_bitset(const ordo_matrix *matrix, uint32_t test)
{
    return ordo_matrix_row_words(matrix, test) < matrix->counts[test];
}

/* The units of a test in rising order, in the matrix's own storage or in `scratch`, which needs
 * room for the row (`longest_row` slots suit every row). */
const uint32_t *ordo_matrix_row(const ordo_matrix *matrix, uint32_t test, uint32_t *scratch);

bool ordo_matrix_has(const ordo_matrix *matrix, uint32_t test, uint32_t unit);

/* Writes the number of tests that cover each unit. `counts`: one slot per unit. */
ordo_status ordo_matrix_column_counts(const ordo_matrix *matrix, uint32_t *counts);

#endif
