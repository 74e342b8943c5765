/* Searches for an order with a high APLC. Each writes the best order that it met to `order`, which
 * has one slot per test. */
#ifndef ORDO_ENGINE_SEARCH_SEARCH_H
#define ORDO_ENGINE_SEARCH_SEARCH_H

#include "engine/base/rng.h"
#include "engine/score/fitness.h"

/* A search stops at whichever limit it reaches first, but always scores one order. */
typedef struct {
    uint64_t evaluations; /* at least 1 */
    double seconds;       /* infinity for no limit */
    uint64_t spent;       /* evaluations made; the search sets it */
    double started;
} ordo_budget;

typedef enum {
    /* Kanonizo's: one elite; parents by biased rank; the best two of two parents and their two
     * children survive. */
    ORDO_KANONIZO_BREEDING,
    /* Li, Harman and Hierons's: parents by stochastic universal sampling on linear rank; the
     * children replace the population. */
    ORDO_LI_BREEDING,
} ordo_breeding;

enum { ORDO_MAX_POPULATION = 10000 };

typedef struct {
    ordo_breeding breeding;
    uint32_t population; /* at least 2 */
    double crossover_chance;
    double mutation_chance;
} ordo_genetic_settings;

ordo_status ordo_search_genetic(const ordo_fitness *fitness, const ordo_genetic_settings *settings,
                                ordo_budget *budget, ordo_rng *rng, uint32_t *order);

ordo_status ordo_search_random(const ordo_fitness *fitness, ordo_budget *budget, ordo_rng *rng,
                               uint32_t *order);

/* From a random order, makes the best swap of the first test with another until none helps.
 * Each neighbour counts as an evaluation, and the earliest of equal ones wins.
 * Prepares the matrix at first use. */
ordo_status ordo_search_hill_climbing(ordo_matrix *coverage, ordo_budget *budget, ordo_rng *rng,
                                      uint32_t *order);

void ordo_budget_start(ordo_budget *budget);

/* Spends up to `wanted` evaluations and returns how many: 0 once the budget is used up. */
uint32_t ordo_budget_spend(ordo_budget *budget, uint32_t wanted);

#endif
