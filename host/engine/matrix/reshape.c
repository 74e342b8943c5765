#include "engine/matrix/reshape.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/matrix/builder.h"
#include "engine/matrix/reshape_dense.h"

/* The ids of all rows in one array, filled by counting sort. */
typedef struct {
    uint32_t rows;
    size_t *ends; /* first each row's size, then the next free slot, which ends as its end */
    uint32_t *ids;
} buckets;

static bool open_buckets(buckets *sorted, uint32_t rows, size_t entries)
{
    sorted->rows = rows;
    sorted->ends = ordo_allocate_zeroed(rows, sizeof *sorted->ends);
    sorted->ids = ordo_allocate(entries, sizeof *sorted->ids);
    return sorted->ends && sorted->ids;
}

static void turn_sizes_into_starts(buckets *sorted)
{
    size_t start = 0;
    for (uint32_t row = 0; row < sorted->rows; row++) {
        size_t size = sorted->ends[row];
        sorted->ends[row] = start;
        start += size;
    }
}

/* Frees the buckets, after building their matrix if they were filled. */
static ordo_status close_buckets(buckets *sorted, bool filled, uint32_t units, ordo_matrix **result)
{
    ordo_builder builder = {.status = filled ? ORDO_OK : ORDO_NO_MEMORY};
    for (size_t row = 0, start = 0; filled && row < sorted->rows; start = sorted->ends[row++])
        ordo_builder_add_row(&builder, sorted->ids + start, sorted->ends[row] - start);
    ordo_free(sorted->ends);
    ordo_free(sorted->ids);
    return ordo_builder_finish(&builder, units, result);
}

ordo_status ordo_matrix_from_cells(const ordo_cell *cells, size_t count, uint32_t tests,
                                   uint32_t units, ordo_matrix **result)
{
    buckets sorted;
    bool opened = open_buckets(&sorted, tests, count);
    if (opened) {
        for (size_t i = 0; i < count; i++)
            sorted.ends[cells[i].test]++;
        turn_sizes_into_starts(&sorted);
        for (size_t i = 0; i < count; i++)
            sorted.ids[sorted.ends[cells[i].test]++] = cells[i].unit;
    }
    return close_buckets(&sorted, opened, units, result);
}

ordo_status ordo_matrix_transpose(const ordo_matrix *matrix, ordo_matrix **result)
{
    if (ordo_transposes_by_strips(matrix))
        return ordo_transpose_by_strips(matrix, result);
    buckets sorted;
    uint32_t *scratch = ordo_allocate(matrix->longest_row, sizeof *scratch);
    bool opened = open_buckets(&sorted, matrix->units, matrix->entries) && scratch;
    if (opened) {
        for (uint32_t test = 0; test < matrix->tests; test++) {
            const uint32_t *row = ordo_matrix_row(matrix, test, scratch);
            for (uint32_t i = 0; i < matrix->counts[test]; i++)
                sorted.ends[row[i]]++;
        }
        turn_sizes_into_starts(&sorted);
        for (uint32_t test = 0; test < matrix->tests; test++) {
            const uint32_t *row = ordo_matrix_row(matrix, test, scratch);
            for (uint32_t i = 0; i < matrix->counts[test]; i++)
                sorted.ids[sorted.ends[row[i]]++] = test;
        }
    }
    ordo_free(scratch);
    return close_buckets(&sorted, opened, matrix->tests, result);
}

typedef struct {
    const ordo_matrix *left, *right;
    uint32_t *members;  /* scratch for a row of the left matrix */
    uint32_t *units;    /* scratch for a row of the right matrix */
    uint32_t *gathered; /* the union so far, as ids or as a bitset */
    uint32_t *last_row; /* for each unit, the last result row to take it, counted from 1 */
} product;

static bool has_bitsets(const ordo_matrix *matrix)
{
    return matrix->starts[matrix->tests] < matrix->entries;
}

static size_t gather_ids(const product *work, uint32_t test, const uint32_t *members,
                         uint32_t count)
{
    size_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *units = ordo_matrix_row(work->right, members[i], work->units);
        for (uint32_t j = 0, length = work->right->counts[members[i]]; j < length; j++) {
            work->gathered[size] = units[j];
            size += work->last_row[units[j]] != test + 1;
            work->last_row[units[j]] = test + 1;
        }
    }
    return size;
}

/* Returns the number of words. */
static size_t gather_bitset(const product *work, const uint32_t *members, uint32_t count)
{
    const ordo_matrix *right = work->right;
    size_t word_count = ((size_t)right->units + 31) / 32;
    uint32_t *restrict bits = memset(work->gathered, 0, word_count * sizeof *bits);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *restrict words = right->words + right->starts[members[i]];
        size_t length = ordo_matrix_row_words(right, members[i]);
        if (ordo_matrix_row_is_bitset(right, members[i])) {
            for (size_t word = 0; word < length; word++)
                bits[word] |= words[word];
        } else {
            for (size_t j = 0; j < length; j++)
                bits[words[j] / 32] |= 1U << words[j] % 32;
        }
    }
    return word_count;
}

/* A union is quicker as a bitset once it has about an entry for each word. */
static bool suits_bitset(const product *work, const uint32_t *members, uint32_t count)
{
    if (!has_bitsets(work->right))
        return false;
    uint64_t entries = 0;
    for (uint32_t i = 0; i < count; i++)
        entries += work->right->counts[members[i]];
    return entries > work->right->units / 32;
}

static void add_union(const product *work, uint32_t test, ordo_builder *builder)
{
    const ordo_matrix *right = work->right;
    uint32_t count = work->left->counts[test];
    const uint32_t *members = ordo_matrix_row(work->left, test, work->members);
    if (count == 1 && ordo_matrix_row_is_bitset(right, members[0]))
        ordo_builder_add_bitset(builder, right->words + right->starts[members[0]],
                                ordo_matrix_row_words(right, members[0]));
    else if (suits_bitset(work, members, count))
        ordo_builder_add_bitset(builder, work->gathered, gather_bitset(work, members, count));
    else
        ordo_builder_add_row(builder, work->gathered, gather_ids(work, test, members, count));
}

ordo_status ordo_matrix_product(const ordo_matrix *left, const ordo_matrix *right,
                                ordo_matrix **result)
{
    if (ordo_multiplies_by_strips(left, right))
        return ordo_multiply_by_strips(left, right, result);
    product work = {
        .left = left,
        .right = right,
        .members = ordo_allocate(left->longest_row, sizeof(uint32_t)),
        .units = ordo_allocate(right->longest_row, sizeof(uint32_t)),
        .gathered = ordo_allocate((size_t)right->units + 1, sizeof(uint32_t)),
        .last_row = ordo_allocate_zeroed(right->units, sizeof(uint32_t)),
    };
    bool allocated = work.members && work.units && work.gathered && work.last_row;
    ordo_builder builder = {.status = allocated ? ORDO_OK : ORDO_NO_MEMORY};

    for (uint32_t test = 0; allocated && test < left->tests && builder.status == ORDO_OK; test++) {
        if (ordo_interrupted())
            builder.status = ORDO_INTERRUPTED;
        add_union(&work, test, &builder);
    }

    ordo_free(work.members);
    ordo_free(work.units);
    ordo_free(work.gathered);
    ordo_free(work.last_row);
    return ordo_builder_finish(&builder, right->units, result);
}
