/* ordo.core.triples: the coverage arrays of Defects4J+M. */
#include "io/triples.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "bindings/support/types.h"

#define MAPPED_FILE "ordo.MappedFile"

/* The arrays can take hundreds of megabytes, so they are read where they lie in their file. */
typedef struct {
    void *bytes;
    size_t size;
} mapped_file;

static int unmap(lua_State *L)
{
    mapped_file *mapped = luaL_checkudata(L, 1, MAPPED_FILE);
    if (mapped->bytes)
        munmap(mapped->bytes, mapped->size);
    mapped->bytes = NULL;
    return 0;
}

/* The mapping ends when the binding returns or raises. */
static const mapped_file *push_mapped_file(lua_State *L, int index)
{
    luaL_Stream *file = luaL_checkudata(L, index, LUA_FILEHANDLE);
    luaL_argcheck(L, file->closef, index, "the file is closed");
    mapped_file *mapped = lua_newuserdatauv(L, sizeof *mapped, 0);
    *mapped = (mapped_file){0};
    luaL_setmetatable(L, MAPPED_FILE);
    lua_toclose(L, -1);
    struct stat facts;
    void *bytes = MAP_FAILED;
    if (fstat(fileno(file->f), &facts) == 0)
        bytes = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_SHARED, fileno(file->f), 0);
    if (bytes == MAP_FAILED)
        ordo_fail(L, "cannot read the coverage: %s", strerror(errno));
    *mapped = (mapped_file){bytes, (size_t)facts.st_size};
    return mapped;
}

/* The array of `count` items of `size` bytes that starts at the offset in argument `index`. */
static const void *check_array(lua_State *L, int index, const mapped_file *mapped, size_t count,
                               size_t size)
{
    size_t offset = (size_t)ordo_check_range(L, index, 0, LUA_MAXINTEGER, "an array's offset");
    if (offset > mapped->size || count > (mapped->size - offset) / size)
        ordo_fail(L, "an array runs past the end of the file");
    return (const char *)mapped->bytes + offset;
}

/* Pushes a list of some items of an array, each as a string of its bytes. */
static void push_items(lua_State *L, const char *array, size_t size, const uint32_t *entries,
                       uint32_t count)
{
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_pushlstring(L, array + entries[i] * size, size);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int triples_read(lua_State *L)
{
    lua_settop(L, 9);
    ordo_triples triples = {
        .count = (size_t)ordo_check_range(L, 5, 0, LUA_MAXINTEGER, "the number of entries"),
        .index_size = (size_t)ordo_check_range(L, 6, 1, sizeof(uint64_t), "the size of an index"),
        .share_size = (size_t)ordo_check_range(L, 7, 1, INT32_MAX, "the size of a share"),
        .test_count = (uint32_t)ordo_check_range(L, 8, 0, ORDO_MAX_TESTS, "the number of tests"),
        .method_count = (uint32_t)ordo_check_range(L, 9, 0, ORDO_MAX_UNITS, "the number of units"),
    };
    const mapped_file *mapped = push_mapped_file(L, 1);
    triples.tests = check_array(L, 2, mapped, triples.count, triples.index_size);
    triples.methods = check_array(L, 3, mapped, triples.count, triples.index_size);
    triples.shares = check_array(L, 4, mapped, triples.count, triples.share_size);

    uint32_t *first_entries = ordo_push_scratch(L, triples.count, sizeof *first_entries);
    ordo_matrix **matrix = ordo_push_matrix(L);
    ordo_status status = ordo_read_triples(&triples, first_entries, matrix);
    if (status == ORDO_BAD_INPUT)
        ordo_fail(L, "an entry's test or method lies outside the list of names");
    ordo_adopt_matrix(L, status);
    uint32_t pairs = (*matrix)->units;
    push_items(L, (const char *)triples.methods, triples.index_size, first_entries, pairs);
    push_items(L, triples.shares, triples.share_size, first_entries, pairs);
    return 3;
}

int luaopen_ordo_core_triples(lua_State *L)
{
    static const luaL_Reg functions[] = {{"read", triples_read}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {{"__close", unmap}, {"__gc", unmap}, {NULL, NULL}};
    ordo_new_type(L, MAPPED_FILE, metamethods, NULL);
    luaL_newlib(L, functions);
    return 1;
}
