/* ordo.core.xml: calls a reader with the attributes and texts that it has declared. */

#include "bindings/support/stream.h"
#include "bindings/support/types.h"
#include "io/xml_fields.h"

#define PARSER "ordo.XmlParser"

/* The stack holds the arguments, the parser, the chunk and the lists of rows. After them come each
 * rule's two functions, and then the string or buffer that each field last gave. */
enum {
    INPUT = 1,
    RULES,
    LONGEST_TEXT,
    OWNER,
    CHUNK,
    NAMES,
    NUMBERS,
    FUNCTIONS,
    STRINGS = FUNCTIONS + 2 * ORDO_XML_MOST_RULES,
    SLOTS = STRINGS + ORDO_XML_MOST_FIELDS,
};

/* The first fields of a rule that has `rows`. */
enum { GROUP, TITLE, NUMBER, ROW_FIELDS };

typedef struct {
    ordo_xml xml;
    lua_State *L;
    struct {
        const char *bytes;
        size_t length;
        bool found;
    } last[ORDO_XML_MOST_FIELDS];
    ordo_buffer *buffers[ORDO_XML_MOST_FIELDS]; /* of the fields that do not come as strings */
    const ordo_xml_rule *with_rows;
    const char *marks;
    bool pass_over_alike;
    lua_Integer rows;
    ordo_buffer name;
} parser;

static int parser_close(lua_State *L)
{
    parser *in = luaL_checkudata(L, 1, PARSER);
    ordo_xml_end(&in->xml);
    ordo_free(in->name.bytes);
    in->name = (ordo_buffer){0};
    return 0;
}

static bool has_bytes(const ordo_buffer *value, const char *bytes, size_t length)
{
    return value->length == length && (!length || memcmp(value->bytes, bytes, length) == 0);
}

static bool is_as_last(const parser *in, int index)
{
    const ordo_xml_field *field = &in->xml.fields[index];
    return field->found == in->last[index].found &&
           (!field->found ||
            has_bytes(&field->value, in->last[index].bytes, in->last[index].length));
}

/* Neighbours mostly share their class, and a string that exists costs much less than a new one. */
static void push_field(parser *in, int index)
{
    ordo_xml_field *field = &in->xml.fields[index];
    if (!field->found) {
        lua_pushnil(in->L);
    } else if (in->buffers[index]) {
        ordo_buffer_hand_over(in->buffers[index], &field->value);
        field->last_start = 0;
        lua_pushvalue(in->L, STRINGS + index);
    } else if (is_as_last(in, index)) {
        lua_pushvalue(in->L, STRINGS + index);
    } else {
        in->last[index].bytes = lua_pushlstring(in->L, field->value.bytes, field->value.length);
        in->last[index].length = field->value.length;
        lua_copy(in->L, -1, STRINGS + index);
    }
    in->last[index].found = field->found;
}

/* Reads up to 15 digits with a point among them. Both sides of the division are exact, so the
 * result is strtod's, in a fraction of its time. */
static bool read_decimal(const ordo_buffer *text, double *number)
{
    int64_t digits = 0;
    int64_t scale = 0;
    if (text->length == 0 || text->length > 15)
        return false;
    for (size_t i = 0; i < text->length; i++) {
        char byte = text->bytes[i];
        if (byte == '.' && !scale) {
            scale = 1;
        } else if (byte >= '0' && byte <= '9') {
            digits = digits * 10 + (byte - '0');
            scale *= 10;
        } else {
            return false;
        }
    }
    *number = (double)digits / (double)(scale ? scale : 1);
    return true;
}

/* Adds GROUP#TITLE and the number to the lists. Returns whether the row is otherwise like the last
 * that the reader saw, so that it need not see this one. */
static bool add_row(parser *in, const ordo_xml_rule *rule)
{
    const ordo_xml_field *fields = &in->xml.fields[rule->first_field];
    const ordo_buffer *group = &fields[GROUP].value;
    const ordo_buffer *title = &fields[TITLE].value;
    in->name.length = 0;
    if (!ordo_buffer_add(&in->name, group->bytes, group->length) ||
        !ordo_buffer_add(&in->name, "#", 1) ||
        !ordo_buffer_add(&in->name, title->bytes, title->length))
        ordo_check_status(in->L, ORDO_NO_MEMORY);
    lua_pushlstring(in->L, in->name.bytes, in->name.length);
    lua_rawseti(in->L, NAMES, ++in->rows);
    double number = 0;
    bool usual = read_decimal(&fields[NUMBER].value, &number) && in->pass_over_alike &&
                 title->length && !has_bytes(title, group->bytes, group->length);
    for (const char *mark = in->marks; usual && *mark; mark++)
        usual = !memchr(title->bytes, *mark, title->length);
    lua_pushnumber(in->L, number);
    lua_rawseti(in->L, NUMBERS, in->rows);
    for (int i = 0; usual && i < rule->field_count; i++)
        usual = i == TITLE || i == NUMBER || is_as_last(in, rule->first_field + i);
    return usual;
}

/* An error may jump out of expat, which is then only freed. */
static bool visit(void *context, int index, bool at_end)
{
    parser *in = context;
    const ordo_xml_rule *rule = &in->xml.rules[index];
    if (at_end && rule == in->with_rows && add_row(in, rule))
        return true;
    lua_pushvalue(in->L, FUNCTIONS + 2 * index + at_end);
    for (int i = 0; i < rule->field_count; i++)
        push_field(in, rule->first_field + i);
    lua_call(in->L, rule->field_count, 1);
    if (lua_type(in->L, -1) == LUA_TSTRING)
        return false;
    in->pass_over_alike = lua_toboolean(in->L, -1);
    lua_pop(in->L, 1);
    return true;
}

/* A string in the table on top of the stack, or NULL. It stays there, safe from the collector. */
static const char *name_in(lua_State *L, int table, const char *key)
{
    luaL_checkstack(L, 2 * ORDO_XML_MOST_FIELDS, NULL);
    return lua_getfield(L, table, key) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
}

static bool keep_function(lua_State *L, int table, const char *key, int slot)
{
    bool given = lua_getfield(L, table, key) != LUA_TNIL;
    lua_replace(L, slot);
    return given;
}

static void declare_rows(lua_State *L, parser *in, const ordo_xml_rule *rule)
{
    luaL_argcheck(L,
                  lua_istable(L, -1) && rule->field_count >= ROW_FIELDS &&
                      lua_getfield(L, -1, "names") == LUA_TTABLE &&
                      lua_getfield(L, -2, "numbers") == LUA_TTABLE,
                  RULES, "rows need three fields and two lists");
    lua_replace(L, NUMBERS);
    lua_replace(L, NAMES);
    in->marks = name_in(L, lua_gettop(L), "marks");
    in->marks = in->marks ? in->marks : "";
    in->with_rows = rule;
}

static void declare_rule(lua_State *L, parser *in)
{
    ordo_xml *xml = &in->xml;
    int table = lua_gettop(L);
    int index = xml->rule_count++;
    ordo_xml_rule *rule = &xml->rules[index];
    rule->element = name_in(L, table, "element");
    luaL_argcheck(L, rule->element, RULES, "a rule lacks its element");
    rule->at_start = keep_function(L, table, "open", FUNCTIONS + 2 * index);
    rule->at_end = keep_function(L, table, "close", FUNCTIONS + 2 * index + 1);
    rule->first_field = xml->field_count;
    while (lua_geti(L, table, rule->field_count + 1) != LUA_TNIL) {
        luaL_argcheck(L, xml->field_count < ORDO_XML_MOST_FIELDS, RULES, "too many fields");
        int declared = lua_gettop(L);
        const char *element = name_in(L, declared, "element");
        xml->fields[xml->field_count] = (ordo_xml_field){
            .element = element ? element : rule->element,
            .attribute = name_in(L, declared, "attribute"),
            .rule = index,
        };
        if (lua_getfield(L, declared, "buffered") != LUA_TNIL) {
            in->buffers[xml->field_count] = ordo_push_buffer(L);
            lua_replace(L, STRINGS + xml->field_count);
        }
        xml->field_count++;
        rule->field_count++;
    }
    if (lua_getfield(L, table, "rows") != LUA_TNIL)
        declare_rows(L, in, rule);
}

static int xml_parse(lua_State *L)
{
    luaL_checktype(L, RULES, LUA_TTABLE);
    lua_Integer longest_text =
        ordo_check_range(L, LONGEST_TEXT, 1, ORDO_LARGEST_CHUNK / 4, "the limit");
    luaL_checkstack(L, SLOTS + LUA_MINSTACK, NULL);
    lua_settop(L, LONGEST_TEXT);
    parser *in = ordo_push_object(L, PARSER, "ordo.core.xml", sizeof *in, 0);
    lua_toclose(L, OWNER);
    ordo_push_buffer(L);
    lua_settop(L, SLOTS);
    ordo_xml *xml = &in->xml;
    in->L = L;
    xml->longest_text = (size_t)longest_text;
    xml->visit = visit;
    xml->context = in;
    while (lua_geti(L, RULES, xml->rule_count + 1) != LUA_TNIL) {
        luaL_argcheck(L, xml->rule_count < ORDO_XML_MOST_RULES, RULES, "too many rules");
        declare_rule(L, in);
    }

    ordo_status status = ordo_xml_begin(xml);
    for (size_t length = 1; status == ORDO_OK && length;) {
        const char *bytes =
            ordo_next_chunk(L, INPUT, (size_t)xml->fed, (size_t)(xml->fed - xml->parsed),
                            lua_touserdata(L, CHUNK), &length);
        status = ordo_xml_feed(xml, bytes, length);
    }
    if (status != ORDO_BAD_INPUT) {
        ordo_check_status(L, status);
        return 0;
    }
    if (*xml->problem)
        lua_pushstring(L, xml->problem);
    lua_pushinteger(L, (lua_Integer)ordo_xml_line(xml));
    return 2;
}

int luaopen_ordo_core_xml(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__close", parser_close}, {"__gc", parser_close}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"parse", xml_parse}, {NULL, NULL}};
    ordo_new_type(L, PARSER, metamethods, NULL);
    luaL_newlib(L, functions);
    return 1;
}
