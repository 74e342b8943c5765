/* ordo.core.sqlite: opens a database and runs statements. Any failure raises, naming the file. */
#include <fcntl.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bindings/support/check.h"

#define DATABASE "ordo.Database"

enum { LONGEST_WAIT_MS = 20000 };

/* Its user value is the path. It owns the statement in progress, so that an error strands none. */
typedef struct {
    sqlite3 *connection;
    sqlite3_stmt *statement;
} database;

static void end_statement(database *self)
{
    sqlite3_finalize(self->statement);
    self->statement = NULL;
}

/* The database is the first value on the stack. */
static void check_result(lua_State *L, database *self, int result)
{
    if (result == SQLITE_OK || result == SQLITE_DONE)
        return;
    const char *problem = lua_pushstring(L, sqlite3_errmsg(self->connection));
    end_statement(self);
    lua_getiuservalue(L, 1, 1);
    ordo_fail(L, "%s: %s", lua_tostring(L, -1), problem);
}

static database *check_database(lua_State *L)
{
    database *self = luaL_checkudata(L, 1, DATABASE);
    luaL_argcheck(L, self->connection, 1, "the database is closed");
    end_statement(self);
    return self;
}

static int database_close(lua_State *L)
{
    database *self = luaL_checkudata(L, 1, DATABASE);
    end_statement(self);
    sqlite3_close(self->connection);
    self->connection = NULL;
    return 0;
}

/* SQLite would make a file that everyone can read. Its journal takes the mode of this one. A
 * failure here shows when SQLite opens the file. */
static void make_private(const char *path)
{
    int made = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    struct stat about;
    if (made >= 0)
        close(made);
    else if (stat(path, &about) == 0 && S_ISREG(about.st_mode))
        chmod(path, about.st_mode & (S_IRUSR | S_IWUSR));
}

static int database_open(lua_State *L)
{
    const char *path = ordo_check_text(L, 1);
    if (lua_toboolean(L, 2) && strcmp(path, ":memory:") != 0)
        make_private(path);
    /* Even a reader may have to roll back what a killed writer left. */
    int flags = SQLITE_OPEN_READWRITE | (lua_toboolean(L, 2) ? SQLITE_OPEN_CREATE : 0);
    database *self = lua_newuserdatauv(L, sizeof *self, 1);
    *self = (database){0};
    luaL_setmetatable(L, DATABASE);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    lua_insert(L, 1);

    check_result(L, self, sqlite3_open_v2(path, &self->connection, flags, NULL));
    sqlite3_busy_timeout(self->connection, LONGEST_WAIT_MS);
    /* The file is data. A view could stand in for a table, and compute for ever. */
    sqlite3_db_config(self->connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(self->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    lua_settop(L, 1);
    return 1;
}

static int bind(lua_State *L, int index, sqlite3_stmt *statement, int parameter)
{
    if (lua_isnil(L, index))
        return sqlite3_bind_null(statement, parameter);
    if (lua_isinteger(L, index))
        return sqlite3_bind_int64(statement, parameter, lua_tointeger(L, index));
    if (lua_type(L, index) == LUA_TNUMBER)
        return sqlite3_bind_double(statement, parameter, lua_tonumber(L, index));
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, index, &length);
    return sqlite3_bind_text64(statement, parameter, bytes, length, SQLITE_STATIC, SQLITE_UTF8);
}

static void push_column(lua_State *L, sqlite3_stmt *statement, int column)
{
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL:
        lua_pushnil(L);
        break;
    case SQLITE_INTEGER:
        lua_pushinteger(L, sqlite3_column_int64(statement, column));
        break;
    case SQLITE_FLOAT:
        lua_pushnumber(L, sqlite3_column_double(statement, column));
        break;
    default: {
        const char *bytes = sqlite3_column_blob(statement, column);
        lua_pushlstring(L, bytes, bytes ? (size_t)sqlite3_column_bytes(statement, column) : 0);
    }
    }
}

static int database_query(lua_State *L)
{
    database *self = check_database(L);
    const char *sql = ordo_check_text(L, 2);
    check_result(L, self, sqlite3_prepare_v2(self->connection, sql, -1, &self->statement, NULL));
    luaL_argcheck(L, self->statement, 2, "there is no statement");
    for (int index = 3; index <= lua_gettop(L); index++)
        check_result(L, self, bind(L, index, self->statement, index - 2));

    lua_newtable(L);
    int result = sqlite3_step(self->statement);
    for (lua_Integer row = 1; result == SQLITE_ROW; row++) {
        int columns = sqlite3_column_count(self->statement);
        lua_createtable(L, 0, columns);
        for (int column = 0; column < columns; column++) {
            const char *name = sqlite3_column_name(self->statement, column);
            push_column(L, self->statement, column);
            lua_setfield(L, -2, name ? name : "");
        }
        lua_rawseti(L, -2, row);
        result = sqlite3_step(self->statement);
    }
    check_result(L, self, result);
    end_statement(self);
    return 1;
}

static int database_script(lua_State *L)
{
    database *self = check_database(L);
    check_result(L, self, sqlite3_exec(self->connection, ordo_check_text(L, 2), NULL, NULL, NULL));
    return 0;
}

int luaopen_ordo_core_sqlite(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__close", database_close}, {"__gc", database_close}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"close", database_close},
                                       {"query", database_query},
                                       {"script", database_script},
                                       {NULL, NULL}};
    static const luaL_Reg functions[] = {{"open", database_open}, {NULL, NULL}};
    ordo_new_type(L, DATABASE, metamethods, methods);
    luaL_newlib(L, functions);
    return 1;
}
