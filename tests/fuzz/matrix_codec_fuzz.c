/* The stored form of a matrix. Whatever decodes must survive being encoded and decoded again. */
#include <stdlib.h>

#include <zlib.h>

#include "engine/base/memory.h"
#include "io/matrix_codec.h"
#include "io/varint.h"

/* A few bytes can rightly describe billions of cells, which only slows the search. */
enum { MOST_UNITS = 1 << 17 };

static void check_inflating_agrees(const uint8_t *data, size_t size, ordo_status expected)
{
    uLongf length = compressBound(size);
    uint8_t *packed = malloc(length);
    ordo_matrix *matrix = NULL;
    if (!packed || compress2(packed, &length, data, size, Z_NO_COMPRESSION) != Z_OK ||
        ordo_matrix_inflate(packed, length, &matrix) != expected)
        abort();
    ordo_matrix_free(matrix);
    free(packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ordo_cursor header = {data, data + size};
    uint64_t tests = 0;
    uint64_t units = 0;
    if (ordo_get_varint(&header, &tests) && ordo_get_varint(&header, &units) &&
        units > MOST_UNITS && units <= ORDO_MAX_UNITS)
        return 0;

    ordo_matrix *matrix = NULL;
    ordo_status status = ordo_matrix_decode(data, size, &matrix);
    check_inflating_agrees(data, size, status);
    if (status != ORDO_OK)
        return 0;
    uint8_t *bytes = NULL;
    size_t length = 0;
    ordo_matrix *again = NULL;
    if (ordo_matrix_encode(matrix, &bytes, &length) != ORDO_OK ||
        ordo_matrix_decode(bytes, length, &again) != ORDO_OK || again->entries != matrix->entries)
        abort();
    ordo_matrix_free(matrix);
    ordo_matrix_free(again);
    ordo_free(bytes);
    return 0;
}
