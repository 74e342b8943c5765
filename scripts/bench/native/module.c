/* The benchmarks' Lua module: the baselines, and what measures them. native.lua describes it. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include <lauxlib.h>
#include <zlib.h>

#include "baselines.h"
#include "synthetic.h"

#define PLAIN "bench.Plain"

typedef struct {
    plain_matrix matrix;
    uint32_t *order;
    double *weights;
    uint8_t *seen;
} plain;

static lua_Integer integer_at(lua_State *L, int list, lua_Integer position)
{
    lua_geti(L, list, position);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

static int new_plain(lua_State *L)
{
    uint32_t tests = (uint32_t)luaL_checkinteger(L, 2);
    uint32_t units = (uint32_t)luaL_checkinteger(L, 3);
    size_t entries = (size_t)luaL_checkinteger(L, 4);
    id_lists rows = {tests, must_allocate(tests, sizeof *rows.starts),
                     must_allocate(entries, sizeof *rows.ids)};
    plain *made = lua_newuserdatauv(L, sizeof *made, 0);
    *made = (plain){{rows, {.count = units}},
                    must_allocate(tests, sizeof *made->order),
                    must_allocate(units, sizeof *made->weights),
                    must_allocate(units, 1)};
    luaL_setmetatable(L, PLAIN);
    for (uint32_t test = 0; test < tests; test++) {
        lua_getfield(L, 1, "row");
        lua_pushvalue(L, 1);
        lua_pushinteger(L, test + 1);
        lua_call(L, 2, 1);
        size_t end = rows.starts[test];
        for (lua_Integer i = 1, count = luaL_len(L, -1); i <= count && end < entries; i++)
            rows.ids[end++] = (uint32_t)integer_at(L, -1, i) - 1;
        rows.starts[test + 1] = end;
        lua_pop(L, 1);
    }
    build_inverted_index(&made->matrix);
    return 1;
}

static plain *check_plain(lua_State *L)
{
    return luaL_checkudata(L, 1, PLAIN);
}

static int plain_free(lua_State *L)
{
    plain *self = check_plain(L);
    void *blocks[] = {self->matrix.by_test.starts,
                      self->matrix.by_test.ids,
                      self->matrix.by_unit.starts,
                      self->matrix.by_unit.ids,
                      self->order,
                      self->weights,
                      self->seen};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        free(blocks[i]);
    return 0;
}

static int plain_build_index(lua_State *L)
{
    build_inverted_index(&check_plain(L)->matrix);
    return 0;
}

static int plain_rescan(lua_State *L)
{
    plain *self = check_plain(L);
    additional_by_rescan(&self->matrix, self->order);
    return 0;
}

static int plain_index(lua_State *L)
{
    plain *self = check_plain(L);
    additional_by_index(&self->matrix, self->order);
    return 0;
}

static int plain_set_weights(lua_State *L)
{
    plain *self = check_plain(L);
    for (uint32_t unit = 0; unit < self->matrix.by_unit.count; unit++) {
        lua_geti(L, 2, unit + 1);
        self->weights[unit] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return 0;
}

static int plain_weighted_index(lua_State *L)
{
    plain *self = check_plain(L);
    additional_by_weighted_index(&self->matrix, self->weights, self->order);
    return 0;
}

static int plain_set_order(lua_State *L)
{
    plain *self = check_plain(L);
    for (uint32_t rank = 0; rank < self->matrix.by_test.count; rank++)
        self->order[rank] = (uint32_t)integer_at(L, 2, rank + 1) - 1;
    return 0;
}

static int plain_has_order(lua_State *L)
{
    const plain *self = check_plain(L);
    uint32_t rank = 0;
    while (rank < self->matrix.by_test.count && integer_at(L, 2, rank + 1) == self->order[rank] + 1)
        rank++;
    lua_pushboolean(L, rank == self->matrix.by_test.count);
    return 1;
}

static int plain_aplc(lua_State *L)
{
    const plain *self = check_plain(L);
    lua_pushnumber(L, aplc_by_pass(&self->matrix, self->order, self->seen));
    return 1;
}

static int cpu_seconds(lua_State *L)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
    return 1;
}

static int children_usage(lua_State *L)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    lua_pushnumber(L, (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    lua_pushinteger(L, (lua_Integer)usage.ru_maxrss * 1024);
    return 2;
}

static int inflate_streams(lua_State *L)
{
    static unsigned char output[1 << 20];
    size_t length = 0;
    z_stream stream = {.next_in = (unsigned char *)luaL_checklstring(L, 1, &length)};
    stream.avail_in = (uInt)length;
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.avail_in) {
        stream.next_out = output;
        stream.avail_out = sizeof output;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_STREAM_END)
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    return status == Z_OK ? 0 : luaL_error(L, "zlib cannot inflate the bytes");
}

static int sum_words(lua_State *L)
{
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    uint64_t sum = 0;
    for (size_t at = 0; at + sizeof sum <= length; at += sizeof sum) {
        uint64_t word;
        memcpy(&word, bytes + at, sizeof word);
        sum += word;
    }
    lua_pushinteger(L, (lua_Integer)sum);
    return 1;
}

static int write_synthetic(lua_State *L)
{
    const luaL_Stream *file = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    lua_Integer size = luaL_checkinteger(L, 2);
    luaL_argcheck(L, size >= 1000 && size <= 10000000, 2, "expected 1,000 to 10,000,000 tests");
    write_synthetic_coverage(file->f, (uint32_t)size);
    return 0;
}

int luaopen_bench_native(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"aplc", plain_aplc},
        {"build_index", plain_build_index},
        {"has_order", plain_has_order},
        {"index", plain_index},
        {"rescan", plain_rescan},
        {"set_order", plain_set_order},
        {"set_weights", plain_set_weights},
        {"weighted_index", plain_weighted_index},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"children_usage", children_usage},
        {"cpu_seconds", cpu_seconds},
        {"inflate_streams", inflate_streams},
        {"plain", new_plain},
        {"sum_words", sum_words},
        {"write_synthetic", write_synthetic},
        {NULL, NULL},
    };
    luaL_newmetatable(L, PLAIN);
    lua_pushcfunction(L, plain_free);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
