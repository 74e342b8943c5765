/* Reduces rows a strip at a time, at the cost of a look at every column for each strip. */
#ifndef ORDO_ENGINE_MATRIX_REDUCE_STRIPS_H
#define ORDO_ENGINE_MATRIX_REDUCE_STRIPS_H

#include "engine/matrix/fingerprints.h"
#include "engine/matrix/rows.h"
#include "engine/matrix/strips.h"

/* Takes up to ORDO_MOST_ROWS_IN_STRIPS rows. Gives ORDO_BAD_INPUT if unequal units shared a
 * fingerprint. */
ordo_status ordo_reduce_strips(const ordo_rows *rows, ordo_fingerprinting how,
                               ordo_reduction *result);

#endif
