/* One cell of the grid, ordered and scored by itself. */
#ifndef ORDO_ENGINE_SWEEP_CELL_H
#define ORDO_ENGINE_SWEEP_CELL_H

#include "engine/sweep/problem.h"

/* Under the additional strategy. */
ordo_status ordo_score_cell(const ordo_sweep_work *work, uint32_t class_weight,
                            uint32_t method_weight, double *score);

#endif
