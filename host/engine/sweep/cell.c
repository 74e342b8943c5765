#include "engine/sweep/cell.h"

#include "engine/order/additional.h"
#include "engine/order/weights.h"
#include "engine/score/aplc.h"

ordo_status ordo_score_cell(const ordo_sweep_work *work, uint32_t class_weight,
                            uint32_t method_weight, double *score)
{
    const ordo_sweep *sweep = &work->given;
    ordo_weights_qtep(sweep->marks, sweep->coverage->units,
                      (ordo_qtep_parameters){1, class_weight, method_weight}, work->weights);
    ordo_status status = ordo_order_additional(sweep->coverage, work->weights, sweep->tie_order,
                                               sweep->reset, work->order);
    return status == ORDO_OK ? ordo_aplc(work->given.faults, work->order, score) : status;
}
