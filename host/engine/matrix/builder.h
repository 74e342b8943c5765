/* Builds a matrix row by row. Start from a zeroed ordo_builder.
 *
 * The first failure sticks: later calls do nothing and return it, as does ordo_builder_finish,
 * so a caller may check only there. */
#ifndef ORDO_ENGINE_MATRIX_BUILDER_H
#define ORDO_ENGINE_MATRIX_BUILDER_H

#include "engine/matrix/matrix.h"

typedef struct {
    ordo_matrix matrix; /* the rows so far; `units` is one past the largest id seen */
    ordo_status status;
    size_t counts_capacity, starts_capacity, words_capacity;
    uint32_t *sorted; /* a row that came out of order, once sorted */
    size_t sorted_capacity;
    uint32_t *seen; /* the same as a bitset, where that is the cheaper way to sort */
    size_t seen_capacity;
} ordo_builder;

/* Makes room for up to so many words of rows, which saves moving them as they grow. */
void ordo_builder_expect(ordo_builder *builder, uint64_t most_words);

/* Appends a test. `units` may be in any order and may repeat; rising order is fastest. */
ordo_status ordo_builder_add_row(ordo_builder *builder, const uint32_t *units, size_t count);

/* Appends a test given as a bitset: unit u is bit u % 32 of word u / 32. */
ordo_status ordo_builder_add_bitset(ordo_builder *builder, const uint32_t *words,
                                    size_t word_count);

/* Hands the rows to a new matrix of at least `units` units, which the caller frees.
 * Empties the builder, on failure too, when `*matrix` is NULL. */
ordo_status ordo_builder_finish(ordo_builder *builder, uint32_t units, ordo_matrix **matrix);

/* Frees the rows and empties the builder. */
void ordo_builder_discard(ordo_builder *builder);

#endif
