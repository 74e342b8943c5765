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
