#include "engine/matrix/rows.h"

#include "engine/kernel/kernel.h"

/* A set is quicker to transpose than to list, if it has a chunk in every so many words. */
enum { WORDS_PER_CHUNK = 4 };

ordo_rows ordo_rows_of_matrix(const ordo_matrix *matrix, const uint32_t *chosen, uint32_t count)
{
    ordo_rows rows = {.matrix = matrix, .chosen = chosen, .count = count, .units = matrix->units};
    for (uint32_t row = 0; row < count; row++)
        rows.entries += matrix->counts[chosen[row]];
    return rows;
}

ordo_rows ordo_rows_of_sets(const ordo_sets *sets, const uint32_t *chosen, uint32_t count)
{
    ordo_rows rows = {.sets = sets, .chosen = chosen, .count = count, .units = sets->universe};
    for (uint32_t row = 0; row < count; row++)
        rows.entries += ordo_set_chunks(ordo_sets_at(sets, chosen[row]));
    return rows;
}

ordo_ids ordo_read_row(const ordo_rows *rows, uint32_t row, uint32_t *scratch)
{
    uint32_t index = rows->chosen[row];
    if (rows->matrix)
        return (ordo_ids){ordo_matrix_row(rows->matrix, index, scratch),
                          rows->matrix->counts[index]};
    return (ordo_ids){scratch,
                      ordo_kernel_in_use()->list(ordo_sets_at(rows->sets, index), scratch)};
}

size_t ordo_row_bitset_words(const ordo_rows *rows, uint32_t row)
{
    uint32_t index = rows->chosen[row];
    if (rows->matrix)
        return ordo_matrix_row_is_bitset(rows->matrix, index)
                   ? ordo_matrix_row_words(rows->matrix, index)
                   : 0;
    size_t words = (rows->units + 31) / 32;
    return ordo_set_chunks(ordo_sets_at(rows->sets, index)) * WORDS_PER_CHUNK > words ? words : 0;
}

void ordo_write_row_bitset(const ordo_rows *rows, uint32_t row, uint32_t *words)
{
    uint32_t index = rows->chosen[row];
    if (rows->matrix) {
        memcpy(words, rows->matrix->words + rows->matrix->starts[index],
               ordo_matrix_row_words(rows->matrix, index) * sizeof *words);
        return;
    }
    ordo_set set = ordo_sets_at(rows->sets, index);
    size_t block = ORDO_BEFORE_FIRST_BLOCK;
    for (const ordo_chunk *chunk = set.begin; chunk < set.end; chunk++) {
        block += chunk->step;
        words[block / 2] |= (uint32_t)chunk->members << block % 2 * ORDO_BLOCK;
    }
}
