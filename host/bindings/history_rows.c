/* ordo.core.history_rows: the rows of a table of runs whose cells have all been seen before.
 *
 * Such a table spells the same few builds, tests, verdicts and times millions of times. Lua works
 * out what a spelling means when it first meets it, and this only looks the meaning up. */
#include <string.h>

#include "bindings/support/columns.h"

enum { MOST_CELLS = 64 };
enum { BUILD, TEST, VERDICT, SECONDS, MOST_FIELDS };

typedef struct {
    const char *start;
    size_t length;
} cell;

typedef struct {
    const uint32_t *columns; /* whose cells, joined by the separator, spell the field */
    size_t column_count;
    int meanings; /* the stack index of the table of meanings by spelling */
} field;

typedef struct {
    char separator;
    size_t width;
    field fields[MOST_FIELDS];
    int field_count;
    ordo_history *history; /* NULL if familiar rows are only passed over */
} row_reader;

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* False for a line that needs the full grammar: one with quotes, colour codes, blanks around a
 * cell, or another number of cells. */
static bool split_plain(const row_reader *reader, const char *line, const char *end, cell *cells)
{
    if (end > line && end[-1] == '\r')
        end--;
    if (memchr(line, '"', (size_t)(end - line)) || memchr(line, '\033', (size_t)(end - line)))
        return false;
    for (size_t column = 0; column < reader->width; column++) {
        const char *separator = memchr(line, reader->separator, (size_t)(end - line));
        bool is_last = column + 1 == reader->width;
        if (is_last != (separator == NULL))
            return false;
        const char *stop = separator ? separator : end;
        if (stop > line && (is_blank(*line) || is_blank(stop[-1])))
            return false;
        cells[column] = (cell){line, (size_t)(stop - line)};
        line = stop + 1;
    }
    return true;
}

/* Pushes the meaning of each field, and stops with false at the first that has none yet. */
static bool push_meanings(lua_State *L, const row_reader *reader, const cell *cells)
{
    for (int i = 0; i < reader->field_count; i++) {
        const field *each = &reader->fields[i];
        for (size_t part = 0; part < each->column_count; part++) {
            if (part > 0)
                lua_pushlstring(L, &reader->separator, 1);
            lua_pushlstring(L, cells[each->columns[part]].start, cells[each->columns[part]].length);
            if (part > 0)
                lua_concat(L, 3);
        }
        if (lua_rawget(L, each->meanings) == LUA_TNIL)
            return false;
    }
    return true;
}

static void check_field(lua_State *L, int index, row_reader *reader, field *read)
{
    luaL_checktype(L, index, LUA_TTABLE);
    lua_getfield(L, index, "meanings");
    read->meanings = lua_gettop(L);
    lua_getfield(L, index, "columns");
    int columns = lua_gettop(L);
    read->columns = ordo_check_indices(L, columns, (uint32_t)reader->width, "a field's columns",
                                       &read->column_count);
    if (!lua_istable(L, read->meanings) || read->column_count == 0)
        ordo_fail(L, "a field needs its meanings and at least one column");
}

/* take(text, start, separator, width, columns or nil, field...) -> start, lines */
static int take_familiar(lua_State *L)
{
    enum { TEXT = 1, START, SEPARATOR, WIDTH, COLUMNS, FIRST_FIELD };
    size_t length = 0;
    const char *text = luaL_checklstring(L, TEXT, &length);
    size_t start = (size_t)ordo_check_range(L, START, 1, (lua_Integer)length + 1, "the start") - 1;
    row_reader reader = {
        .separator = *luaL_checkstring(L, SEPARATOR),
        .width = (size_t)ordo_check_range(L, WIDTH, 1, INT32_MAX, "the width"),
        .history = lua_isnoneornil(L, COLUMNS) ? NULL : ordo_check_columns(L, COLUMNS, false),
        .field_count = lua_gettop(L) - COLUMNS,
    };
    if (reader.field_count < (reader.history ? SECONDS : 1) || reader.field_count > MOST_FIELDS)
        ordo_fail(L, "expected the fields of a build, a test, a verdict and perhaps a time");
    luaL_checkstack(L, 8 * MOST_FIELDS, NULL);
    for (int i = 0; i < reader.field_count; i++)
        check_field(L, FIRST_FIELD + i, &reader, &reader.fields[i]);

    int top = lua_gettop(L);
    lua_Integer lines = 0;
    while (reader.width <= MOST_CELLS) {
        cell cells[MOST_CELLS];
        const char *end = memchr(text + start, '\n', length - start);
        if (!end || !split_plain(&reader, text + start, end, cells) ||
            !push_meanings(L, &reader, cells))
            break;
        if (reader.history)
            ordo_add_row(L, reader.history, top + 1);
        lua_settop(L, top);
        start = (size_t)(end - text) + 1;
        lines++;
    }
    lua_pushinteger(L, (lua_Integer)start + 1);
    lua_pushinteger(L, lines);
    return 2;
}

int luaopen_ordo_core_history_rows(lua_State *L)
{
    static const luaL_Reg functions[] = {{"take_familiar", take_familiar}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
