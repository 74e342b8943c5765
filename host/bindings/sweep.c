/* ordo.core.sweep: APFD over a grid of QTEP's weights. */
#include "engine/sweep/sweep.h"
#include "bindings/support/types.h"

static void push_grid(lua_State *L, const double *scores, int side)
{
    lua_createtable(L, side, 0);
    for (int class_weight = 1; class_weight <= side; class_weight++) {
        lua_createtable(L, side, 0);
        for (int method_weight = 1; method_weight <= side; method_weight++) {
            lua_pushnumber(L, *scores++);
            lua_rawseti(L, -2, method_weight);
        }
        lua_rawseti(L, -2, class_weight);
    }
}

/* From the coverage, its marks and the faults, which stand on the stack from `first`. */
static ordo_sweep check_sweep(lua_State *L, int first)
{
    ordo_sweep sweep = {.coverage = ordo_check_matrix(L, first)};
    size_t marked_units = 0;
    sweep.marks = (const uint8_t *)luaL_checklstring(L, first + 1, &marked_units);
    luaL_argcheck(L, marked_units == sweep.coverage->units, first + 1,
                  "expected a mark for each unit");
    sweep.faults = ordo_check_matrix(L, first + 2);
    ordo_check_same_suite(L, first, first + 2);
    return sweep;
}

static int sweep_apfd(lua_State *L)
{
    ordo_sweep sweep = check_sweep(L, 1);
    sweep.tie_order = ordo_optional_order(L, 4, 1);
    sweep.side = (uint32_t)ordo_check_range(L, 5, 1, ORDO_MAX_SWEEP_SIDE, "most");
    sweep.additional = lua_toboolean(L, 6);
    sweep.reset = lua_toboolean(L, 7);

    double *scores = ordo_push_scratch(L, (size_t)sweep.side * sweep.side, sizeof *scores);
    ordo_status status = ordo_sweep_apfd(&sweep, scores);
    if (status == ORDO_NO_SCORE) {
        lua_pushnil(L);
        return 1;
    }
    ordo_check_status(L, status);
    push_grid(L, scores, (int)sweep.side);
    return 1;
}

static int sweep_best(lua_State *L)
{
    uint32_t side = (uint32_t)ordo_check_range(L, 1, 1, ORDO_MAX_SWEEP_SIDE, "most");
    int count = (lua_gettop(L) - 2) / 3;
    luaL_argcheck(L, count > 0, 3, "expected a trial");
    ordo_sweep *trials = ordo_push_scratch(L, (size_t)count, sizeof *trials);
    for (int i = 0; i < count; i++) {
        trials[i] = check_sweep(L, 3 + 3 * i);
        trials[i].side = side;
        trials[i].additional = lua_toboolean(L, 2);
        trials[i].reset = true;
        if (!trials[i].faults->entries)
            ordo_fail(L, "trial %d has no fault that a test detects, so it cannot score weights",
                      i + 1);
    }
    ordo_best_cell best = {0};
    ordo_check_status(L, ordo_sweep_best(trials, (uint32_t)count, &best));
    lua_pushinteger(L, best.class_weight);
    lua_pushinteger(L, best.method_weight);
    lua_pushnumber(L, best.apfd);
    return 3;
}

int luaopen_ordo_core_sweep(lua_State *L)
{
    static const luaL_Reg functions[] = {{"apfd", sweep_apfd}, {"best", sweep_best}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
