/* The genetic algorithm. A generation's children are all bred before any is scored, so that they
 * are scored in batches. A child that neither crossover nor mutation touched shares its parent's
 * order and cost, and still counts as an evaluation. */
#include "engine/search/search.h"

#include <math.h>

#include "engine/base/permutation.h"
#include "engine/search/crossover.h"

#define KANONIZO_RANK_BIAS 1.7

/* An individual is the number of a slot, which holds an order and its cost. */
typedef struct {
    ordo_genetic_settings settings;
    ordo_rng *rng;
    const ordo_fitness *fitness;
    size_t tests;

    uint32_t slot_count;
    uint32_t *orders;
    uint64_t *costs;
    bool *in_use;
    uint32_t next_slot; /* every slot before it is in use */

    uint32_t *population;         /* best first */
    uint32_t *parents, *children; /* in pairs */
    uint32_t *unscored;
    uint32_t unscored_count;
    const uint32_t **unscored_orders;
    uint64_t *unscored_costs;
    uint8_t *outside_prefix; /* by test */

    uint64_t lowest_cost;
    uint32_t *best_order;
} evolution;

static void lay_out(evolution *run, ordo_arena *arena)
{
    size_t brood = (size_t)run->settings.population + 1;
    ORDO_CARVE(arena, run->orders, run->slot_count * run->tests);
    ORDO_CARVE(arena, run->costs, run->slot_count);
    ORDO_CARVE(arena, run->in_use, run->slot_count);
    ORDO_CARVE(arena, run->population, brood);
    ORDO_CARVE(arena, run->parents, brood);
    ORDO_CARVE(arena, run->children, brood);
    ORDO_CARVE(arena, run->unscored, brood);
    ORDO_CARVE(arena, run->unscored_orders, brood);
    ORDO_CARVE(arena, run->unscored_costs, brood);
    ORDO_CARVE(arena, run->outside_prefix, run->tests);
}

static uint32_t *order_of(const evolution *run, uint32_t slot)
{
    return run->orders + slot * run->tests;
}

static uint32_t new_individual(evolution *run)
{
    while (run->in_use[run->next_slot])
        run->next_slot++;
    run->unscored[run->unscored_count] = run->next_slot;
    run->unscored_orders[run->unscored_count++] = order_of(run, run->next_slot);
    return run->next_slot++;
}

static void score_new_individuals(evolution *run)
{
    ordo_fitness_costs(run->fitness, run->unscored_orders, run->unscored_count,
                       run->unscored_costs);
    for (uint32_t i = 0; i < run->unscored_count; i++) {
        run->costs[run->unscored[i]] = run->unscored_costs[i];
        if (run->unscored_costs[i] < run->lowest_cost) {
            run->lowest_cost = run->unscored_costs[i];
            memcpy(run->best_order, run->unscored_orders[i], run->tests * sizeof *run->best_order);
        }
    }
    run->unscored_count = 0;
}

/* An insertion sort, which keeps the order of equals. */
static void sort_by_cost(const evolution *run, uint32_t *slots, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint32_t slot = slots[i];
        uint32_t place = i;
        for (; place > 0 && run->costs[slots[place - 1]] > run->costs[slot]; place--)
            slots[place] = slots[place - 1];
        slots[place] = slot;
    }
}

static void settle_population(evolution *run)
{
    sort_by_cost(run, run->population, run->settings.population);
    memset(run->in_use, 0, run->slot_count * sizeof *run->in_use);
    for (uint32_t i = 0; i < run->settings.population; i++)
        run->in_use[run->population[i]] = true;
    run->next_slot = 0;
}

/* Kanonizo's formula, which never reaches the worst three tenths of the population. */
static void select_by_biased_rank(const evolution *run, uint32_t count)
{
    const double bias = KANONIZO_RANK_BIAS;
    for (uint32_t i = 0; i < count; i++) {
        double depth = (bias - sqrt(bias * bias - 4 * ordo_rng_float(run->rng) * (bias - 1))) / 2;
        run->parents[i] = run->population[(uint32_t)((run->settings.population - 1) * depth)];
    }
}

/* Stochastic universal sampling on linear rank: the worst individual has no chance, and each
 * better one a step more. */
static void select_by_universal_sampling(const evolution *run, uint32_t count)
{
    uint64_t size = run->settings.population;
    uint64_t wheel = size * (size - 1) / 2;
    uint64_t offset = ordo_rng_below(run->rng, wheel);
    uint64_t share_end = size - 1;
    for (uint32_t i = 0, rank = 0; i < count; i++) {
        while ((offset + i * wheel) / count >= share_end)
            share_end += size - 1 - ++rank;
        run->parents[i] = run->population[rank];
    }
    ordo_rng_shuffle(run->rng, run->parents, count);
}

static void swap_two_tests(const evolution *run, uint32_t *order)
{
    size_t first = ordo_rng_below(run->rng, run->tests);
    size_t second = ordo_rng_below(run->rng, run->tests - 1);
    second += second >= first;
    uint32_t test = order[first];
    order[first] = order[second];
    order[second] = test;
}

/* Breeds the first `count` children, one or two, of a pair. */
static void breed(evolution *run, const uint32_t *parents, uint32_t count, uint32_t *children)
{
    bool crosses = ordo_rng_float(run->rng) < run->settings.crossover_chance;
    size_t cut = 1 + ordo_rng_below(run->rng, run->tests - 1);
    crosses &= parents[0] != parents[1];
    bool mutates = false;
    for (uint32_t i = 0; i < count; i++) {
        /* Kanonizo mutates both children or neither. */
        if (i == 0 || run->settings.breeding == ORDO_LI_BREEDING)
            mutates = ordo_rng_float(run->rng) < run->settings.mutation_chance;
        children[i] = crosses || mutates ? new_individual(run) : parents[i];
        uint32_t *child = order_of(run, children[i]);
        if (crosses)
            ordo_cross_in_order(&(ordo_crossing){order_of(run, parents[i]),
                                                 order_of(run, parents[1 - i]), run->tests, 0, cut},
                                run->outside_prefix, child);
        else if (mutates)
            memcpy(child, order_of(run, parents[i]), run->tests * sizeof *child);
        if (mutates)
            swap_two_tests(run, child);
    }
}

/* The elite keeps the first place. */
static void keep_best_of_families(const evolution *run)
{
    for (uint32_t first = 0; first + 1 < run->settings.population; first += 2) {
        uint32_t family[] = {run->parents[first], run->parents[first + 1], run->children[first],
                             run->children[first + 1]};
        sort_by_cost(run, family, 4);
        run->population[first + 1] = family[0];
        run->population[first + 2] = family[1];
    }
}

/* Returns false if the budget ran out before or during this generation. */
static bool next_generation(evolution *run, ordo_budget *budget)
{
    bool kanonizo = run->settings.breeding == ORDO_KANONIZO_BREEDING;
    uint32_t brood = (run->settings.population + !kanonizo) / 2 * 2;
    uint32_t granted = ordo_budget_spend(budget, brood);
    if (!granted)
        return false;
    settle_population(run);
    (kanonizo ? select_by_biased_rank : select_by_universal_sampling)(run, brood);
    for (uint32_t first = 0; first < granted; first += 2)
        breed(run, run->parents + first, granted - first > 1 ? 2 : 1, run->children + first);
    score_new_individuals(run);
    if (granted < brood)
        return false;
    if (kanonizo)
        keep_best_of_families(run);
    else
        memcpy(run->population, run->children, brood * sizeof *run->population);
    return true;
}

static ordo_status evolve(evolution *run, ordo_budget *budget)
{
    uint32_t founders = ordo_budget_spend(budget, run->tests > 1 ? run->settings.population : 1);
    for (uint32_t i = 0; i < founders; i++) {
        run->population[i] = new_individual(run);
        ordo_order_random((uint32_t)run->tests, run->rng, order_of(run, run->population[i]));
    }
    score_new_individuals(run);
    while (run->tests > 1 && next_generation(run, budget))
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
    return ORDO_OK;
}

ordo_status ordo_search_genetic(const ordo_fitness *fitness, const ordo_genetic_settings *settings,
                                ordo_budget *budget, ordo_rng *rng, uint32_t *order)
{
    ordo_budget_start(budget);
    evolution run = {.settings = *settings,
                     .rng = rng,
                     .fitness = fitness,
                     .tests = fitness->tests,
                     .slot_count = 2 * settings->population + 1,
                     .lowest_cost = UINT64_MAX,
                     .best_order = order};
    ordo_arena arena = {0};
    lay_out(&run, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&run, &arena);
    ordo_status status = evolve(&run, budget);
    ordo_free(arena.block);
    return status;
}
