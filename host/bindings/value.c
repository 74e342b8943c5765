/* ordo.core.value: plain Lua data to bytes and back, for stored files, journals and pipes.
 *
 * JSON will not do for these: floats must come back exactly, integers as integers and names byte
 * for byte, and equal data must give equal bytes. docs/storage.md has the encoding. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/support/vectors.h"
#include "io/varint.h"

enum { NIL, FALSE, TRUE, INTEGER, FLOAT, STRING, TABLE };
enum { DEEPEST = 64, OUTPUT_SLOT = 2 };

typedef struct {
    uint8_t *bytes; /* in the userdata at OUTPUT_SLOT */
    size_t length, capacity;
} output;

typedef struct {
    const char *text; /* NULL for an integer */
    size_t length;
    lua_Integer number;
} table_key;

static uint8_t *room_for(lua_State *L, output *out, size_t size)
{
    if (out->capacity - out->length < size) {
        out->capacity = 2 * (out->length + size);
        uint8_t *larger = ordo_push_scratch(L, out->capacity, 1);
        out->bytes = memcpy(larger, out->bytes, out->length);
        lua_replace(L, OUTPUT_SLOT);
    }
    return out->bytes + out->length;
}

static void put_number(lua_State *L, output *out, uint64_t number)
{
    uint8_t *end = ordo_put_varint(room_for(L, out, ORDO_LONGEST_VARINT), number);
    out->length = (size_t)(end - out->bytes);
}

static void put_float(lua_State *L, output *out, double number)
{
    /* A NaN's sign and payload depend on the processor that made it. */
    uint64_t bits = 0x7ff8000000000000U;
    if (!isnan(number))
        memcpy(&bits, &number, sizeof bits);
    put_number(L, out, FLOAT);
    /* Swapped, so that the many zeros of a round number are the bytes left out. */
    put_number(L, out, __builtin_bswap64(bits));
}

static int compare_keys(const void *left, const void *right)
{
    const table_key *first = left;
    const table_key *second = right;
    if (!first->text && !second->text)
        return (first->number > second->number) - (first->number < second->number);
    if (!first->text || !second->text)
        return first->text ? 1 : -1;
    size_t shared = first->length < second->length ? first->length : second->length;
    int order = memcmp(first->text, second->text, shared);
    return order ? order : (first->length > second->length) - (first->length < second->length);
}

/* Counts the keys outside the list part, and writes the first `capacity` of them to `keys`. */
static size_t other_keys(lua_State *L, int table, lua_Integer listed, table_key *keys,
                         size_t capacity)
{
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        table_key key = {0};
        if (lua_type(L, -2) == LUA_TSTRING)
            key.text = lua_tolstring(L, -2, &key.length);
        else if (lua_isinteger(L, -2))
            key.number = lua_tointeger(L, -2);
        else
            ordo_fail(L, "cannot store the key %s (expected a string or an integer)",
                      ordo_describe(L, -2));
        if (key.number >= 1 && key.number <= listed)
            continue;
        if (count < capacity)
            keys[count] = key;
        count++;
    }
    return count;
}

static void put_value(lua_State *L, output *out, int depth);

static void put_table(lua_State *L, output *out, int depth)
{
    if (depth > DEEPEST)
        ordo_fail(L, "cannot store tables nested over %d deep, or inside themselves", DEEPEST);
    luaL_checkstack(L, 8, NULL);
    int table = lua_gettop(L);
    lua_Integer listed = 0;
    for (; lua_rawgeti(L, table, listed + 1) != LUA_TNIL; lua_pop(L, 1))
        listed++;
    size_t count = other_keys(L, table, listed, NULL, 0);
    table_key *keys = ordo_push_scratch(L, count, sizeof *keys);
    if (count && other_keys(L, table, listed, keys, count) != count)
        ordo_fail(L, "a table changed while it was being stored");
    qsort(keys, count, sizeof *keys, compare_keys);

    put_number(L, out, TABLE);
    put_number(L, out, (uint64_t)listed);
    put_number(L, out, count);
    for (lua_Integer i = 1; i <= listed; i++) {
        lua_rawgeti(L, table, i);
        put_value(L, out, depth + 1);
    }
    for (size_t i = 0; i < count; i++) {
        if (keys[i].text)
            lua_pushlstring(L, keys[i].text, keys[i].length);
        else
            lua_pushinteger(L, keys[i].number);
        lua_pushvalue(L, -1);
        put_value(L, out, depth + 1);
        lua_rawget(L, table);
        put_value(L, out, depth + 1);
    }
    lua_settop(L, table);
}

/* Writes the value on top of the stack, and pops it. */
static void put_value(lua_State *L, output *out, int depth)
{
    int type = lua_type(L, -1);
    if (type == LUA_TNIL) {
        put_number(L, out, NIL);
    } else if (type == LUA_TBOOLEAN) {
        put_number(L, out, lua_toboolean(L, -1) ? TRUE : FALSE);
    } else if (lua_isinteger(L, -1)) {
        uint64_t bits = (uint64_t)lua_tointeger(L, -1);
        put_number(L, out, INTEGER);
        put_number(L, out, (bits << 1) ^ -(bits >> 63));
    } else if (type == LUA_TNUMBER) {
        put_float(L, out, lua_tonumber(L, -1));
    } else if (type == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(L, -1, &length);
        put_number(L, out, STRING);
        put_number(L, out, length);
        memcpy(room_for(L, out, length), text, length);
        out->length += length;
    } else if (type == LUA_TTABLE) {
        put_table(L, out, depth);
    } else if (ordo_test_vector(L, -1)) {
        ordo_push_items(L, ordo_test_vector(L, -1));
        put_value(L, out, depth);
    } else {
        ordo_fail(L, "cannot store %s (expected numbers, strings, booleans or tables of them)",
                  ordo_describe(L, -1));
    }
    lua_pop(L, 1);
}

static int value_pack(lua_State *L)
{
    lua_settop(L, 1);
    output out = {.bytes = ordo_push_scratch(L, 256, 1), .capacity = 256};
    lua_pushvalue(L, 1);
    put_value(L, &out, 1);
    lua_pushlstring(L, (const char *)out.bytes, out.length);
    return 1;
}

static _Noreturn void fail_malformed(lua_State *L)
{
    ordo_fail(L, "the stored data is malformed");
}

static uint64_t get_number(lua_State *L, ordo_cursor *in)
{
    uint64_t number = 0;
    if (!ordo_get_varint(in, &number))
        fail_malformed(L);
    return number;
}

/* A count of things that each take at least a byte of what is left. */
static size_t get_count(lua_State *L, ordo_cursor *in)
{
    uint64_t count = get_number(L, in);
    if (count > (uint64_t)(in->end - in->next) || count > INT32_MAX)
        fail_malformed(L);
    return count;
}

static void push_value(lua_State *L, ordo_cursor *in, int depth);

static void push_table(lua_State *L, ordo_cursor *in, int depth)
{
    if (depth > DEEPEST)
        fail_malformed(L);
    luaL_checkstack(L, 8, NULL);
    size_t listed = get_count(L, in);
    size_t others = get_count(L, in);
    lua_createtable(L, (int)listed, (int)others);
    for (size_t i = 1; i <= listed; i++) {
        push_value(L, in, depth + 1);
        lua_rawseti(L, -2, (lua_Integer)i);
    }
    for (size_t i = 0; i < others; i++) {
        push_value(L, in, depth + 1);
        if (lua_type(L, -1) != LUA_TSTRING && !lua_isinteger(L, -1))
            fail_malformed(L);
        push_value(L, in, depth + 1);
        lua_rawset(L, -3);
    }
}

static void push_value(lua_State *L, ordo_cursor *in, int depth)
{
    uint64_t tag = get_number(L, in);
    if (tag == NIL) {
        lua_pushnil(L);
    } else if (tag == FALSE || tag == TRUE) {
        lua_pushboolean(L, tag == TRUE);
    } else if (tag == INTEGER) {
        uint64_t bits = get_number(L, in);
        lua_pushinteger(L, (lua_Integer)((bits >> 1) ^ -(bits & 1)));
    } else if (tag == FLOAT) {
        uint64_t bits = __builtin_bswap64(get_number(L, in));
        double number = 0;
        memcpy(&number, &bits, sizeof number);
        lua_pushnumber(L, number);
    } else if (tag == STRING) {
        size_t length = get_count(L, in);
        lua_pushlstring(L, (const char *)in->next, length);
        in->next += length;
    } else if (tag == TABLE) {
        push_table(L, in, depth);
    } else {
        fail_malformed(L);
    }
}

static int value_unpack(lua_State *L)
{
    size_t length = 0;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &length);
    ordo_cursor in = {bytes, bytes + length};
    push_value(L, &in, 1);
    if (in.next != in.end)
        fail_malformed(L);
    return 1;
}

int luaopen_ordo_core_value(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"pack", value_pack}, {"unpack", value_unpack}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
