/* ordo.core.json: calls a reader with the values at the paths that it has declared.
 * An error may jump out of YAJL, which is then only freed. */
#include <stdlib.h>

#include <yajl/yajl_parse.h>

#include "bindings/support/stream.h"
#include "bindings/support/types.h"

#define PARSER "ordo.JsonParser"

enum { MOST_RULES = 16, LONGEST_PATH = 8, DEEPEST = 200, LONGEST_NUMBER = 100 };

/* The stack holds the arguments, the parser and two buffers. After them come each rule's function,
 * and the key at each step of the path. A value that is being built lies on top. */
enum {
    INPUT = 1,
    RULES,
    LONGEST_TEXT,
    OWNER,
    CHUNK,
    JOINED,
    FUNCTIONS,
    KEYS = FUNCTIONS + MOST_RULES,
    SLOTS = KEYS + LONGEST_PATH,
};

typedef struct {
    const char *steps[LONGEST_PATH]; /* NULL for any key or position */
    int length;
    bool joined;
} rule;

typedef struct {
    lua_State *L;
    yajl_handle handle;
    rule rules[MOST_RULES];
    unsigned rule_count;
    int depth;
    struct {
        lua_Integer items; /* so far in an array; -1 in an object */
        unsigned rules;    /* those whose paths lead into it */
    } open[DEEPEST + 1];
    const rule *taking; /* whose value the parser is in, or NULL */
    ordo_buffer *joined;
    size_t longest_text;
    bool advanced;
} parser;

static int parser_close(lua_State *L)
{
    parser *in = luaL_checkudata(L, 1, PARSER);
    if (in->handle)
        yajl_free(in->handle);
    *in = (parser){0};
    return 0;
}

/* Follows the rules into the value that starts here, and returns those that lead further. */
static unsigned follow_rules(parser *in)
{
    int step = in->depth - 1;
    if (in->open[in->depth].items > 0) {
        lua_pushinteger(in->L, in->open[in->depth].items);
        lua_replace(in->L, KEYS + step);
    }
    bool named = in->open[in->depth].items < 0 && step >= 0;
    const char *key = named ? lua_tostring(in->L, KEYS + step) : "";
    unsigned further = 0;
    for (unsigned set = in->open[in->depth].rules; set; set &= set - 1) {
        int index = __builtin_ctz(set);
        const rule *each = &in->rules[index];
        if (step >= 0 && each->steps[step] && strcmp(each->steps[step], key) != 0)
            continue;
        if (each->length == in->depth) {
            in->taking = each;
            in->joined->length = 0;
            return 0;
        }
        further |= 1U << index;
    }
    return further;
}

static unsigned start_value(parser *in)
{
    in->advanced = true;
    if (in->open[in->depth].items >= 0)
        in->open[in->depth].items++;
    return in->open[in->depth].rules ? follow_rules(in) : 0;
}

static bool is_building(const parser *in)
{
    return in->taking && !in->taking->joined;
}

/* Stores the value on top of the stack in the one around it, or hands it to its rule. */
static int end_value(parser *in)
{
    lua_State *L = in->L;
    const rule *taking = in->taking;
    if (!taking || (taking->joined && in->depth > taking->length))
        return 1;
    if (in->depth > taking->length) {
        if (in->open[in->depth].items > 0)
            lua_rawseti(L, -2, in->open[in->depth].items);
        else
            lua_rawset(L, -3);
        return 1;
    }
    if (taking->joined)
        lua_pushvalue(L, JOINED);
    int function = lua_gettop(L);
    lua_pushvalue(L, FUNCTIONS + (int)(taking - in->rules));
    lua_insert(L, function);
    for (int step = 0; step < taking->length; step++)
        if (!taking->steps[step])
            lua_pushvalue(L, KEYS + step);
    lua_call(L, lua_gettop(L) - function, 0);
    in->taking = NULL;
    return 1;
}

static int on_null(void *context)
{
    parser *in = context;
    start_value(in);
    if (is_building(in))
        lua_pushnil(in->L);
    return end_value(in);
}

static int on_boolean(void *context, int value)
{
    parser *in = context;
    start_value(in);
    if (is_building(in))
        lua_pushboolean(in->L, value);
    return end_value(in);
}

static int on_number(void *context, const char *digits, size_t length)
{
    parser *in = context;
    start_value(in);
    if (is_building(in)) {
        char text[LONGEST_NUMBER + 1] = {0};
        memcpy(text, digits, length <= LONGEST_NUMBER ? length : 0);
        if (!lua_stringtonumber(in->L, text))
            lua_pushnil(in->L);
    }
    return end_value(in);
}

static int refuse_long_text(parser *in)
{
    lua_pushfstring(in->L, "a string is longer than the limit of %d MiB",
                    (int)(in->longest_text >> 20));
    return 0;
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    parser *in = context;
    if (length > in->longest_text)
        return refuse_long_text(in);
    in->advanced = true;
    if (!in->taking && !in->open[in->depth].rules)
        return 1;
    start_value(in);
    if (is_building(in))
        lua_pushlstring(in->L, (const char *)text, length);
    else if (in->taking &&
             !(ordo_buffer_add(in->joined, text, length) && ordo_buffer_add(in->joined, "", 1)))
        ordo_check_status(in->L, ORDO_NO_MEMORY);
    return end_value(in);
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    parser *in = context;
    if (is_building(in) || in->open[in->depth].rules)
        lua_pushlstring(in->L, (const char *)text, length);
    if (in->open[in->depth].rules)
        lua_replace(in->L, KEYS + in->depth - 1);
    return 1;
}

static int start_container(parser *in, lua_Integer items)
{
    if (in->depth == DEEPEST) {
        lua_pushfstring(in->L, "the JSON is nested deeper than the limit of %d", DEEPEST);
        return 0;
    }
    unsigned rules = start_value(in);
    in->depth++;
    in->open[in->depth].items = items;
    in->open[in->depth].rules = rules;
    if (is_building(in))
        lua_newtable(in->L);
    return 1;
}

static int on_object(void *context)
{
    return start_container(context, -1);
}

static int on_array(void *context)
{
    return start_container(context, 0);
}

static int on_end(void *context)
{
    ((parser *)context)->depth--;
    return end_value(context);
}

/* The rule is on top of the stack. Its steps stay there too, safe from the collector. */
static void declare_rule(lua_State *L, parser *in)
{
    int table = lua_gettop(L);
    rule *each = &in->rules[in->rule_count];
    lua_getfield(L, table, "take");
    lua_replace(L, FUNCTIONS + (int)in->rule_count);
    lua_getfield(L, table, "joined");
    each->joined = lua_toboolean(L, -1);
    while (lua_geti(L, table, each->length + 1) == LUA_TSTRING) {
        luaL_argcheck(L, each->length < LONGEST_PATH, RULES, "a path is too long");
        const char *step = lua_tostring(L, -1);
        each->steps[each->length++] = strcmp(step, "*") == 0 ? NULL : step;
    }
    in->open[0].rules |= 1U << in->rule_count++;
}

static void push_syntax_error(parser *in, bool at_end)
{
    char problem[200];
    unsigned char *message = yajl_get_error(in->handle, 0, NULL, 0);
    snprintf(problem, sizeof problem, "%s", message ? (const char *)message : "");
    yajl_free_error(in->handle, message);
    problem[strcspn(problem, ".\n")] = '\0';
    lua_pushfstring(in->L, "cannot read the JSON: %s%s", problem,
                    at_end ? "; is the report cut short?" : "");
}

/* Returns nothing, or a problem and how many bytes come before it. */
static int parse_chunks(lua_State *L, parser *in)
{
    for (size_t fed = 0, held = 0, length = 1; length; fed += length) {
        const void *bytes = ordo_next_chunk(L, INPUT, fed, held, lua_touserdata(L, CHUNK), &length);
        in->advanced = false;
        yajl_status status =
            length ? yajl_parse(in->handle, bytes, length) : yajl_complete_parse(in->handle);
        held = in->advanced ? 0 : held + length;
        if (status == yajl_status_error)
            push_syntax_error(in, length == 0);
        else if (status == yajl_status_ok && held > in->longest_text)
            refuse_long_text(in);
        else if (status == yajl_status_ok)
            continue;
        lua_pushinteger(L, (lua_Integer)fed + (lua_Integer)yajl_get_bytes_consumed(in->handle));
        return 2;
    }
    return 0;
}

static int json_parse(lua_State *L)
{
    static const yajl_callbacks callbacks = {
        on_null,   on_boolean, NULL,   NULL,     on_number, on_string,
        on_object, on_key,     on_end, on_array, on_end,
    };
    luaL_checktype(L, RULES, LUA_TTABLE);
    lua_Integer longest_text =
        ordo_check_range(L, LONGEST_TEXT, 1, ORDO_LARGEST_CHUNK / 4, "the limit");
    luaL_checkstack(L, SLOTS + MOST_RULES * (LONGEST_PATH + 3) + 2 * DEEPEST + LUA_MINSTACK, NULL);
    lua_settop(L, LONGEST_TEXT);
    parser *in = ordo_push_object(L, PARSER, "ordo.core.json", sizeof *in, 0);
    lua_toclose(L, OWNER);
    ordo_push_buffer(L);
    in->joined = ordo_push_buffer(L);
    lua_settop(L, SLOTS);
    in->L = L;
    in->longest_text = (size_t)longest_text;
    in->open[0].items = -1;
    while (lua_geti(L, RULES, in->rule_count + 1) != LUA_TNIL) {
        if (in->rule_count == MOST_RULES)
            return luaL_argerror(L, RULES, "too many rules");
        declare_rule(L, in);
    }
    in->handle = yajl_alloc(&callbacks, NULL, in);
    if (!in->handle)
        ordo_check_status(L, ORDO_NO_MEMORY);
    /* Names stay byte for byte, whatever their encoding. */
    yajl_config(in->handle, yajl_dont_validate_strings, 1);
    yajl_config(in->handle, yajl_allow_comments, 1);
    return parse_chunks(L, in);
}

int luaopen_ordo_core_json(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__close", parser_close}, {"__gc", parser_close}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"parse", json_parse}, {NULL, NULL}};
    ordo_new_type(L, PARSER, metamethods, NULL);
    luaL_newlib(L, functions);
    return 1;
}
