/* Lists of strings, as the system takes a program's arguments and environment. */
#ifndef ORDO_BINDINGS_WORDS_H
#define ORDO_BINDINGS_WORDS_H

#include <lua.h>

/* Reads a list of strings into pushed scratch, with NULL after the last. */
char **ordo_check_words(lua_State *L, int index);

#endif
