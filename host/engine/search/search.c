/* The budget of every search, and random search. */
#include "engine/search/search.h"

#include <math.h>
#include <time.h>

#include "engine/base/permutation.h"
#include "engine/base/shuffle.h"

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void ordo_budget_start(ordo_budget *budget)
{
    budget->spent = 0;
    budget->started = seconds_now();
}

uint32_t ordo_budget_spend(ordo_budget *budget, uint32_t wanted)
{
    if (budget->spent && isfinite(budget->seconds) &&
        seconds_now() - budget->started >= budget->seconds)
        return 0;
    uint64_t left = budget->evaluations - budget->spent;
    uint32_t granted = wanted < left ? wanted : (uint32_t)left;
    budget->spent += granted;
    return granted;
}

static ordo_status sample_orders(const ordo_fitness *fitness, ordo_budget *budget, ordo_rng *rng,
                                 uint32_t *room, uint32_t *best)
{
    size_t tests = fitness->tests;
    const uint32_t *orders[ORDO_LANES];
    uint64_t lowest = UINT64_MAX;
    uint32_t lanes = fitness->in_lanes ? ORDO_LANES : 1;
    for (uint32_t count; (count = ordo_budget_spend(budget, lanes));) {
        for (size_t i = 0; i < count; i++) {
            ordo_order_identity(fitness->tests, room + i * tests);
            ordo_shuffle_quickly(rng, room + i * tests, tests);
            orders[i] = room + i * tests;
        }
        size_t better = ordo_fitness_improvement(fitness, orders, count, &lowest);
        if (better < count)
            memcpy(best, orders[better], tests * sizeof *best);
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
    }
    return ORDO_OK;
}

ordo_status ordo_search_random(const ordo_fitness *fitness, ordo_budget *budget, ordo_rng *rng,
                               uint32_t *order)
{
    ordo_budget_start(budget);
    uint32_t *room =
        ordo_allocate(fitness->tests, (fitness->in_lanes ? ORDO_LANES : 1) * sizeof *room);
    ordo_status status = room ? sample_orders(fitness, budget, rng, room, order) : ORDO_NO_MEMORY;
    ordo_free(room);
    return status;
}
