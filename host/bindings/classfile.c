/* ordo.core.classfile: Java programs, read from class files and jars. */
#include "bindings/support/java_tables.h"
#include "bindings/support/types.h"
#include "classfile/analyse/coverage.h"
#include "classfile/analyse/finish.h"
#include "classfile/limits.h"
#include "classfile/read/class.h"
#include "classfile/read/jar.h"

#define CLASSFILES "ordo.Classfiles"

/* Roughly what the model takes for each method, which the collector cannot see. */
enum { BYTES_PER_METHOD = 1024 };

typedef enum { UNUSABLE, LOADING, FINISHED } program_stage;

typedef struct {
    java_program *program;
    program_stage stage;
} owner;

static owner *check_owner(lua_State *L, program_stage stage)
{
    static const char *const COMPLAINTS[] = {[UNUSABLE] = "the program failed to load",
                                             [LOADING] = "the program is not finished",
                                             [FINISHED] = "the program is already finished"};
    owner *self = luaL_checkudata(L, 1, CLASSFILES);
    luaL_argcheck(L, self->stage == stage, 1, COMPLAINTS[self->stage]);
    return self;
}

static java_role check_role(lua_State *L, int index)
{
    static const char *const NAMES[] = {"library", "main", "test", NULL};
    static const java_role ROLES[] = {JAVA_LIBRARY, JAVA_MAIN, JAVA_TEST};
    return ROLES[luaL_checkoption(L, index, NULL, NAMES)];
}

/* Raises unless a step of loading succeeded, blaming `file` and `entry` where they are given. */
static void check_loaded(lua_State *L, owner *self, ordo_status status, const char *file,
                         const char *entry)
{
    if (status != ORDO_OK)
        self->stage = UNUSABLE;
    if (status == ORDO_BAD_INPUT)
        ordo_fail(L, "%s%s%s%s%s", file, *file ? ": " : "", entry, *entry ? ": " : "",
                  self->program->failure.problem);
    ordo_check_status(L, status);
}

static int program_new(lua_State *L)
{
    owner *self = lua_newuserdatauv(L, sizeof *self, 0);
    *self = (owner){0};
    luaL_setmetatable(L, CLASSFILES);
    self->program = java_program_new();
    ordo_check_status(L, self->program ? ORDO_OK : ORDO_NO_MEMORY);
    self->stage = LOADING;
    return 1;
}

static int program_free(lua_State *L)
{
    owner *self = luaL_checkudata(L, 1, CLASSFILES);
    java_program_free(self->program);
    *self = (owner){0};
    return 0;
}

static int program_add_class(lua_State *L)
{
    java_role role = check_role(L, 2);
    const char *path = ordo_check_text(L, 3);
    size_t size = 0;
    const char *content = luaL_checklstring(L, 4, &size);
    owner *self = check_owner(L, LOADING);
    check_loaded(L, self, java_add_class(self->program, role, content, size), path, "");
    return 0;
}

static int program_add_jar(lua_State *L)
{
    java_role role = check_role(L, 2);
    const char *path = ordo_check_text(L, 3);
    owner *self = check_owner(L, LOADING);
    char entry[JAVA_ENTRY_NAME_SIZE];
    check_loaded(L, self, java_add_jar(self->program, role, path, entry), path, entry);
    return 0;
}

static int program_finish(lua_State *L)
{
    owner *self = check_owner(L, LOADING);
    check_loaded(L, self, java_finish(self->program), "", "");
    self->stage = FINISHED;
    ordo_charge_collector(L, (size_t)self->program->method_count * BYTES_PER_METHOD);
    return 0;
}

static int program_classes(lua_State *L)
{
    ordo_push_java_classes(L, check_owner(L, FINISHED)->program, lua_toboolean(L, 2));
    return 1;
}

static int program_tests(lua_State *L)
{
    ordo_push_java_tests(L, check_owner(L, FINISHED)->program);
    return 1;
}

static int program_dependencies(lua_State *L)
{
    ordo_push_java_dependencies(L, check_owner(L, FINISHED)->program);
    return 1;
}

static int program_coverage(lua_State *L)
{
    static const char *const ANALYSES[] = {[JAVA_CHA] = "cha", [JAVA_RTA] = "rta", NULL};
    static const char *const UNITS[] = {
        [JAVA_BY_METHOD] = "method", [JAVA_BY_STATEMENT] = "statement", NULL};
    java_analysis analysis = luaL_checkoption(L, 2, NULL, ANALYSES);
    java_unit unit = luaL_checkoption(L, 3, NULL, UNITS);
    ordo_matrix **matrix = ordo_push_matrix(L);
    ordo_adopt_matrix(L, java_cover(check_owner(L, FINISHED)->program, analysis, unit, matrix));
    return 1;
}

int luaopen_ordo_core_classfile(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", program_free}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"add_class", program_add_class},
                                       {"add_jar", program_add_jar},
                                       {"finish", program_finish},
                                       {"classes", program_classes},
                                       {"tests", program_tests},
                                       {"coverage", program_coverage},
                                       {"dependencies", program_dependencies},
                                       {NULL, NULL}};
    static const luaL_Reg functions[] = {{"new", program_new}, {NULL, NULL}};
    ordo_new_type(L, CLASSFILES, metamethods, methods);
    luaL_newlib(L, functions);
    ordo_set_java_metric_names(L);
    lua_pushinteger(L, JAVA_MAX_CLASS_MEGABYTES * JAVA_MEGABYTE);
    lua_setfield(L, -2, "max_class_bytes");
    return 1;
}
