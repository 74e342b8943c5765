/* ordo.core.history: the columns under ordo.History. Builds and tests count from 1. */
#include <string.h>

#include "bindings/support/columns.h"
#include "bindings/support/types.h"
#include "engine/history/regroup.h"
#include "engine/history/summary.h"

#define SUMMARY "ordo.Summary"

typedef struct {
    ordo_summary summary;
    ordo_test_summary tests[];
} summary_object; /* its user value is the columns */

static size_t check_builds(lua_State *L, int index, const ordo_history *history)
{
    return (size_t)ordo_check_range(L, index, 0, (lua_Integer)history->count, "the builds' count");
}

static ordo_build *check_build(lua_State *L)
{
    const ordo_history *history = ordo_check_columns(L, 1, true);
    return &history->builds[ordo_check_range(L, 2, 1, (lua_Integer)history->count, "a build") - 1];
}

static int columns_new(lua_State *L)
{
    ordo_push_columns(L);
    return 1;
}

static int columns_free(lua_State *L)
{
    ordo_history_discard(luaL_checkudata(L, 1, ORDO_COLUMNS));
    return 0;
}

static int columns_add(lua_State *L)
{
    ordo_add_row(L, ordo_check_columns(L, 1, false), 2);
    return 0;
}

/* A packed build is three strings: tests as "<I4" from 1, verdicts as bytes, seconds as "<d". */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packed builds are little-endian");

static int columns_add_packed(lua_State *L)
{
    ordo_history *history = ordo_check_columns(L, 1, false);
    size_t build = (size_t)ordo_check_range(L, 2, 1, ORDO_MAX_BUILDS, "a build") - 1;
    size_t test_bytes = 0;
    size_t rows = 0;
    size_t time_bytes = 0;
    const char *tests = luaL_checklstring(L, 3, &test_bytes);
    const char *verdicts = luaL_checklstring(L, 4, &rows);
    const char *seconds = luaL_checklstring(L, 5, &time_bytes);
    lua_Integer names = luaL_checkinteger(L, 6);
    if (test_bytes != rows * sizeof(uint32_t) || time_bytes != rows * sizeof(double))
        ordo_fail(L, "a build's tests, verdicts and seconds differ in number");
    for (size_t row = 0; row < rows; row++) {
        ordo_result result = {.verdict = (uint8_t)verdicts[row]};
        memcpy(&result.test, tests + row * sizeof result.test, sizeof result.test);
        memcpy(&result.seconds, seconds + row * sizeof result.seconds, sizeof result.seconds);
        if (result.test < 1 || result.test > names)
            ordo_fail(L, "a build has test %I, but %I tests have names", (lua_Integer)result.test,
                      names);
        result.test--;
        ordo_check_status(L, ordo_history_add(history, build, result));
    }
    return 0;
}

static int columns_packed(lua_State *L)
{
    const ordo_build *build = check_build(L);
    uint32_t *tests = ordo_push_scratch(L, build->rows, sizeof *tests);
    double *seconds = ordo_push_scratch(L, build->rows, sizeof *seconds);
    for (size_t row = 0; row < build->rows; row++) {
        tests[row] = build->tests[row] + 1;
        seconds[row] = ordo_build_row(build, row).seconds;
    }
    lua_pushlstring(L, (const char *)tests, build->rows * sizeof *tests);
    lua_pushlstring(L, (const char *)build->verdicts, build->rows);
    lua_pushlstring(L, (const char *)seconds, build->rows * sizeof *seconds);
    return 3;
}

static const uint32_t *check_permutation(lua_State *L, int index, size_t builds)
{
    size_t count = 0;
    const uint32_t *order = ordo_check_indices(L, index, (uint32_t)builds, "the builds", &count);
    bool *seen = memset(ordo_push_scratch(L, builds, sizeof *seen), 0, builds);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        distinct += !seen[order[i]];
        seen[order[i]] = true;
    }
    if (count != builds || distinct != builds)
        ordo_fail(L, "the order of the builds must name each of them once");
    return order;
}

static int columns_finish(lua_State *L)
{
    ordo_history *history = ordo_check_columns(L, 1, false);
    size_t count = (size_t)ordo_check_range(L, 2, (lua_Integer)history->count, ORDO_MAX_BUILDS,
                                            "the builds' count");
    const uint32_t *order = lua_isnoneornil(L, 3) ? NULL : check_permutation(L, 3, count);
    ordo_check_status(L, ordo_history_extend(history, count));
    ordo_check_status(L, ordo_history_finish(history, order));
    ordo_charge_collector(L, ordo_history_bytes(history));
    return 0;
}

static int columns_size(lua_State *L)
{
    const ordo_history *history = ordo_check_columns(L, 1, true);
    lua_pushinteger(L, (lua_Integer)history->rows);
    lua_pushinteger(L, history->tests);
    return 2;
}

/* Three lists: of the build's rows whose verdict is at least the given one. */
static int columns_rows(lua_State *L)
{
    const ordo_build *build = check_build(L);
    lua_Integer least = ordo_check_range(L, 3, 0, UINT8_MAX, "a verdict's code");
    for (int column = 0; column < 3; column++)
        lua_createtable(L, least || build->rows > INT_MAX ? 0 : (int)build->rows, 0);
    lua_Integer count = 0;
    for (size_t row = 0; row < build->rows; row++) {
        if (build->verdicts[row] < least)
            continue;
        ordo_result result = ordo_build_row(build, row);
        count++;
        lua_pushinteger(L, result.test + 1);
        lua_rawseti(L, -4, count);
        lua_pushinteger(L, result.verdict);
        lua_rawseti(L, -3, count);
        if (result.seconds < 0)
            lua_pushboolean(L, false);
        else
            lua_pushnumber(L, result.seconds);
        lua_rawseti(L, -2, count);
    }
    return 3;
}

static int columns_forget(lua_State *L)
{
    ordo_build *build = check_build(L);
    uint32_t all = ordo_check_columns(L, 1, true)->tests;
    size_t count = 0;
    const uint32_t *tests = ordo_check_indices(L, 3, all, "the tests", &count);
    bool *is_forgotten = memset(ordo_push_scratch(L, all, sizeof *is_forgotten), 0, all);
    for (size_t i = 0; i < count; i++)
        is_forgotten[tests[i]] = true;
    for (size_t row = 0; row < build->rows; row++)
        if (is_forgotten[build->tests[row]])
            ordo_build_forget_row(build, row);
    return 0;
}

/* The tests of the first builds, each once, in order of appearance. */
static int columns_tests(lua_State *L)
{
    const ordo_history *history = ordo_check_columns(L, 1, true);
    size_t builds = check_builds(L, 2, history);
    uint32_t *tests = ordo_push_scratch(L, history->tests, sizeof *tests);
    bool *seen = memset(ordo_push_scratch(L, history->tests, sizeof *seen), 0, history->tests);
    size_t count = 0;
    for (size_t number = 0; number < builds; number++) {
        const ordo_build *build = &history->builds[number];
        for (size_t row = 0; row < build->rows; row++) {
            if (!seen[build->tests[row]])
                tests[count++] = build->tests[row];
            seen[build->tests[row]] = true;
        }
    }
    ordo_push_list(L, tests, count, 1);
    return 1;
}

/* The groups come as the list of all members, and the list of where each group starts and ends. */
static int columns_regroup(lua_State *L)
{
    const ordo_history *history = ordo_check_columns(L, 1, true);
    size_t builds = check_builds(L, 2, history);
    size_t members = 0;
    size_t starts = 0;
    ordo_test_groups groups = {.divide = lua_toboolean(L, 5)};
    groups.members = ordo_check_indices(L, 3, history->tests, "the members", &members);
    groups.starts = ordo_check_indices(L, 4, (uint32_t)members + 1, "the starts", &starts);
    if (!starts || groups.starts[starts - 1] != members)
        ordo_fail(L, "the last group must end with the members");
    groups.count = (uint32_t)starts - 1;
    ordo_history *regrouped = ordo_push_columns(L);
    ordo_check_status(L, ordo_history_regroup(history, builds, groups, regrouped));
    ordo_charge_collector(L, ordo_history_bytes(regrouped));
    return 1;
}

static int columns_summary(lua_State *L)
{
    static const char *const reductions[] = {"sum", "average", "latest", NULL};
    static const char *const series[] = {"ran",      "failed",  "flipped", "seconds",
                                         "recorded", "skipped", NULL};
    const ordo_history *history = ordo_check_columns(L, 1, true);
    ordo_summary summary = {
        .reduction = (ordo_reduction)luaL_checkoption(L, 2, NULL, reductions),
        .series = (ordo_series)luaL_checkoption(L, 3, NULL, series),
        .factor = luaL_checknumber(L, 4),
    };
    size_t bytes = sizeof(summary_object) + history->tests * sizeof(ordo_test_summary);
    summary_object *object = lua_newuserdatauv(L, bytes, 1);
    object->summary = summary;
    luaL_setmetatable(L, SUMMARY);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

/* The values of the listed tests after so many builds. Any other number is a test with no past. */
static int summary_values(lua_State *L)
{
    summary_object *object = luaL_checkudata(L, 1, SUMMARY);
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 4);
    lua_getiuservalue(L, 1, 1);
    const ordo_history *history = ordo_check_columns(L, 5, true);
    size_t builds = check_builds(L, 2, history);
    ordo_check_status(L, ordo_summarise(history, builds, &object->summary, object->tests));

    lua_Integer count = (lua_Integer)lua_rawlen(L, 3);
    lua_createtable(L, count > INT_MAX ? 0 : (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, 3, i);
        lua_Integer test = lua_tointeger(L, -1);
        lua_pop(L, 1);
        if (test >= 1 && test <= history->tests && object->tests[test - 1].seen)
            lua_pushnumber(L, object->tests[test - 1].value);
        else
            lua_pushvalue(L, 4);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

int luaopen_ordo_core_history(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", columns_free}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"add", columns_add},
        {"finish", columns_finish},
        {"size", columns_size},
        {"rows", columns_rows},
        {"tests", columns_tests},
        {"regroup", columns_regroup},
        {"summary", columns_summary},
        {"add_packed", columns_add_packed},
        {"packed", columns_packed},
        {"forget", columns_forget},
        {NULL, NULL},
    };
    static const luaL_Reg summary_methods[] = {{"values", summary_values}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"new", columns_new}, {NULL, NULL}};
    ordo_new_type(L, ORDO_COLUMNS, metamethods, methods);
    ordo_new_type(L, SUMMARY, NULL, summary_methods);
    luaL_newlib(L, functions);
    return 1;
}
