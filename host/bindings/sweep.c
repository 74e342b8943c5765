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

static int sweep_apfd(lua_State *L)
{
    ordo_sweep sweep = {.coverage = ordo_check_matrix(L, 1)};
    size_t marked_units = 0;
    sweep.marks = (const uint8_t *)luaL_checklstring(L, 2, &marked_units);
    luaL_argcheck(L, marked_units == sweep.coverage->units, 2, "expected a mark for each unit");
    sweep.faults = ordo_check_matrix(L, 3);
    ordo_check_same_suite(L, 1, 3);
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

int luaopen_ordo_core_sweep(lua_State *L)
{
    static const luaL_Reg functions[] = {{"apfd", sweep_apfd}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
