/* Coverage that knows how much of each unit a test covers.
 *
 * Tests run a unit in few distinct ways, so each way is a column of a plain matrix, and the share
 * belongs to the column. A test has at most one column for each unit. */
#ifndef ORDO_ENGINE_TECHNIQUES_SHARES_H
#define ORDO_ENGINE_TECHNIQUES_SHARES_H

#include "engine/matrix/matrix.h"

typedef struct {
    ordo_matrix *matrix;
    uint32_t units;
    const uint32_t *unit; /* of each column; NULL if the columns are the units */
    const double *share;  /* of each column, from 0 to 1; NULL if all are 1 */
} ordo_shares;

static inline ordo_shares ordo_whole_shares(ordo_matrix *coverage)
{
    return (ordo_shares){.matrix = coverage, .units = coverage->units};
}

static inline uint32_t ordo_shares_unit(const ordo_shares *shares, uint32_t column)
{
    return shares->unit ? shares->unit[column] : column;
}

static inline double ordo_shares_share(const ordo_shares *shares, uint32_t column)
{
    return shares->share ? shares->share[column] : 1;
}

/* ORDO_BAD_INPUT if a share is above 1 or a test has two columns of one unit. */
ordo_status ordo_shares_check(const ordo_shares *shares);

#endif
