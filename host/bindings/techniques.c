/* ordo.core.techniques: the loops that lua/ordo/techniques is built on. */
#include <math.h>
#include <string.h>

#include "bindings/support/types.h"
#include "engine/base/permutation.h"
#include "engine/techniques/clusters.h"
#include "engine/techniques/distances.h"
#include "engine/techniques/fast.h"
#include "engine/techniques/greedy.h"
#include "engine/techniques/pairs.h"
#include "engine/techniques/paths.h"
#include "engine/techniques/spanning.h"
#include "engine/vector/products.h"

/* Each list that is read leaves its copy on the stack. */
enum { STACK_SLOTS = 40 };

/* Pushes a field of the table of options at index 2, and returns its index, or 0 if it is nil. */
static int push_option(lua_State *L, const char *name)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_checkstack(L, STACK_SLOTS, NULL);
    return lua_getfield(L, 2, name) == LUA_TNIL ? 0 : lua_gettop(L);
}

static const double *numbers_option(lua_State *L, const char *name, size_t count, const char *noun,
                                    const char *owner)
{
    int index = push_option(L, name);
    return index ? ordo_check_numbers(L, index, count, noun, owner) : NULL;
}

static const uint32_t *check_list(lua_State *L, int index, size_t count, uint32_t most,
                                  const char *what)
{
    size_t found = 0;
    const uint32_t *list = ordo_check_indices(L, index, most, what, &found);
    if (found != count)
        ordo_fail(L, "%s: expected %I, found %I", what, (lua_Integer)count, (lua_Integer)found);
    return list;
}

static const uint32_t *list_option(lua_State *L, const char *name, size_t count, uint32_t most)
{
    int index = push_option(L, name);
    return index ? check_list(L, index, count, most, name) : NULL;
}

static const uint32_t *ties_option(lua_State *L)
{
    int index = push_option(L, "ties");
    return index ? ordo_check_order(L, index, 1) : NULL;
}

static bool flag_option(lua_State *L, const char *name)
{
    return push_option(L, name) && lua_toboolean(L, -1);
}

static ordo_shares check_shares(lua_State *L)
{
    ordo_shares shares = ordo_whole_shares(ordo_check_matrix(L, 1));
    if (push_option(L, "units")) {
        shares.units = (uint32_t)ordo_check_range(L, -1, 0, ORDO_MAX_UNITS, "units");
        push_option(L, "unit");
        shares.unit = check_list(L, -1, shares.matrix->units, shares.units, "unit");
        shares.share = numbers_option(L, "share", shares.matrix->units, "share", "column");
        ordo_check_status(L, ordo_shares_check(&shares));
    }
    return shares;
}

static int techniques_greedy(lua_State *L)
{
    ordo_shares shares = check_shares(L);
    uint32_t tests = shares.matrix->tests;
    ordo_greedy options = {.discount.subtracts = !push_option(L, "decay")};
    options.discount.decay = lua_tonumber(L, -1);
    if (!(options.discount.decay >= 0 && options.discount.decay <= 1))
        ordo_fail(L, "p must be from 0 to 1, found %s", ordo_describe(L, -1));
    options.weights = numbers_option(L, "weights", shares.units, "weight", "unit");
    options.costs = numbers_option(L, "costs", tests, "cost", "test");
    for (uint32_t test = 0; options.costs && test < tests; test++)
        if (options.costs[test] == 0)
            ordo_fail(L, "the cost of test %I is 0 (expected more)", (lua_Integer)test + 1);
    options.groups = list_option(L, "groups", tests, UINT32_MAX);
    options.tie_order = ties_option(L);
    options.reset = flag_option(L, "reset");
    ordo_check_status(L, ordo_order_greedy(&shares, &options, ordo_push_order(L, 1)));
    return 1;
}

static int techniques_cluster(lua_State *L)
{
    ordo_shares shares = check_shares(L);
    push_option(L, "clusters");
    uint32_t clusters = (uint32_t)ordo_check_range(L, -1, 1, ORDO_MAX_TESTS, "clusters");
    uint32_t *cluster_of = ordo_push_scratch(L, shares.matrix->tests, sizeof *cluster_of);
    ordo_check_status(L, ordo_cluster(&shares, clusters, cluster_of));
    ordo_push_list(L, cluster_of, shares.matrix->tests, 1);
    return 1;
}

static int techniques_fast(lua_State *L)
{
    static const char *const variants[] = {"pw", "one", "log", "sqrt", "all", NULL};
    ordo_matrix *coverage = ordo_check_matrix(L, 1);
    ordo_rng *rng = ordo_check_rng(L, 3);
    ordo_fast options = {.tie_order = ties_option(L)};
    push_option(L, "variant");
    options.variant = luaL_checkoption(L, lua_gettop(L), NULL, variants);
    push_option(L, "labels");
    options.labels = check_list(L, -1, coverage->units, UINT32_MAX, "labels");
    ordo_check_status(L, ordo_order_fast(coverage, options, rng, ordo_push_order(L, 1)));
    return 1;
}

static int techniques_pairs(lua_State *L)
{
    ordo_matrix *coverage = ordo_check_matrix(L, 1);
    const uint32_t *tie_order = ordo_optional_order(L, 2, 1);
    ordo_status status = ordo_order_pairs(coverage, tie_order, ordo_push_order(L, 1));
    if (status == ORDO_TOO_LARGE)
        ordo_fail(L,
                  "this technique compares every two tests, and takes at most %d with distinct "
                  "coverage (merge the tests into classes, or use ordo or fast-pw)",
                  ORDO_MAX_POINTS);
    ordo_check_status(L, status);
    return 1;
}

static int techniques_spanning(lua_State *L)
{
    const ordo_matrix *coverage = ordo_check_matrix(L, 1);
    double *weights = ordo_push_vector(L, coverage->units, ORDO_FLOATS)->numbers.values;
    ordo_check_status(L, ordo_spanning_weights(coverage, weights));
    return 1;
}

static int techniques_row_maxima(lua_State *L)
{
    const ordo_matrix *coverage = ordo_check_matrix(L, 1);
    const double *values = ordo_check_numbers(L, 2, coverage->units, "value", "unit");
    double *maxima = ordo_push_vector(L, coverage->tests, ORDO_FLOATS)->numbers.values;
    ordo_check_status(L, ordo_row_maxima(coverage, values, maxima));
    return 1;
}

/* A list may stop short or have gaps, where tests have no score. */
static const double *check_scores(lua_State *L, int index, uint32_t tests)
{
    const ordo_lua_vector *vector = ordo_test_vector(L, index);
    if (!vector && !lua_istable(L, index))
        ordo_fail(L, "expected a list with a score for each test, found %s",
                  ordo_describe(L, index));
    size_t found = vector ? vector->numbers.count : lua_rawlen(L, index);
    if (found > tests || (vector && found < tests))
        ordo_fail(L, "expected a score for each of the %I tests, found %I", (lua_Integer)tests,
                  (lua_Integer)found);
    if (vector)
        return vector->numbers.values;
    double *scores = ordo_push_scratch(L, tests, sizeof *scores);
    for (uint32_t test = 0; test < tests; test++) {
        int type = lua_rawgeti(L, index, (lua_Integer)test + 1);
        if (type != LUA_TNUMBER && lua_toboolean(L, -1))
            ordo_fail(L, "the score of test %I is %s (expected a number, or nil for none)",
                      (lua_Integer)test + 1, ordo_describe(L, -1));
        scores[test] = type == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        lua_pop(L, 1);
    }
    return scores;
}

static int techniques_rank(lua_State *L)
{
    uint32_t tests = ordo_check_matrix(L, 1)->tests;
    const uint32_t *tie_order = ordo_optional_order(L, 3, 1);
    ordo_sort_key scores = {check_scores(L, 2, tests), .largest_first = true};
    uint32_t *order = ordo_push_order(L, 1);
    if (tie_order)
        memcpy(order, tie_order, tests * sizeof *order);
    else
        ordo_order_identity(tests, order);
    ordo_check_status(L, ordo_sort_places(&scores, 1, tests, order));
    return 1;
}

static int techniques_paths(lua_State *L)
{
    const ordo_matrix *coverage = ordo_check_matrix(L, 1);
    uint32_t wholes = (uint32_t)ordo_check_range(L, 3, 0, ORDO_MAX_UNITS, "wholes");
    const uint32_t *whole_of = check_list(L, 2, coverage->units, wholes, "the units' wholes");
    uint8_t **block = ordo_push_block_owner(L);
    ordo_matrix **matrix = ordo_push_matrix(L);
    ordo_paths found;
    ordo_status status = ordo_paths_find(coverage, whole_of, wholes, &found);
    *block = (uint8_t *)found.paths;
    *matrix = found.matrix;
    ordo_adopt_matrix(L, status);

    lua_newtable(L);
    lua_newtable(L);
    for (uint32_t path = 0; path < found.matrix->units; path++) {
        lua_pushinteger(L, (lua_Integer)found.paths[path].whole + 1);
        lua_rawseti(L, -3, (lua_Integer)path + 1);
        lua_pushinteger(L, found.paths[path].parts);
        lua_rawseti(L, -2, (lua_Integer)path + 1);
    }
    return 3;
}

int luaopen_ordo_core_techniques(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"cluster", techniques_cluster},
        {"fast", techniques_fast},
        {"greedy", techniques_greedy},
        {"pairs", techniques_pairs},
        {"paths", techniques_paths},
        {"rank", techniques_rank},
        {"row_maxima", techniques_row_maxima},
        {"spanning", techniques_spanning},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
