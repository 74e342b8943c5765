/* Errors that blame the user's input. */
#ifndef ORDO_BINDINGS_FAIL_H
#define ORDO_BINDINGS_FAIL_H

#include <lauxlib.h>

/* The registry key of the last message that ordo_fail raised. The host prints that message
 * without a traceback, since it blames the input and not the code. */
#define ORDO_LAST_FAILURE "ordo.last_failure"

/* Raises an error at the line of the user's script that led here. Formats as lua_pushfstring. */
_Noreturn void ordo_fail(lua_State *L, const char *format, ...);

#endif
