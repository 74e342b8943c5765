/* Id lists and rows of 0 and 1, plain or gzipped. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/base/memory.h"
#include "io/matrix_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = memfd_create("input", 0);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    for (int as_bits = 0; as_bits < 2; as_bits++) {
        ordo_stream stream;
        ordo_matrix *matrix = NULL;
        uint8_t *verdicts = NULL;
        ordo_status status = ordo_stream_open(&stream, path);
        if (status == ORDO_OK)
            status = as_bits ? ordo_read_bit_rows(&stream, &matrix, &verdicts)
                             : ordo_read_id_lists(&stream, &matrix);
        /* Either a matrix, or a reason. */
        if ((status == ORDO_OK) != (matrix != NULL) ||
            (status == ORDO_BAD_INPUT && !*stream.problem))
            abort();
        ordo_matrix_free(matrix);
        ordo_free(verdicts);
        ordo_stream_close(&stream);
    }
    close(file);
    return 0;
}
