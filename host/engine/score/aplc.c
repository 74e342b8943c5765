#include "engine/score/aplc.h"

#include "engine/score/fitness.h"
#include "engine/score/score.h"

ordo_status ordo_aplc(ordo_matrix *coverage, const uint32_t *order, double *score)
{
    if (!coverage->entries)
        return ORDO_NO_SCORE;
    ordo_fitness fitness;
    ordo_status status = ordo_fitness_open(&fitness, coverage, false);
    if (status == ORDO_OK) {
        uint64_t cost = 0;
        ordo_fitness_costs(&fitness, &order, 1, &cost);
        *score =
            ordo_apfd_of_sum(cost, ordo_covered_units(coverage, fitness.prepared), coverage->tests);
    }
    ordo_fitness_close(&fitness);
    return status;
}
