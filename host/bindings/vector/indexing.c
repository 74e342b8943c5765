/* Reading and writing many places of a vector at once. */
#include <string.h>

#include "bindings/vector/methods.h"

static int vector_nonzero(lua_State *L)
{
    ordo_places list = ordo_push_true_places(L, ordo_check_vector(L, 1)->numbers);
    ordo_push_integer_vector(L, list.places, list.count, 1);
    return 1;
}

int ordo_vector_take(lua_State *L)
{
    lua_settop(L, 3);
    const ordo_lua_vector *vector = ordo_check_vector(L, 1);
    ordo_places list = ordo_check_places(L, 2, vector->numbers.count);
    if (lua_rawequal(L, 1, 3))
        ordo_fail(L, "take cannot write to the vector that it reads");
    double *taken = ordo_push_result(L, 3, list.count, vector->kind)->numbers.values;
    for (size_t i = 0; i < list.count; i++)
        taken[i] = vector->numbers.values[list.places[i]];
    return 1;
}

/* The arguments are the vector, the places, and one value or one for each place. */
static int write_places(lua_State *L, bool adds)
{
    lua_settop(L, 3);
    ordo_lua_vector *vector = ordo_check_writable_vector(L, 1);
    ordo_places list = ordo_check_places(L, 2, vector->numbers.count);
    double single = 0;
    const double *values = &single;
    ordo_item_kind kind = ORDO_FLOATS;
    bool repeats = ordo_read_item(L, 3, &single, &kind);
    if (!repeats) {
        const ordo_lua_vector *given = ordo_check_vector_of(L, 3, list.count);
        values = given->numbers.values;
        kind = given->kind;
        if (given == vector)
            values = memcpy(ordo_push_scratch(L, list.count, sizeof *values), values,
                            list.count * sizeof *values);
    }
    vector->kind =
        ordo_wider_kind(vector->kind, adds ? ordo_wider_kind(kind, ORDO_INTEGERS) : kind);
    for (size_t i = 0; i < list.count; i++) {
        double *item = &vector->numbers.values[list.places[i]];
        double value = values[repeats ? 0 : i];
        *item = adds ? *item + value : value;
    }
    lua_settop(L, 1);
    return 1;
}

int ordo_vector_put(lua_State *L)
{
    return write_places(L, false);
}

static int vector_index_add(lua_State *L)
{
    return write_places(L, true);
}

static int vector_slice(lua_State *L)
{
    const ordo_lua_vector *vector = ordo_check_vector(L, 1);
    lua_Integer last = vector->numbers.count;
    lua_Integer first = ordo_check_range(L, 2, 1, last + 1, "the first index");
    if (!lua_isnoneornil(L, 3))
        last = ordo_check_range(L, 3, first - 1, last, "the last index");
    size_t count = (size_t)(last + 1 - first);
    memcpy(ordo_push_vector(L, count, vector->kind)->numbers.values,
           vector->numbers.values + first - 1, count * sizeof(double));
    return 1;
}

static int vector_flip(lua_State *L)
{
    const ordo_lua_vector *vector = ordo_check_vector(L, 1);
    uint32_t count = vector->numbers.count;
    double *flipped = ordo_push_vector(L, count, vector->kind)->numbers.values;
    for (uint32_t i = 0; i < count; i++)
        flipped[i] = vector->numbers.values[count - 1 - i];
    return 1;
}

/* With one argument, this makes a copy. */
static int vector_cat(lua_State *L)
{
    int parts = lua_gettop(L);
    size_t count = 0;
    ordo_item_kind kind = ordo_check_vector(L, 1)->kind;
    for (int part = 1; part <= parts; part++) {
        const ordo_lua_vector *vector = ordo_check_vector(L, part);
        count += vector->numbers.count;
        kind = ordo_wider_kind(kind, vector->kind);
    }
    double *next = ordo_push_vector(L, count, kind)->numbers.values;
    for (int part = 1; part <= parts; part++) {
        ordo_vector numbers = ordo_check_vector(L, part)->numbers;
        memcpy(next, numbers.values, numbers.count * sizeof *next);
        next += numbers.count;
    }
    return 1;
}

static int vector_clone(lua_State *L)
{
    lua_settop(L, 1);
    return vector_cat(L);
}

static int vector_tolist(lua_State *L)
{
    ordo_push_items(L, ordo_check_vector(L, 1));
    return 1;
}

void ordo_add_indexing_methods(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"cat", vector_cat},         {"clone", vector_clone},
        {"flip", vector_flip},       {"index_add_", vector_index_add},
        {"nonzero", vector_nonzero}, {"put_", ordo_vector_put},
        {"slice", vector_slice},     {"take", ordo_vector_take},
        {"tolist", vector_tolist},   {NULL, NULL},
    };
    luaL_setfuncs(L, methods, 0);
}
