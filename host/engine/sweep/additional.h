/* The sweep of the additional strategy. */
#ifndef ORDO_ENGINE_SWEEP_ADDITIONAL_H
#define ORDO_ENGINE_SWEEP_ADDITIONAL_H

#include "engine/sweep/problem.h"

/* Whether tests and units are few enough for the 16-bit fields of ordo_sweep_additional. */
bool ordo_sweep_fits_16_bits(const ordo_matrix *coverage);

ordo_status ordo_sweep_additional(const ordo_sweep_work *work);

#endif
