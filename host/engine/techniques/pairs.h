/* The 2-optimal order (Li et al.): the two tests that together add the most units go next. */
#ifndef ORDO_ENGINE_TECHNIQUES_PAIRS_H
#define ORDO_ENGINE_TECHNIQUES_PAIRS_H

#include "engine/matrix/matrix.h"

/* Tests rank by their own gain, then by `tie_order` (or NULL); of equal pairs the one with the
 * higher-ranked first test wins, then that with the higher-ranked second. A second test that adds
 * nothing is not placed. Coverage starts afresh when no test adds anything, and tests that cover
 * nothing go last, in tie order. ORDO_TOO_LARGE past ORDO_MAX_POINTS distinct tests. */
ordo_status ordo_order_pairs(ordo_matrix *coverage, const uint32_t *tie_order, uint32_t *order);

#endif
