#include "engine/matrix/prepare.h"

#include "engine/base/distinct.h"
#include "engine/base/memory.h"
#include "engine/base/permutation.h"
#include "engine/kernel/kernel.h"

enum { FEWEST_ROWS_TO_SORT = 128, SPARSEST_TO_SORT = 500, SIGNATURE_SAMPLES = 16 };

static const uint32_t *stored_row(const ordo_matrix *matrix, uint32_t test)
{
    return matrix->words + matrix->starts[test];
}

static uint64_t hash_row(const ordo_matrix *matrix, uint32_t test)
{
    return ordo_scatter(
        ordo_kernel_in_use()->hash(stored_row(matrix, test), ordo_matrix_row_words(matrix, test)));
}

static bool same_row(const ordo_matrix *matrix, uint32_t test, uint32_t other)
{
    size_t length = ordo_matrix_row_words(matrix, test);
    return matrix->counts[test] == matrix->counts[other] &&
           length == ordo_matrix_row_words(matrix, other) &&
           (!length || !memcmp(stored_row(matrix, test), stored_row(matrix, other),
                               length * sizeof *matrix->words));
}

typedef struct {
    uint32_t *tests; /* the first test with each row */
    uint32_t count;
} distinct_rows;

static ordo_status find_distinct_rows(const ordo_matrix *matrix, ordo_prepared *prepared,
                                      distinct_rows *rows)
{
    int bits = ordo_slot_bits(matrix->tests);
    size_t slot_count = (size_t)1 << bits;
    uint32_t *slots = ordo_allocate_zeroed(slot_count, sizeof *slots); /* rows, from 1 */
    if (!slots)
        return ORDO_NO_MEMORY;
    for (uint32_t test = 0; test < matrix->tests; test++) {
        size_t slot = hash_row(matrix, test) >> (64 - bits);
        while (slots[slot] && !same_row(matrix, test, rows->tests[slots[slot] - 1]))
            slot = (slot + 1) & (slot_count - 1);
        if (!slots[slot]) {
            rows->tests[rows->count] = test;
            slots[slot] = ++rows->count;
        }
        prepared->row_of[test] = slots[slot] - 1;
    }
    ordo_free(slots);
    return ORDO_OK;
}

/* Which thirty-seconds of the units a row reaches into, judged by a sample of its ids or words. */
static uint64_t signature_of(const ordo_matrix *matrix, uint32_t test)
{
    const uint32_t *words = stored_row(matrix, test);
    size_t length = ordo_matrix_row_words(matrix, test);
    bool is_bitset = ordo_matrix_row_is_bitset(matrix, test);
    uint64_t scale = ((uint64_t)32 << 32) / (matrix->units + 1);
    uint64_t signature = 0;
    for (size_t i = 0, step = length / SIGNATURE_SAMPLES + 1; i < length; i += step) {
        uint64_t unit = is_bitset ? i * 32 : words[i];
        signature |= (uint64_t)(words[i] != 0) << (unit * scale >> 32);
    }
    return signature;
}

/* Similar rows that stand together share blocks, and so make for fewer chunks. */
static ordo_status sort_similar_rows(const ordo_matrix *matrix, ordo_prepared *prepared,
                                     const distinct_rows *rows)
{
    uint64_t *by_test = ordo_allocate(matrix->tests, sizeof *by_test);
    if (!by_test)
        return ORDO_NO_MEMORY;
    for (uint32_t row = 0; row < rows->count; row++)
        by_test[rows->tests[row]] = signature_of(matrix, rows->tests[row]);
    ordo_status status = ordo_sort_by_falling_key(by_test, rows->count, rows->tests);

    uint64_t *new_rows = by_test;
    for (uint32_t row = 0; row < rows->count; row++)
        new_rows[prepared->row_of[rows->tests[row]]] = row;
    for (uint32_t test = 0; test < matrix->tests; test++)
        prepared->row_of[test] = (uint32_t)new_rows[prepared->row_of[test]];
    ordo_free(by_test);
    return status;
}

/* Among very many units a signature is too coarse to beat the suite's own order, in which
 * neighbours tend to run the same code. */
static bool is_worth_sorting(const ordo_matrix *matrix, uint32_t rows)
{
    bool is_sparse = matrix->entries * SPARSEST_TO_SORT < (uint64_t)matrix->tests * matrix->units;
    return rows >= FEWEST_ROWS_TO_SORT && !(is_sparse && ordo_is_large(matrix->entries));
}

static ordo_status build(const ordo_matrix *matrix, ordo_prepared *prepared)
{
    prepared->row_of = ordo_allocate(matrix->tests, sizeof *prepared->row_of);
    prepared->row_sizes = ordo_allocate(matrix->tests, sizeof *prepared->row_sizes);
    distinct_rows rows = {.tests = ordo_allocate(matrix->tests, sizeof *rows.tests)};
    ordo_status status = prepared->row_of && prepared->row_sizes && rows.tests
                             ? find_distinct_rows(matrix, prepared, &rows)
                             : ORDO_NO_MEMORY;
    if (status == ORDO_OK && is_worth_sorting(matrix, rows.count))
        status = sort_similar_rows(matrix, prepared, &rows);
    for (uint32_t row = 0; row < rows.count; row++)
        prepared->row_sizes[row] = matrix->counts[rows.tests[row]];
    if (status == ORDO_OK)
        status =
            ordo_reduce(ordo_rows_of_matrix(matrix, rows.tests, rows.count), &prepared->reduction);
    ordo_free(rows.tests);
    return status;
}

static void free_prepared(void *opaque)
{
    ordo_prepared *prepared = opaque;
    ordo_reduction_free(&prepared->reduction);
    ordo_free(prepared->row_of);
    ordo_free(prepared->row_sizes);
    ordo_free(prepared);
}

ordo_status ordo_prepare_rows(ordo_matrix *matrix, const ordo_prepared **prepared)
{
    if (!matrix->prepared) {
        ordo_prepared *fresh = ordo_allocate_zeroed(1, sizeof *fresh);
        if (!fresh)
            return ORDO_NO_MEMORY;
        ordo_status status = build(matrix, fresh);
        if (status != ORDO_OK) {
            free_prepared(fresh);
            return status;
        }
        matrix->prepared = fresh;
        matrix->free_prepared = free_prepared;
    }
    *prepared = matrix->prepared;
    return ORDO_OK;
}

ordo_status ordo_prepare(ordo_matrix *matrix, const ordo_prepared **prepared)
{
    ordo_status status = ordo_prepare_rows(matrix, prepared);
    ordo_prepared *own = matrix->prepared;
    return status == ORDO_OK ? ordo_reduction_list_columns(&own->reduction) : status;
}
