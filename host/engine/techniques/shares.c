#include "engine/techniques/shares.h"

#include "engine/base/memory.h"

ordo_status ordo_shares_check(const ordo_shares *shares)
{
    const ordo_matrix *matrix = shares->matrix;
    uint32_t *last_test = ordo_allocate_zeroed(shares->units, sizeof *last_test);
    uint32_t *scratch = ordo_allocate(matrix->longest_row, sizeof *scratch);
    ordo_status status = last_test && scratch ? ORDO_OK : ORDO_NO_MEMORY;
    for (uint32_t test = 0; status == ORDO_OK && test < matrix->tests; test++) {
        const uint32_t *row = ordo_matrix_row(matrix, test, scratch);
        for (uint32_t i = 0; i < matrix->counts[test]; i++) {
            uint32_t unit = ordo_shares_unit(shares, row[i]);
            if (last_test[unit] == test + 1 || ordo_shares_share(shares, row[i]) > 1)
                status = ORDO_BAD_INPUT;
            last_test[unit] = test + 1;
        }
    }
    ordo_free(last_test);
    ordo_free(scratch);
    return status;
}
