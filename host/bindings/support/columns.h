/* The userdata that holds a history's columns, for the bindings that fill or read one. */
#ifndef ORDO_BINDINGS_COLUMNS_H
#define ORDO_BINDINGS_COLUMNS_H

#include "bindings/support/vectors.h"
#include "engine/history/history.h"

#define ORDO_COLUMNS "ordo.Columns"

/* Pushes an empty history, which the collector frees. */
ordo_history *ordo_push_columns(lua_State *L);

/* `finished` says whether the history must be finished, or must still take rows. */
ordo_history *ordo_check_columns(lua_State *L, int index, bool finished);

/* Adds the row that lies on the stack from `first` on: its build, test, verdict's code and, unless
 * false or absent, its seconds. */
void ordo_add_row(lua_State *L, ordo_history *history, int first);

#endif
