/* Long rounds of a large, sparse problem, in which few of the rows ever come near being picked. */
#ifndef ORDO_ENGINE_ORDER_LAZY_ROUNDS_H
#define ORDO_ENGINE_ORDER_LAZY_ROUNDS_H

#include "engine/order/selection.h"

bool ordo_suits_lazy_rounds(const ordo_reduction *reduction);

/* Runs one round or, if `reset`, rounds for as long as each picks a good share of the rows left.
 * `ranks` starts as the problem's `first_ranks`, and is kept up to date. */
ordo_status ordo_run_lazy_rounds(const ordo_cover_problem *problem, bool reset,
                                 ordo_selection *selection, uint32_t *ranks);

#endif
