/* The additional strategy on a reduced matrix. A round lasts from one reset to the next. */
#ifndef ORDO_ENGINE_ORDER_ROUNDS_H
#define ORDO_ENGINE_ORDER_ROUNDS_H

#include "engine/order/selection.h"

/* Runs one round or, if `reset`, as many as it takes to pick every test with a positive total. */
ordo_status ordo_run_rounds(const ordo_cover_problem *problem, bool reset,
                            ordo_selection *selection);

#endif
