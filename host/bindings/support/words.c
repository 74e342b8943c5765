#include "bindings/support/words.h"

#include "bindings/support/check.h"

char **ordo_check_words(lua_State *L, int index)
{
    luaL_checktype(L, index, LUA_TTABLE);
    size_t count = lua_rawlen(L, index);
    char **words = ordo_push_scratch(L, count + 1, sizeof *words);
    for (size_t i = 0; i < count; i++) {
        /* A number would turn into a string that nothing keeps alive. */
        if (lua_rawgeti(L, index, (lua_Integer)i + 1) != LUA_TSTRING)
            ordo_fail(L, "expected a list of strings, found %s in it", ordo_describe(L, -1));
        words[i] = (char *)ordo_check_text(L, -1);
        lua_pop(L, 1);
    }
    words[count] = NULL;
    return words;
}
