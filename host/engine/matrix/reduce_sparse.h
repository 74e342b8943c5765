/* Reduces rows entry by entry, on several threads if there are many. Leaves the columns unlisted.
 */
#ifndef ORDO_ENGINE_MATRIX_REDUCE_SPARSE_H
#define ORDO_ENGINE_MATRIX_REDUCE_SPARSE_H

#include "engine/matrix/fingerprints.h"
#include "engine/matrix/rows.h"

/* Gives ORDO_BAD_INPUT if unequal units shared a fingerprint. */
ordo_status ordo_reduce_sparse(const ordo_rows *rows, ordo_fingerprinting how,
                               ordo_reduction *result);

#endif
