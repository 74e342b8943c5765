#include "bindings/support/columns.h"

#include "bindings/support/types.h"

ordo_history *ordo_push_columns(lua_State *L)
{
    return ordo_push_object(L, ORDO_COLUMNS, "ordo.core.history", sizeof(ordo_history), 0);
}

ordo_history *ordo_check_columns(lua_State *L, int index, bool finished)
{
    ordo_history *history = luaL_checkudata(L, index, ORDO_COLUMNS);
    if (history->finished != finished)
        ordo_fail(L, "the history is %s", finished ? "not finished" : "finished already");
    return history;
}

void ordo_add_row(lua_State *L, ordo_history *history, int first)
{
    size_t build = (size_t)ordo_check_range(L, first, 1, ORDO_MAX_BUILDS, "a build") - 1;
    ordo_result result = {
        .test = (uint32_t)ordo_check_range(L, first + 1, 1, ORDO_MAX_HISTORY_TESTS, "a test") - 1,
        .verdict = (uint8_t)ordo_check_range(L, first + 2, 0, UINT8_MAX, "a verdict's code"),
        .seconds = lua_toboolean(L, first + 3) ? luaL_checknumber(L, first + 3) : ORDO_UNTIMED,
    };
    ordo_check_status(L, ordo_history_add(history, build, result));
}
