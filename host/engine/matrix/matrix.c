#include "engine/matrix/matrix.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/kernel/kernel.h"

void ordo_matrix_free(ordo_matrix *matrix)
{
    if (!matrix)
        return;
    if (matrix->prepared)
        matrix->free_prepared(matrix->prepared);
    ordo_free(matrix->counts);
    ordo_free(matrix->starts);
    ordo_free(matrix->words);
    ordo_free(matrix);
}

size_t ordo_matrix_bytes(const ordo_matrix *matrix)
{
    return matrix->starts[matrix->tests] * sizeof *matrix->words +
           matrix->tests * (sizeof *matrix->counts + sizeof *matrix->starts);
}

const uint32_t *ordo_matrix_row(const ordo_matrix *matrix, uint32_t test, uint32_t *scratch)
{
    const uint32_t *words = matrix->words + matrix->starts[test];
    if (!ordo_matrix_row_is_bitset(matrix, test))
        return words;
    ordo_kernel_in_use()->list_bitset(words, matrix->counts[test], scratch);
    return scratch;
}

bool ordo_matrix_has(const ordo_matrix *matrix, uint32_t test, uint32_t unit)
{
    const uint32_t *words = matrix->words + matrix->starts[test];
    size_t length = ordo_matrix_row_words(matrix, test);
    if (ordo_matrix_row_is_bitset(matrix, test))
        return unit / 32 < length && (words[unit / 32] >> (unit % 32) & 1);

    size_t low = 0;
    for (size_t high = length; low < high;) {
        size_t middle = (low + high) / 2;
        if (words[middle] < unit)
            low = middle + 1;
        else
            high = middle;
    }
    return low < length && words[low] == unit;
}

ordo_status ordo_matrix_column_counts(const ordo_matrix *matrix, uint32_t *counts)
{
    uint32_t *scratch = ordo_allocate(matrix->longest_row, sizeof *scratch);
    if (!scratch)
        return ORDO_NO_MEMORY;
    memset(counts, 0, matrix->units * sizeof *counts);
    for (uint32_t test = 0; test < matrix->tests; test++) {
        const uint32_t *row = ordo_matrix_row(matrix, test, scratch);
        for (uint32_t i = 0, count = matrix->counts[test]; i < count; i++)
            counts[row[i]]++;
    }
    ordo_free(scratch);
    return ORDO_OK;
}
