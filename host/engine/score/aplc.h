/* APLC: APFD with the covered units in place of faults. */
#ifndef ORDO_ENGINE_SCORE_APLC_H
#define ORDO_ENGINE_SCORE_APLC_H

#include "engine/matrix/matrix.h"

/* Units that no test covers are left out; with none left the status is ORDO_NO_SCORE.
 * Prepares the matrix at first use. */
ordo_status ordo_aplc(ordo_matrix *coverage, const uint32_t *order, double *score);

#endif
