/* What the build puts inside the executable. host/make/embed.lua writes both tables. */
#ifndef ORDO_HOST_EMBEDDED_H
#define ORDO_HOST_EMBEDDED_H

#include <lauxlib.h>

typedef struct {
    const char *path;   /* in the source tree */
    const char *module; /* the name to `require`, or NULL for a file that is not Lua */
    const char *bytes;
    size_t length;
    const char *compiled; /* a module's bytecode, which loads in a fraction of the time */
    size_t compiled_length;
} ordo_embedded_file;

/* Each ends with an entry of NULLs. */
extern const ordo_embedded_file ordo_embedded_files[];
extern const luaL_Reg ordo_bindings[];

#endif
