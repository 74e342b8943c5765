/* ordo.core.search. Each search takes a matrix, a generator and its limits in evaluations and in
 * seconds, and gives an order and the evaluations that it made. */
#include "engine/search/search.h"
#include "bindings/support/fitness.h"
#include "bindings/support/types.h"

typedef struct {
    ordo_matrix *coverage;
    ordo_rng *rng;
    ordo_budget budget;
} search_arguments;

static search_arguments check_search(lua_State *L)
{
    search_arguments given = {.coverage = ordo_check_matrix(L, 1)};
    given.rng = ordo_check_rng(L, 2);
    given.budget.evaluations = (uint64_t)ordo_check_range(L, 3, 1, LUA_MAXINTEGER, "evaluations");
    given.budget.seconds = luaL_checknumber(L, 4);
    if (!(given.budget.seconds >= 0))
        ordo_fail(L, "seconds must be 0 or more, found %s", ordo_describe(L, 4));
    return given;
}

static double check_chance(lua_State *L, int index, const char *what)
{
    double chance = luaL_checknumber(L, index);
    if (!(chance >= 0 && chance <= 1))
        ordo_fail(L, "%s must be a chance from 0 to 1, found %s", what, ordo_describe(L, index));
    return chance;
}

/* The order is on top of the stack. */
static int finish_search(lua_State *L, ordo_status status, const ordo_budget *budget)
{
    ordo_check_status(L, status);
    lua_pushinteger(L, (lua_Integer)budget->spent);
    return 2;
}

static int search_genetic(lua_State *L)
{
    static const char *const breedings[] = {
        [ORDO_KANONIZO_BREEDING] = "kanonizo", [ORDO_LI_BREEDING] = "li", NULL};
    search_arguments given = check_search(L);
    ordo_genetic_settings settings = {.breeding = luaL_checkoption(L, 5, NULL, breedings)};
    settings.population = (uint32_t)ordo_check_range(L, 6, 2, ORDO_MAX_POPULATION, "population");
    settings.crossover_chance = check_chance(L, 7, "crossover");
    settings.mutation_chance = check_chance(L, 8, "mutation");
    const ordo_fitness *fitness = ordo_fitness_of(L, 1);
    ordo_status status =
        ordo_search_genetic(fitness, &settings, &given.budget, given.rng, ordo_push_order(L, 1));
    return finish_search(L, status, &given.budget);
}

static int search_random(lua_State *L)
{
    search_arguments given = check_search(L);
    const ordo_fitness *fitness = ordo_fitness_of(L, 1);
    ordo_status status =
        ordo_search_random(fitness, &given.budget, given.rng, ordo_push_order(L, 1));
    return finish_search(L, status, &given.budget);
}

static int search_hill_climbing(lua_State *L)
{
    search_arguments given = check_search(L);
    ordo_status status =
        ordo_search_hill_climbing(given.coverage, &given.budget, given.rng, ordo_push_order(L, 1));
    return finish_search(L, status, &given.budget);
}

int luaopen_ordo_core_search(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"genetic", search_genetic},
        {"hill_climbing", search_hill_climbing},
        {"random", search_random},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
