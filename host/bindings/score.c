/* ordo.core.score. Most functions take an order, then a matrix; all give nil for no score. */
#include <math.h>

#include "bindings/support/types.h"
#include "engine/score/aplc.h"
#include "engine/score/score.h"

/* Pushes the scratch that holds the positions, so read the other arguments first. */
static ordo_detection check_detection(lua_State *L)
{
    const ordo_matrix *faults = ordo_check_matrix(L, 2);
    const uint32_t *order = ordo_check_order(L, 1, 2);
    return ordo_detect(faults, order, ordo_push_scratch(L, faults->units, sizeof(uint32_t)));
}

static int push_score(lua_State *L, ordo_status status, double score)
{
    if (status == ORDO_NO_SCORE || isnan(score)) {
        lua_pushnil(L);
        return 1;
    }
    ordo_check_status(L, status);
    lua_pushnumber(L, score);
    return 1;
}

static int score_apfd(lua_State *L)
{
    return push_score(L, ORDO_OK, ordo_apfd(check_detection(L)));
}

static int score_apfd_of_samples(lua_State *L)
{
    const ordo_matrix *samples = ordo_check_matrix(L, 3);
    ordo_detection detection = check_detection(L);
    if (samples->units > detection.faults)
        ordo_fail(L, "the samples name %I faults, and the matrix has %I",
                  (lua_Integer)samples->units, (lua_Integer)detection.faults);

    uint32_t *scratch = ordo_push_scratch(L, samples->longest_row, sizeof *scratch);
    lua_createtable(L, (int)samples->tests, 0);
    for (uint32_t i = 0; i < samples->tests; i++) {
        const uint32_t *sample = ordo_matrix_row(samples, i, scratch);
        double score = ordo_apfd_of_sample(detection, sample, samples->counts[i]);
        if (isnan(score))
            lua_pushboolean(L, false);
        else
            lua_pushnumber(L, score);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int score_napfd(lua_State *L)
{
    uint32_t tests = ordo_check_matrix(L, 2)->tests;
    uint32_t executed = (uint32_t)ordo_check_range(L, 3, 0, tests, "the number of tests run");
    return push_score(L, ORDO_OK, ordo_napfd(check_detection(L), executed));
}

static int score_apfdc(lua_State *L)
{
    const ordo_matrix *faults = ordo_check_matrix(L, 2);
    const double *costs = ordo_check_numbers(L, 3, faults->tests, "cost", "test");
    const double *severities =
        lua_isnoneornil(L, 4) ? NULL : ordo_check_numbers(L, 4, faults->units, "severity", "fault");
    ordo_detection detection = check_detection(L);
    double score = 0;
    ordo_status status = ordo_apfdc(detection, lua_touserdata(L, 1), costs, severities, &score);
    return push_score(L, status, status == ORDO_OK ? score : 0);
}

static int score_aplc(lua_State *L)
{
    ordo_matrix *coverage = ordo_check_matrix(L, 2);
    double score = 0;
    ordo_status status = ordo_aplc(coverage, ordo_check_order(L, 1, 2), &score);
    return push_score(L, status, score);
}

static int score_positions(lua_State *L)
{
    ordo_detection detection = check_detection(L);
    ordo_push_list(L, detection.positions, detection.faults, 0);
    return 1;
}

static int score_expected_apfd(lua_State *L)
{
    const ordo_matrix *faults = ordo_check_matrix(L, 1);
    uint32_t *triggers = ordo_push_scratch(L, faults->units, sizeof *triggers);
    ordo_check_status(L, ordo_matrix_column_counts(faults, triggers));
    return push_score(L, ORDO_OK, ordo_expected_apfd(triggers, faults->units, faults->tests));
}

int luaopen_ordo_core_score(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"apfd", score_apfd},
        {"apfd_of_samples", score_apfd_of_samples},
        {"apfdc", score_apfdc},
        {"aplc", score_aplc},
        {"expected_apfd", score_expected_apfd},
        {"napfd", score_napfd},
        {"positions", score_positions},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
