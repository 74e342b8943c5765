/* ordo.core.name_lists: a matrix from lists of names. Lua is asked once what each name means. */
#include "bindings/support/types.h"
#include "engine/matrix/builder.h"
#include "io/dictionary.h"

#define LISTS "ordo.NameLists"

enum { MOST_PIECES_IN_A_NAME = 100 };

typedef struct {
    ordo_dictionary numbers;
    ordo_builder builder;
    ordo_buffer row; /* of uint32_t */
    char separator;
    bool asking;
} name_lists;

static name_lists *check_lists(lua_State *L)
{
    name_lists *lists = luaL_checkudata(L, 1, LISTS);
    luaL_argcheck(L, !lists->asking, 1, "it is in the middle of a list");
    return lists;
}

static int lists_clear(lua_State *L)
{
    name_lists *lists = luaL_checkudata(L, 1, LISTS);
    ordo_dictionary_clear(&lists->numbers);
    ordo_builder_discard(&lists->builder);
    ordo_free(lists->row.bytes);
    lists->row = (ordo_buffer){0};
    return 0;
}

/* Asks for a name's number. False if the name is said to go on past the separator. */
static bool ask(lua_State *L, name_lists *lists, const char *name, size_t length, bool must_end,
                uint32_t *number)
{
    lua_getiuservalue(L, 1, 1);
    lua_pushlstring(L, name, length);
    lua_pushboolean(L, must_end);
    lists->asking = true;
    lua_call(L, 2, 1);
    lists->asking = false;
    bool whole = must_end || !lua_isnil(L, -1);
    if (whole)
        *number = (uint32_t)ordo_check_range(L, -1, 0, ORDO_MAX_UNITS, "a name's number");
    lua_pop(L, 1);
    if (whole)
        ordo_check_status(L, ordo_dictionary_add(&lists->numbers, name, length, *number));
    return whole;
}

/* Leaves in `row` the columns that the list in the second argument names. */
static size_t look_up(lua_State *L, name_lists *lists)
{
    size_t length = 0;
    const char *name = luaL_optlstring(L, 2, "", &length);
    const char *end = name + length;
    lists->row.length = 0;
    int pieces = 0;
    for (const char *piece = name; name < end;) {
        const char *stop = memchr(piece, lists->separator, (size_t)(end - piece));
        stop = stop ? stop : end;
        piece = stop + 1;
        bool must_end = stop == end || ++pieces > MOST_PIECES_IN_A_NAME;
        uint32_t number = 0;
        if (!ordo_dictionary_find(&lists->numbers, name, (size_t)(stop - name), &number) &&
            !ask(L, lists, name, (size_t)(stop - name), must_end, &number))
            continue;
        uint32_t column = number - 1;
        if (number && !ordo_buffer_add(&lists->row, &column, sizeof column))
            ordo_check_status(L, ORDO_NO_MEMORY);
        name = piece;
        pieces = 0;
    }
    return lists->row.length / sizeof(uint32_t);
}

static int lists_meet(lua_State *L)
{
    look_up(L, check_lists(L));
    return 0;
}

static int lists_add_row(lua_State *L)
{
    name_lists *lists = check_lists(L);
    size_t count = look_up(L, lists);
    ordo_check_status(L, ordo_builder_add_row(&lists->builder, (void *)lists->row.bytes, count));
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}

static int lists_finish(lua_State *L)
{
    name_lists *lists = check_lists(L);
    uint32_t columns = (uint32_t)ordo_check_range(L, 2, 0, ORDO_MAX_UNITS, "the number of columns");
    ordo_status status = ordo_builder_finish(&lists->builder, columns, ordo_push_matrix(L));
    lists_clear(L);
    ordo_adopt_matrix(L, status);
    return 1;
}

static int lists_new(lua_State *L)
{
    char separator = *luaL_checkstring(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    name_lists *lists = ordo_push_object(L, LISTS, "ordo.core.name_lists", sizeof *lists, 1);
    lists->separator = separator;
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

int luaopen_ordo_core_name_lists(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", lists_clear}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"add_row", lists_add_row}, {"finish", lists_finish}, {"meet", lists_meet}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"new", lists_new}, {NULL, NULL}};
    ordo_new_type(L, LISTS, metamethods, methods);
    luaL_newlib(L, functions);
    return 1;
}
