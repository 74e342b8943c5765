/* What Lua's garbage collector needs to be told. Both calls may collect. */
#ifndef ORDO_BINDINGS_COLLECTOR_H
#define ORDO_BINDINGS_COLLECTOR_H

#include <lua.h>

/* Tells it of memory that an object holds outside Lua. */
void ordo_charge_collector(lua_State *L, size_t bytes);

/* Tells it of a vector or an order that is about to be made, and will probably not live long. */
void ordo_expect_garbage(lua_State *L, size_t bytes);

#endif
