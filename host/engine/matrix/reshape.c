#include "engine/matrix/reshape.h"

#include "engine/base/memory.h"
#include "engine/matrix/builder.h"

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
    uint32_t *members;  /* scratch for a row of the left matrix */
    uint32_t *units;    /* scratch for a row of the right matrix */
    uint32_t *gathered; /* the union so far */
    uint32_t *last_row; /* for each unit, the last result row to take it, counted from 1 */
} product_scratch;

static size_t gather_union(const ordo_matrix *left, const ordo_matrix *right, uint32_t test,
                           const product_scratch *scratch)
{
    size_t size = 0;
    const uint32_t *members = ordo_matrix_row(left, test, scratch->members);
    for (uint32_t i = 0; i < left->counts[test]; i++) {
        const uint32_t *units = ordo_matrix_row(right, members[i], scratch->units);
        for (uint32_t j = 0, count = right->counts[members[i]]; j < count; j++) {
            scratch->gathered[size] = units[j];
            size += scratch->last_row[units[j]] != test + 1;
            scratch->last_row[units[j]] = test + 1;
        }
    }
    return size;
}

/* A union of one bitset, as in a view of some tests, is that bitset. */
static void add_union(const ordo_matrix *left, const ordo_matrix *right, uint32_t test,
                      const product_scratch *scratch, ordo_builder *builder)
{
    uint32_t only = left->counts[test] == 1 ? left->words[left->starts[test]] : right->tests;
    if (only < right->tests && ordo_matrix_row_is_bitset(right, only))
        ordo_builder_add_bitset(builder, right->words + right->starts[only],
                                ordo_matrix_row_words(right, only));
    else
        ordo_builder_add_row(builder, scratch->gathered, gather_union(left, right, test, scratch));
}

ordo_status ordo_matrix_product(const ordo_matrix *left, const ordo_matrix *right,
                                ordo_matrix **result)
{
    product_scratch scratch = {
        .members = ordo_allocate(left->longest_row, sizeof(uint32_t)),
        .units = ordo_allocate(right->longest_row, sizeof(uint32_t)),
        .gathered = ordo_allocate((size_t)right->units + 1, sizeof(uint32_t)),
        .last_row = ordo_allocate_zeroed(right->units, sizeof(uint32_t)),
    };
    bool allocated = scratch.members && scratch.units && scratch.gathered && scratch.last_row;
    ordo_builder builder = {.status = allocated ? ORDO_OK : ORDO_NO_MEMORY};

    for (uint32_t test = 0; allocated && test < left->tests && builder.status == ORDO_OK; test++) {
        if (ordo_interrupted())
            builder.status = ORDO_INTERRUPTED;
        add_union(left, right, test, &scratch, &builder);
    }

    ordo_free(scratch.members);
    ordo_free(scratch.units);
    ordo_free(scratch.gathered);
    ordo_free(scratch.last_row);
    return ordo_builder_finish(&builder, right->units, result);
}
