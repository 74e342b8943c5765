#include "bindings/support/collector.h"

#include <stdbool.h>

enum { KILOBYTE = 1 << 10, MEGABYTE = 1 << 20 };

/* Whether so many bytes are as much as Lua holds, and so worth a pass over all of that. */
static bool outweighs_heap(lua_State *L, size_t bytes)
{
    return lua_gc(L, LUA_GCISRUNNING) == 1 && bytes / KILOBYTE >= (size_t)lua_gc(L, LUA_GCCOUNT);
}

void ordo_charge_collector(lua_State *L, size_t bytes)
{
    static size_t owed;
    owed += bytes;
    if (owed >= (size_t)16 * MEGABYTE && outweighs_heap(L, owed)) {
        owed = 0;
        lua_gc(L, LUA_GCCOLLECT);
    }
}

/* In its usual mode the collector passes over everything that lives whenever as much again has been
 * allocated, which costs a loop over vectors several times its arithmetic. In generational mode it
 * passes over the young alone. Changing mode costs a full pass, so it waits until vectors have
 * caused about one. */
void ordo_expect_garbage(lua_State *L, size_t bytes)
{
    enum { YOUNG_PERCENT = 10 };
    static size_t allocated;
    static bool has_changed_mode;
    allocated += bytes;
    if (!has_changed_mode && allocated >= (size_t)4 * MEGABYTE && outweighs_heap(L, allocated)) {
        has_changed_mode = true;
        lua_gc(L, LUA_GCGEN, YOUNG_PERCENT, 0);
    }
}
