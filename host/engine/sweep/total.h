/* The sweep of the total strategy. */
#ifndef ORDO_ENGINE_SWEEP_TOTAL_H
#define ORDO_ENGINE_SWEEP_TOTAL_H

#include "engine/sweep/problem.h"

ordo_status ordo_sweep_total(const ordo_sweep_work *work);

#endif
