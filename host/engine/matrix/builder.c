#include "engine/matrix/builder.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/base/pages.h"
#include "engine/kernel/kernel.h"

/* Scanning a word of a bitset costs about this many times less than sorting an id. */
enum { SORT_COST_IN_WORDS = 16, LONGEST_COUNTED_ROW = 256 };

static bool fail(ordo_builder *builder, ordo_status status)
{
    builder->status = status;
    return false;
}

static bool reserve(ordo_builder *builder, size_t tests, size_t more_words)
{
    ordo_matrix *matrix = &builder->matrix;
    if (tests > ORDO_MAX_TESTS)
        return fail(builder, ORDO_TOO_LARGE);

    uint32_t *counts = ordo_grow(matrix->counts, &builder->counts_capacity, tests, sizeof *counts);
    if (!counts)
        return fail(builder, ORDO_NO_MEMORY);
    matrix->counts = counts;

    uint64_t *starts =
        ordo_grow(matrix->starts, &builder->starts_capacity, tests + 1, sizeof *starts);
    if (!starts)
        return fail(builder, ORDO_NO_MEMORY);
    matrix->starts = starts;
    starts[0] = 0;

    uint32_t *words = ordo_grow(matrix->words, &builder->words_capacity,
                                starts[matrix->tests] + more_words, sizeof *words);
    if (!words)
        return fail(builder, ORDO_NO_MEMORY);
    matrix->words = words;
    return true;
}

void ordo_builder_expect(ordo_builder *builder, uint64_t most_words)
{
    const size_t limit = (size_t)1 << 22;
    if (reserve(builder, builder->matrix.tests, most_words < limit ? most_words : limit))
        ordo_prefer_huge_pages(builder->matrix.words, builder->words_capacity * sizeof(uint32_t));
}

/* Records a row of `count` units, all below `end`, and returns its storage to fill, or NULL. */
static uint32_t *append(ordo_builder *builder, uint32_t count, uint32_t end)
{
    ordo_matrix *matrix = &builder->matrix;
    size_t bitset_words = (end + 31) / 32;
    size_t length = bitset_words < count ? bitset_words : count;
    if (!reserve(builder, (size_t)matrix->tests + 1, length))
        return NULL;

    uint32_t test = matrix->tests++;
    matrix->counts[test] = count;
    matrix->starts[test + 1] = matrix->starts[test] + length;
    matrix->entries += count;
    if (count > matrix->longest_row)
        matrix->longest_row = count;
    if (end > matrix->units)
        matrix->units = end;
    return matrix->words + matrix->starts[test];
}

static void append_sorted(ordo_builder *builder, const uint32_t *units, uint32_t count)
{
    uint32_t *words = append(builder, count, count ? units[count - 1] + 1 : 0);
    if (!words || !count)
        return;
    uint32_t test = builder->matrix.tests - 1;
    if (!ordo_matrix_row_is_bitset(&builder->matrix, test)) {
        memcpy(words, units, count * sizeof *units);
        return;
    }
    memset(words, 0, ordo_matrix_row_words(&builder->matrix, test) * sizeof *words);
    ordo_bitset_add_ids(words, units, count);
}

static int compare_ids(const void *left, const void *right)
{
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

/* An id's place is the number of smaller ones: quadratic, but vector code without a branch. Repeats
 * leave zeros behind them. */
static void sort_by_counting(const uint32_t *units, size_t count, uint32_t *sorted)
{
    memset(sorted, 0, count * sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        uint32_t smaller = 0;
        for (size_t other = 0; other < count; other++)
            smaller += (int32_t)units[other] < (int32_t)units[i];
        sorted[smaller] = units[i];
    }
}

static void append_through_bitset(ordo_builder *builder, const uint32_t *units, size_t count,
                                  size_t word_count)
{
    uint32_t *seen = ordo_grow(builder->seen, &builder->seen_capacity, word_count, sizeof *seen);
    if (!seen) {
        fail(builder, ORDO_NO_MEMORY);
        return;
    }
    builder->seen = seen;
    memset(seen, 0, word_count * sizeof *seen);
    for (size_t i = 0; i < count; i++)
        seen[units[i] / 32] |= 1U << (units[i] % 32);
    ordo_builder_add_bitset(builder, seen, word_count);
}

static void append_through_sort(ordo_builder *builder, const uint32_t *units, size_t count)
{
    uint32_t *sorted = ordo_grow(builder->sorted, &builder->sorted_capacity, count, sizeof *sorted);
    if (!sorted) {
        fail(builder, ORDO_NO_MEMORY);
        return;
    }
    builder->sorted = sorted;
    if (count <= LONGEST_COUNTED_ROW)
        sort_by_counting(units, count, sorted);
    else
        qsort(memcpy(sorted, units, count * sizeof *units), count, sizeof *sorted, compare_ids);
    uint32_t distinct = 1;
    for (size_t i = 1; i < count; i++)
        if (sorted[i] > sorted[distinct - 1])
            sorted[distinct++] = sorted[i];
    append_sorted(builder, sorted, distinct);
}

ordo_status ordo_builder_add_row(ordo_builder *builder, const uint32_t *units, size_t count)
{
    if (builder->status != ORDO_OK)
        return builder->status;

    uint32_t largest = count ? units[0] : 0;
    uint32_t descents = 0;
    for (size_t i = 1; i < count; i++) {
        descents |= units[i] <= units[i - 1];
        largest = units[i] > largest ? units[i] : largest;
    }

    size_t word_count = largest / 32 + 1;
    if (largest >= ORDO_MAX_UNITS)
        fail(builder, ORDO_TOO_LARGE);
    else if (!descents)
        append_sorted(builder, units, (uint32_t)count);
    else if (word_count <= count * SORT_COST_IN_WORDS)
        append_through_bitset(builder, units, count, word_count);
    else
        append_through_sort(builder, units, count);
    return builder->status;
}

ordo_status ordo_builder_add_bitset(ordo_builder *builder, const uint32_t *words, size_t word_count)
{
    while (word_count && !words[word_count - 1])
        word_count--;
    if (builder->status == ORDO_OK && word_count > ORDO_MAX_UNITS / 32)
        fail(builder, ORDO_TOO_LARGE);
    if (builder->status != ORDO_OK)
        return builder->status;

    uint32_t count = (uint32_t)ordo_kernel_in_use()->count_bitset(words, word_count);
    uint32_t end =
        count ? (uint32_t)word_count * 32 - (uint32_t)__builtin_clz(words[word_count - 1]) : 0;

    uint32_t *row = append(builder, count, end);
    if (row && word_count < count)
        memcpy(row, words, word_count * sizeof *words);
    else if (row)
        ordo_kernel_in_use()->list_bitset(words, count, row);
    return builder->status;
}

ordo_status ordo_builder_finish(ordo_builder *builder, uint32_t units, ordo_matrix **matrix)
{
    ordo_matrix *rows = &builder->matrix;
    *matrix = NULL;
    if (builder->status == ORDO_OK && units > ORDO_MAX_UNITS)
        fail(builder, ORDO_TOO_LARGE);
    if (builder->status == ORDO_OK && reserve(builder, rows->tests, 0)) {
        uint32_t *fitted = ordo_reallocate(rows->words, rows->starts[rows->tests], sizeof *fitted);
        if (fitted) {
            rows->words = fitted;
            *matrix = ordo_allocate(1, sizeof **matrix);
        }
        if (*matrix) {
            rows->units = units > rows->units ? units : rows->units;
            **matrix = *rows;
            *rows = (ordo_matrix){0};
        } else {
            fail(builder, ORDO_NO_MEMORY);
        }
    }
    ordo_status status = builder->status;
    ordo_builder_discard(builder);
    return status;
}

void ordo_builder_discard(ordo_builder *builder)
{
    ordo_free(builder->matrix.counts);
    ordo_free(builder->matrix.starts);
    ordo_free(builder->matrix.words);
    ordo_free(builder->sorted);
    ordo_free(builder->seen);
    *builder = (ordo_builder){0};
}
