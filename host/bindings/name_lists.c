/* ordo.core.name_lists: counts and sorts lists of names, and makes a matrix of them, for which Lua
 * is asked once what each name means. */
#include <stdlib.h>

#include "bindings/support/stream.h"
#include "bindings/support/types.h"
#include "engine/matrix/builder.h"
#include "io/dictionary.h"

#define LISTS "ordo.NameLists"

enum { MOST_PIECES_IN_A_NAME = 100, PIECES_AT_ONCE = 32 };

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
static bool ask(lua_State *L, name_lists *lists, ordo_dictionary_key key, bool must_end,
                uint32_t *number)
{
    lua_getiuservalue(L, 1, 1);
    lua_pushlstring(L, key.name, key.length);
    lua_pushboolean(L, must_end);
    lists->asking = true;
    lua_call(L, 2, 1);
    lists->asking = false;
    bool whole = must_end || !lua_isnil(L, -1);
    if (whole)
        *number = (uint32_t)ordo_check_range(L, -1, 0, ORDO_MAX_UNITS, "a name's number");
    lua_pop(L, 1);
    if (whole)
        ordo_check_status(L, ordo_dictionary_add(&lists->numbers, key, *number));
    return whole;
}

/* Makes keys of the first pieces of a list, and returns how many. */
static int split(const char *piece, const char *end, char separator, ordo_dictionary_key *keys)
{
    int count = 0;
    for (; count < PIECES_AT_ONCE && piece < end; count++) {
        const char *stop = memchr(piece, separator, (size_t)(end - piece));
        keys[count] = ordo_dictionary_key_of(piece, (size_t)((stop ? stop : end) - piece));
        piece = stop ? stop + 1 : end;
    }
    return count;
}

static const char *list_argument(lua_State *L, size_t *length)
{
    const ordo_buffer *buffer = luaL_testudata(L, 2, ORDO_BUFFER);
    if (!buffer)
        return luaL_optlstring(L, 2, "", length);
    *length = buffer->length;
    return buffer->length ? buffer->bytes : "";
}

/* Leaves in `row` the columns that the list in the second argument names. */
static size_t look_up(lua_State *L, name_lists *lists)
{
    size_t length = 0;
    const char *name = list_argument(L, &length);
    const char *end = name + length;
    lists->row.length = 0;
    int pieces = 0;
    for (const char *rest = name; rest < end;) {
        ordo_dictionary_key keys[PIECES_AT_ONCE];
        int count = split(rest, end, lists->separator, keys);
        ordo_dictionary_prefetch(&lists->numbers, keys, count);
        for (int i = 0; i < count; i++) {
            const char *stop = keys[i].name + keys[i].length;
            ordo_dictionary_key key =
                pieces ? ordo_dictionary_key_of(name, (size_t)(stop - name)) : keys[i];
            rest = stop < end ? stop + 1 : end;
            bool must_end = ++pieces > MOST_PIECES_IN_A_NAME || rest == end;
            uint32_t number = 0;
            if (!ordo_dictionary_find(&lists->numbers, key, &number) &&
                !ask(L, lists, key, must_end, &number))
                continue;
            uint32_t column = number - 1;
            if (number && !ordo_buffer_add(&lists->row, &column, sizeof column))
                ordo_check_status(L, ORDO_NO_MEMORY);
            name = rest;
            pieces = 0;
        }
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

static bool are_equal(lua_State *L, uint32_t position, uint32_t other)
{
    lua_rawgeti(L, 1, position);
    lua_rawgeti(L, 1, other);
    bool equal = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return equal;
}

/* A Lua table takes several times as long over long names that begin alike. Hashing comes first,
 * so that the look-ups can wait for memory together. */
static int count_distinct(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    luaL_argcheck(L, count <= ORDO_MAX_TESTS, 1, "too many names");
    size_t slot_count = 2 * count + 1;
    uint32_t *hashes = ordo_push_scratch(L, count + 1, sizeof *hashes); /* by position */
    uint32_t *slots = ordo_push_scratch(L, slot_count, sizeof *slots);
    memset(slots, 0, slot_count * sizeof *slots);
    for (uint32_t position = 1; position <= count; position++) {
        size_t length = 0;
        lua_rawgeti(L, 1, position);
        const char *name = luaL_checklstring(L, -1, &length);
        hashes[position] = ordo_dictionary_key_of(name, length).hash;
        lua_pop(L, 1);
    }
    lua_Integer distinct = 0;
    for (uint32_t position = 1; position <= count; position++) {
        size_t at = (uint64_t)hashes[position] * slot_count >> 32;
        while (slots[at] &&
               (hashes[slots[at]] != hashes[position] || !are_equal(L, slots[at], position)))
            at = at + 1 < slot_count ? at + 1 : 0;
        distinct += !slots[at];
        slots[at] = position;
    }
    lua_pushinteger(L, distinct);
    return 1;
}

typedef struct {
    const char *bytes;
    size_t length;
    lua_Integer position;
} listed_name;

static int compare_names(const void *left, const void *right)
{
    const listed_name *first = left;
    const listed_name *second = right;
    bool is_shorter = first->length < second->length;
    int order = memcmp(first->bytes, second->bytes, is_shorter ? first->length : second->length);
    return order ? order : (first->length > second->length) - is_shorter;
}

/* Several times as quick as table.sort, and the same in any locale. */
static int sorted(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    luaL_argcheck(L, count <= ORDO_MAX_TESTS, 1, "too many names");
    listed_name *names = ordo_push_scratch(L, count, sizeof *names);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        names[i].position = (lua_Integer)i + 1;
        luaL_argcheck(L, lua_rawgeti(L, 1, names[i].position) == LUA_TSTRING, 1,
                      "expected strings");
        names[i].bytes = lua_tolstring(L, -1, &names[i].length);
        lua_pop(L, 1);
    }
    qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, names[i].position);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

int luaopen_ordo_core_name_lists(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", lists_clear}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"add_row", lists_add_row}, {"finish", lists_finish}, {"meet", lists_meet}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"count_distinct", count_distinct}, {"new", lists_new}, {"sorted", sorted}, {NULL, NULL}};
    ordo_new_type(L, LISTS, metamethods, methods);
    luaL_newlib(L, functions);
    return 1;
}
