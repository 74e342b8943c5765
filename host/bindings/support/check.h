/* Statuses and plain arguments, for every binding. */
#ifndef ORDO_BINDINGS_CHECK_H
#define ORDO_BINDINGS_CHECK_H

#include <stdint.h>

#include "bindings/support/fail.h"
#include "engine/base/status.h"

/* Raises unless `status` is ORDO_OK. */
void ordo_check_status(lua_State *L, ordo_status status);

/* Pushes a short description of a value for a message, such as `-1`, `"a"` or `a table`. */
const char *ordo_describe(lua_State *L, int index);

bool ordo_is_in_range(lua_State *L, int index, lua_Integer least, lua_Integer most);

/* A whole number from `least` to `most`. `what` names it in the error. */
lua_Integer ordo_check_range(lua_State *L, int index, lua_Integer least, lua_Integer most,
                             const char *what);

/* A string with no NUL in it, so that the system sees all of it. */
const char *ordo_check_text(lua_State *L, int index);

/* Pushes uninitialised memory that the collector frees, whichever call raises. */
void *ordo_push_scratch(lua_State *L, size_t count, size_t size);

/* Pushes a slot for bytes from the engine's allocator, freed when the binding returns or raises. */
uint8_t **ordo_push_block_owner(lua_State *L);

/* Pushes a list of `values`, each plus `offset`: 1 turns indices into Lua's. */
void ordo_push_list(lua_State *L, const uint32_t *values, size_t count, lua_Integer offset);

/* Pushes the metatable of a userdata type, created with `metamethods`. Scripts cannot reach it:
 * getmetatable gives `name`. `methods`, if not NULL, becomes its __index. */
void ordo_new_type(lua_State *L, const char *name, const luaL_Reg *metamethods,
                   const luaL_Reg *methods);

/* Gives the userdata on top of the stack its type, loading `module`, which defines it, if need be.
 */
void ordo_set_type(lua_State *L, const char *type, const char *module);

#endif
