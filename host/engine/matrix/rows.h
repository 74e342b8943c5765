/* Some rows of a matrix or of a list of sets: what a reduction is made from. */
#ifndef ORDO_ENGINE_MATRIX_ROWS_H
#define ORDO_ENGINE_MATRIX_ROWS_H

#include "engine/kernel/sets.h"
#include "engine/matrix/matrix.h"

typedef struct {
    const ordo_matrix *matrix; /* or NULL, if they are rows of `sets` */
    const ordo_sets *sets;
    const uint32_t *chosen; /* each row's index there */
    uint32_t count;
    uint32_t units;
    uint64_t entries; /* roughly, to judge how best to go over them */
} ordo_rows;

ordo_rows ordo_rows_of_matrix(const ordo_matrix *matrix, const uint32_t *chosen, uint32_t count);
ordo_rows ordo_rows_of_sets(const ordo_sets *sets, const uint32_t *chosen, uint32_t count);

/* `scratch` has a slot for every unit and a block to spare. */
ordo_ids ordo_read_row(const ordo_rows *rows, uint32_t row, uint32_t *scratch);

/* How many 32-bit words a row's bitset takes, or 0 if it is better read as ids. */
size_t ordo_row_bitset_words(const ordo_rows *rows, uint32_t row);

/* Writes such a row's bitset over words that are zero. */
void ordo_write_row_bitset(const ordo_rows *rows, uint32_t row, uint32_t *words);

#endif
