#include "io/matrix_text.h"

#include <endian.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/matrix/builder.h"

enum { LONGEST_SHOWN_WORD = 30 };

typedef struct {
    ordo_stream *stream;
    ordo_builder builder;
    uint32_t *row; /* ids, or a bitset */
    size_t row_capacity;
    size_t width; /* of the first row of bits */
    uint8_t *verdicts;
    size_t verdicts_capacity;
} reader;

static bool is_separator(char byte)
{
    return byte == ' ' || byte == '\t' || byte == ',' || byte == ';';
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static ordo_status refuse_word(reader *in, const char *word, const char *end, const char *expected)
{
    int length = 0;
    for (; word + length < end && length < LONGEST_SHOWN_WORD; length++) {
        unsigned char byte = (unsigned char)word[length];
        if (is_separator(word[length]))
            break;
        if (byte == '\r')
            return ordo_stream_refuse(in->stream, "found a carriage return inside the line "
                                                  "(save the file with LF or CRLF line ends)");
        if (byte < ' ' || byte >= 0xFE)
            return ordo_stream_refuse(
                in->stream, "found the byte 0x%02X (expected %s, saved as UTF-8)", byte, expected);
    }
    return ordo_stream_refuse(in->stream, "found '%.*s' (expected %s, with no title or header)",
                              length, word, expected);
}

static bool reserve_row(reader *in, size_t words)
{
    uint32_t *row = ordo_grow(in->row, &in->row_capacity, words, sizeof *row);
    if (row)
        in->row = row;
    return row != NULL;
}

static ordo_status read_id_line(reader *in, const char *next, const char *end)
{
    if (!reserve_row(in, (size_t)(end - next) / 2 + 1))
        return ORDO_NO_MEMORY;
    size_t count = 0;
    while (next < end) {
        if (is_separator(*next)) {
            next++;
            continue;
        }
        const char *word = next;
        uint32_t id = 0;
        while (is_digit(*next) && id < ORDO_MAX_UNITS)
            id = id * 10 + (uint32_t)(*next++ - '0');
        if (id >= ORDO_MAX_UNITS || (next < end && !is_separator(*next)))
            return refuse_word(in, word, end, "unit ids from 0 to 99999999");
        in->row[count++] = id;
    }
    return ordo_builder_add_row(&in->builder, in->row, count);
}

static void put_bits(uint32_t *row, size_t position, uint64_t bits)
{
    bits <<= position % 32;
    row[position / 32] |= (uint32_t)bits;
    row[position / 32 + 1] |= (uint32_t)(bits >> 32);
}

/* Takes eight bytes if they are eight cells, or four cells each with a separator after it.
 * Returns how many cells that was, or 0. */
static size_t take_eight_bytes(const char *text, uint32_t *row, size_t position)
{
    uint64_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    bytes = le64toh(bytes);
    /* Each multiplication gathers the digits' low bits at the top of the word. */
    if ((bytes & 0xFEFEFEFEFEFEFEFEU) == 0x3030303030303030U) {
        put_bits(row, position, (bytes & 0x0101010101010101U) * 0x0102040810204080U >> 56);
        return 8;
    }
    uint64_t pattern = (0x30U | (uint64_t)(unsigned char)text[1] << 8) * 0x0001000100010001U;
    if ((bytes & 0xFFFEFFFEFFFEFFFEU) == pattern && is_separator(text[1])) {
        put_bits(row, position, (bytes & 0x0001000100010001U) * 0x1000200040008000U >> 60);
        return 4;
    }
    return 0;
}

static ordo_status keep_verdict(reader *in, char verdict)
{
    uint32_t test = in->builder.matrix.tests;
    if (test && !verdict != !in->verdicts)
        return ordo_stream_refuse(in->stream,
                                  "the row ends %s a verdict (+ or -), unlike the first",
                                  verdict ? "with" : "without");
    if (!verdict)
        return ORDO_OK;
    uint8_t *verdicts = ordo_grow(in->verdicts, &in->verdicts_capacity, (size_t)test + 1, 1);
    if (!verdicts)
        return ORDO_NO_MEMORY;
    in->verdicts = verdicts;
    verdicts[test] = (uint8_t)verdict;
    return ORDO_OK;
}

static ordo_status read_bit_line(reader *in, const char *next, const char *end)
{
    while (end > next && is_separator(end[-1]))
        end--;
    if (next == end)
        return ORDO_OK;
    char verdict = 0;
    if (end[-1] == '+' || end[-1] == '-')
        verdict = *--end;

    size_t words = (size_t)(end - next) / 32 + 2;
    if (!reserve_row(in, words))
        return ORDO_NO_MEMORY;
    memset(in->row, 0, words * sizeof *in->row);
    size_t width = 0;
    while (next < end) {
        size_t taken = end - next >= 8 ? take_eight_bytes(next, in->row, width) : 0;
        if (*next == '1' && !taken)
            put_bits(in->row, width, 1);
        else if (*next != '0' && !taken && !is_separator(*next))
            return refuse_word(in, next, end, "rows of 0 and 1");
        width += taken ? taken : is_digit(*next);
        next += taken ? 8 : 1;
    }

    if (in->builder.matrix.tests && width != in->width)
        return ordo_stream_refuse(in->stream,
                                  "the matrix is ragged: this row has %zu cells and the first has "
                                  "%zu (every row needs one for each unit)",
                                  width, in->width);
    in->width = width;
    ordo_status status = keep_verdict(in, verdict);
    return status == ORDO_OK ? ordo_builder_add_bitset(&in->builder, in->row, words) : status;
}

static ordo_status read_lines(reader *in,
                              ordo_status (*read_line)(reader *, const char *, const char *),
                              ordo_matrix **matrix)
{
    ordo_status status = ORDO_OK;
    for (const char *line = ""; status == ORDO_OK && line;) {
        size_t length = 0;
        status = ordo_stream_line(in->stream, &line, &length);
        if (status == ORDO_OK && line)
            status = read_line(in, line, line + length);
    }
    if (status == ORDO_TOO_LARGE)
        status = ordo_stream_refuse(in->stream, "a matrix may have at most %d tests and %d units",
                                    ORDO_MAX_TESTS, ORDO_MAX_UNITS);
    ordo_free(in->row);
    in->builder.status = status;
    return ordo_builder_finish(&in->builder, (uint32_t)in->width, matrix);
}

ordo_status ordo_read_id_lists(ordo_stream *stream, ordo_matrix **matrix)
{
    return read_lines(&(reader){.stream = stream}, read_id_line, matrix);
}

ordo_status ordo_read_bit_rows(ordo_stream *stream, ordo_matrix **matrix, uint8_t **verdicts)
{
    reader in = {.stream = stream};
    ordo_status status = read_lines(&in, read_bit_line, matrix);
    if (status != ORDO_OK)
        ordo_free(in.verdicts);
    *verdicts = status == ORDO_OK ? in.verdicts : NULL;
    return status;
}
