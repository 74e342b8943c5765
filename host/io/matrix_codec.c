#include "io/matrix_codec.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/matrix/builder.h"
#include "io/inflating.h"

/* A row with a run in every so many units is quicker to decode as a bitset. */
enum { UNITS_PER_DENSE_RUN = 100 };

static uint8_t *put_row(uint8_t *out, const uint32_t *units, uint32_t count)
{
    uint32_t runs = 0;
    for (uint32_t i = 0; i < count; i++)
        runs += i == 0 || units[i] != units[i - 1] + 1;
    out = ordo_put_varint(out, runs);

    for (uint32_t first = 0, written = 0; first < count;) {
        uint32_t last = first;
        while (last + 1 < count && units[last + 1] == units[last] + 1)
            last++;
        out = ordo_put_varint(out, units[first] - written);
        out = ordo_put_varint(out, last - first);
        written = units[last] + 1;
        first = last + 1;
    }
    return out;
}

ordo_status ordo_matrix_encode(const ordo_matrix *matrix, uint8_t **bytes, size_t *length)
{
    size_t row_room = (2 * (size_t)matrix->longest_row + 3) * ORDO_LONGEST_VARINT;
    size_t capacity = 0;
    uint32_t *scratch = ordo_allocate(matrix->longest_row, sizeof *scratch);
    uint8_t *out = scratch ? ordo_grow(NULL, &capacity, row_room, 1) : NULL;
    if (out)
        *length =
            (size_t)(ordo_put_varint(ordo_put_varint(out, matrix->tests), matrix->units) - out);

    for (uint32_t test = 0; out && test < matrix->tests; test++) {
        uint8_t *grown = ordo_grow(out, &capacity, *length + row_room, 1);
        if (!grown)
            ordo_free(out);
        out = grown;
        if (out) {
            const uint32_t *row = ordo_matrix_row(matrix, test, scratch);
            *length = (size_t)(put_row(out + *length, row, matrix->counts[test]) - out);
        }
    }
    ordo_free(scratch);
    *bytes = out;
    return out ? ORDO_OK : ORDO_NO_MEMORY;
}

typedef struct {
    ordo_inflating *source;
    uint64_t units;
    uint32_t *row; /* ids, or a bitset */
    uint64_t *words;
    ordo_builder builder;
} decoder;

/* Reads the run after one that ended before `*end`, and moves `*end` past it. */
static inline bool get_run(ordo_cursor *in, uint64_t units, uint64_t *start, uint64_t *end)
{
    uint64_t skipped = 0;
    uint64_t more = 0;
    if (__builtin_expect(in->end - in->next >= 2 && (in->next[0] | in->next[1]) < 0x80, 1)) {
        skipped = *in->next++;
        more = *in->next++;
    } else if (!ordo_get_varint(in, &skipped) || !ordo_get_varint(in, &more) || skipped >= units ||
               more >= units) {
        return false;
    }
    *start = *end + skipped;
    *end = *start + more + 1;
    return *end <= units;
}

static ordo_status add_runs_as_ids(decoder *work, uint64_t runs)
{
    size_t count = 0;
    for (uint64_t start = 0, end = 0; runs > 0; runs--) {
        if (!get_run(&work->source->in, work->units, &start, &end))
            return ORDO_BAD_INPUT;
        while (start < end)
            work->row[count++] = (uint32_t)start++;
    }
    return ordo_builder_add_row(&work->builder, work->row, count);
}

/* A word grows in a register, so that no store has to wait for the one before. */
static ordo_status add_runs_as_bitset(decoder *work, uint64_t runs)
{
    uint64_t units = work->units;
    size_t word_count = units / 64 + 1;
    uint64_t *words = memset(work->words, 0, word_count * sizeof *words);
    ordo_cursor in = work->source->in;
    for (uint64_t start = 0, end = 0, index = 0, bits = 0; runs > 0; runs--) {
        if (!get_run(&in, units, &start, &end))
            return ORDO_BAD_INPUT;
        bits = (bits & -(uint64_t)(start / 64 == index)) - ((uint64_t)1 << start % 64);
        for (index = start / 64; __builtin_expect(index < end / 64, 0); bits = UINT64_MAX)
            words[index++] = bits;
        /* A run's bits are 2^end - 2^start. */
        words[index] = bits += (uint64_t)1 << end % 64;
    }
    work->source->in = in;
    for (size_t i = 0; i < word_count; i++) {
        work->row[2 * i] = (uint32_t)words[i];
        work->row[2 * i + 1] = (uint32_t)(words[i] >> 32);
    }
    return ordo_builder_add_bitset(&work->builder, work->row, 2 * word_count);
}

static ordo_status read_count(ordo_inflating *source, uint64_t most, uint64_t *count)
{
    ordo_status status = ordo_inflating_need(source, ORDO_LONGEST_VARINT);
    if (status != ORDO_OK)
        return status;
    return ordo_get_varint(&source->in, count) && *count <= most ? ORDO_OK : ORDO_BAD_INPUT;
}

static ordo_status add_row(decoder *work)
{
    uint64_t runs = 0;
    ordo_status status = read_count(work->source, work->units, &runs);
    if (status == ORDO_OK)
        status = ordo_inflating_need(work->source, runs * 2 * ORDO_LONGEST_VARINT);
    if (status != ORDO_OK)
        return status;
    return runs > work->units / UNITS_PER_DENSE_RUN ? add_runs_as_bitset(work, runs)
                                                    : add_runs_as_ids(work, runs);
}

static ordo_status decode(ordo_inflating *source, ordo_matrix **matrix)
{
    uint64_t tests = 0;
    uint64_t units = 0;
    ordo_status status = read_count(source, ORDO_MAX_TESTS, &tests);
    if (status == ORDO_OK)
        status = read_count(source, ORDO_MAX_UNITS, &units);
    if (status != ORDO_OK)
        return status;
    decoder work = {.source = source, .units = units};
    work.row = ordo_allocate(units + 2, sizeof *work.row);
    work.words = ordo_allocate(units / 64 + 1, sizeof *work.words);
    ordo_builder_expect(&work.builder, tests * (units / 32 + 1));

    status = work.row && work.words ? work.builder.status : ORDO_NO_MEMORY;
    for (uint64_t test = 0; test < tests && status == ORDO_OK; test++)
        status = ordo_interrupted() ? ORDO_INTERRUPTED : add_row(&work);
    if (status == ORDO_OK)
        status = ordo_inflating_need(source, 1);
    work.builder.status =
        status == ORDO_OK && source->in.next != source->in.end ? ORDO_BAD_INPUT : status;
    ordo_free(work.row);
    ordo_free(work.words);
    return ordo_builder_finish(&work.builder, (uint32_t)units, matrix);
}

ordo_status ordo_matrix_decode(const uint8_t *bytes, size_t length, ordo_matrix **matrix)
{
    *matrix = NULL;
    return decode(&(ordo_inflating){.in = {bytes, bytes + length}}, matrix);
}

ordo_status ordo_matrix_inflate(const uint8_t *packed, size_t length, ordo_matrix **matrix)
{
    *matrix = NULL;
    ordo_inflating source;
    ordo_status status = ordo_inflating_open(&source, packed, length);
    if (status == ORDO_OK)
        status = decode(&source, matrix);
    ordo_inflating_close(&source);
    return status;
}
