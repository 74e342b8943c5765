/* ordo.core.batch: scoring many orders or subsets in one call. */
#include <math.h>

#include "bindings/support/fitness.h"
#include "bindings/support/types.h"
#include "engine/order/weighted.h"
#include "engine/order/weights.h"
#include "engine/vector/batches.h"

enum { MOST_OBJECTIVES = 16 };

static size_t check_batch(lua_State *L, int index, const char *what)
{
    if (!lua_istable(L, index))
        ordo_fail(L, "expected a list of %s, found %s", what, ordo_describe(L, index));
    return lua_rawlen(L, index);
}

/* The arguments are the orders, the matrix, the weights and the costs. */
static int batch_aplcs(lua_State *L)
{
    lua_settop(L, 4);
    const ordo_matrix *coverage = ordo_check_matrix(L, 2);
    ordo_order_scoring scoring = {.count = check_batch(L, 1, "orders")};
    scoring.weights = ordo_optional_weights(L, 3, coverage);
    if (!lua_isnil(L, 4))
        scoring.costs = ordo_check_numbers(L, 4, coverage->tests, "cost", "test");
    const ordo_fitness *fitness = ordo_fitness_of(L, 2);
    double *scores = ordo_push_vector(L, scoring.count, ORDO_FLOATS)->numbers.values;
    int result = lua_gettop(L);

    /* This table keeps alive the orders that are made from lists. */
    const uint32_t **orders = ordo_push_scratch(L, scoring.count, sizeof *orders);
    lua_createtable(L, (int)scoring.count, 0);
    for (size_t i = 0; i < scoring.count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        orders[i] = ordo_check_order(L, -1, 2);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    scoring.orders = orders;
    ordo_check_status(L, ordo_score_orders(fitness, coverage->units, &scoring, scores));
    lua_pushvalue(L, result);
    return 1;
}

/* The arguments are the matrix, the subsets and the weights. */
static int batch_covered(lua_State *L)
{
    lua_settop(L, 3);
    ordo_matrix *coverage = ordo_check_matrix(L, 1);
    size_t count = check_batch(L, 2, "subsets");
    const double *weights = ordo_optional_weights(L, 3, coverage);
    ordo_subset_scoring scoring = {0};
    ordo_check_status(L, ordo_prepare(coverage, &scoring.prepared));
    size_t blocks = ordo_blocks(scoring.prepared->reduction.columns.count);
    scoring.covered = ordo_push_scratch(L, blocks, sizeof *scoring.covered);

    uint8_t **block = ordo_push_block_owner(L);
    ordo_weighted weighted;
    ordo_status status = ordo_apply_weights(scoring.prepared, weights, coverage->units, &weighted);
    *block = weighted.block;
    ordo_check_status(L, status);
    scoring.weights = weighted.columns;
    ordo_power_of_two step = ordo_split_power(-weighted.exponent);

    double *sums =
        ordo_push_vector(L, count, weights ? ORDO_FLOATS : ORDO_INTEGERS)->numbers.values;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        ordo_places tests = ordo_check_places(L, lua_gettop(L), coverage->tests);
        int64_t weight = ordo_weight_of_subset(&scoring, tests.places, tests.count);
        sums[i] = ordo_times_power((double)weight, step);
        lua_pop(L, 2);
        ordo_check_status(L, ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK);
    }
    return 1;
}

static int batch_fronts(lua_State *L)
{
    int objective_count = lua_gettop(L);
    if (objective_count > MOST_OBJECTIVES)
        ordo_fail(L, "at most %d objectives can be compared", MOST_OBJECTIVES);
    uint32_t count = ordo_check_vector(L, 1)->numbers.count;
    ordo_sort_key objectives[MOST_OBJECTIVES];
    for (int index = 1; index <= objective_count; index++) {
        const double *values = ordo_check_vector_of(L, index, count)->numbers.values;
        for (uint32_t i = 0; i < count; i++)
            if (isnan(values[i]))
                ordo_fail(L, "item %I of objective %d is NaN (expected a number)",
                          (lua_Integer)i + 1, index);
        objectives[index - 1] = (ordo_sort_key){values, .largest_first = true};
    }
    double *fronts = ordo_push_vector(L, count, ORDO_INTEGERS)->numbers.values;
    ordo_check_status(L, ordo_find_fronts(objectives, (size_t)objective_count, count, fronts));
    return 1;
}

int luaopen_ordo_core_batch(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"aplcs", batch_aplcs}, {"covered", batch_covered}, {"fronts", batch_fronts}, {NULL, NULL}};
    ordo_define_fitness(L);
    luaL_newlib(L, functions);
    return 1;
}
