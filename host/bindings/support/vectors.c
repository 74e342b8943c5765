#include "bindings/support/vectors.h"

#include <limits.h>
#include <math.h>

#include "bindings/support/collector.h"
#include "engine/kernel/kernel.h"

/* A greedy loop makes several calls for each test, and luaL_testudata would cost as much as the
 * rest of each. No other userdata that Lua can reach starts with these bytes. */
static const uint64_t TAG = 0xf6d1c3a59e87b4e2U;

static ordo_lua_vector *push(lua_State *L, size_t count, ordo_item_kind kind, int user_values)
{
    if (count > ORDO_MAX_VECTOR)
        ordo_fail(L, "a vector holds at most %d items, not %I", ORDO_MAX_VECTOR,
                  (lua_Integer)count);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    size_t bytes = sizeof(ordo_lua_vector) + ordo_vector_bytes((uint32_t)count);
    ordo_expect_garbage(L, bytes);
    ordo_lua_vector *vector = lua_newuserdatauv(L, bytes, user_values);
    *vector = (ordo_lua_vector){
        .tag = TAG, .numbers = ordo_vector_in(vector + 1, (uint32_t)count), .kind = kind};
    ordo_set_type(L, ORDO_VECTOR, "ordo.data.vector");
    return vector;
}

ordo_lua_vector *ordo_push_vector(lua_State *L, size_t count, ordo_item_kind kind)
{
    return push(L, count, kind, 0);
}

ordo_lua_vector *ordo_push_live_vector(lua_State *L, size_t count, int source_index,
                                       void (*refresh)(lua_State *, ordo_lua_vector *))
{
    source_index = lua_absindex(L, source_index);
    ordo_lua_vector *vector = push(L, count, ORDO_FLOATS, 1);
    vector->refresh = refresh;
    vector->source = lua_touserdata(L, source_index);
    lua_pushvalue(L, source_index);
    lua_setiuservalue(L, -2, 1);
    return vector;
}

void ordo_push_integer_vector(lua_State *L, const uint32_t *values, size_t count, int offset)
{
    double *items = ordo_push_vector(L, count, ORDO_INTEGERS)->numbers.values;
    for (size_t i = 0; i < count; i++)
        items[i] = (int32_t)values[i] + offset;
}

ordo_lua_vector *ordo_test_vector(lua_State *L, int index)
{
    ordo_lua_vector *vector = lua_touserdata(L, index);
    if (!vector || lua_rawlen(L, index) < sizeof *vector || vector->tag != TAG)
        return NULL;
    if (vector->refresh)
        vector->refresh(L, vector);
    return vector;
}

bool ordo_read_item(lua_State *L, int index, double *value, ordo_item_kind *kind)
{
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER) {
        *value = lua_tonumber(L, index);
        /* NaN and the infinities do not turn the integers around them into floats. */
        *kind = lua_isinteger(L, index) || !isfinite(*value) ? ORDO_INTEGERS : ORDO_FLOATS;
    } else if (type == LUA_TBOOLEAN) {
        *value = lua_toboolean(L, index);
        *kind = ORDO_BOOLEANS;
    }
    return type == LUA_TNUMBER || type == LUA_TBOOLEAN;
}

/* Among numbers, Ordo's lists say "no value" with false. Such items are noted as NaN, which becomes
 * 0 if the list turns out to be a mask. */
static void push_from_list(lua_State *L, int list)
{
    ordo_lua_vector *vector = ordo_push_vector(L, lua_rawlen(L, list), ORDO_BOOLEANS);
    ordo_vector numbers = vector->numbers;
    for (uint32_t i = 0; i < numbers.count; i++) {
        ordo_item_kind kind = ORDO_BOOLEANS;
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        if (!lua_toboolean(L, -1))
            numbers.values[i] = NAN;
        else if (!ordo_read_item(L, -1, &numbers.values[i], &kind))
            ordo_fail(L, "item %I of the list is %s (expected a number or a boolean)",
                      (lua_Integer)i + 1, ordo_describe(L, -1));
        vector->kind = ordo_wider_kind(vector->kind, kind);
        lua_pop(L, 1);
    }
    if (numbers.count == 0)
        vector->kind = ORDO_INTEGERS;
    for (uint32_t i = 0; vector->kind == ORDO_BOOLEANS && i < numbers.count; i++)
        numbers.values[i] = !isnan(numbers.values[i]);
}

ordo_lua_vector *ordo_check_vector(lua_State *L, int index)
{
    ordo_lua_vector *vector = ordo_test_vector(L, index);
    if (vector)
        return vector;
    index = lua_absindex(L, index);
    if (lua_istable(L, index))
        push_from_list(L, index);
    else if (luaL_testudata(L, index, ORDO_ORDER))
        ordo_push_integer_vector(L, lua_touserdata(L, index), ordo_order_length(L, index), 1);
    else
        ordo_fail(L, "expected a vector or a list of numbers, found %s", ordo_describe(L, index));
    lua_replace(L, index);
    return lua_touserdata(L, index);
}

static ordo_lua_vector *check_count(lua_State *L, ordo_lua_vector *vector, size_t count)
{
    if (vector->numbers.count != count)
        ordo_fail(L, "expected a vector of %I items, found one of %I", (lua_Integer)count,
                  (lua_Integer)vector->numbers.count);
    return vector;
}

ordo_lua_vector *ordo_check_vector_of(lua_State *L, int index, size_t count)
{
    return check_count(L, ordo_check_vector(L, index), count);
}

ordo_lua_vector *ordo_check_writable_vector(lua_State *L, int index)
{
    ordo_lua_vector *vector = ordo_test_vector(L, index);
    if (!vector)
        ordo_fail(L, "expected a vector to write to, found %s", ordo_describe(L, index));
    if (vector->refresh)
        ordo_fail(L, "a live vector cannot be changed (change its :clone() instead)");
    return vector;
}

ordo_lua_vector *ordo_push_result(lua_State *L, int index, size_t count, ordo_item_kind kind)
{
    if (lua_isnoneornil(L, index))
        return ordo_push_vector(L, count, kind);
    ordo_lua_vector *result = check_count(L, ordo_check_writable_vector(L, index), count);
    result->kind = kind;
    lua_pushvalue(L, index);
    return result;
}

/* The item at fault is on top of the stack. */
static _Noreturn void refuse_index(lua_State *L, const char *what, size_t place, uint32_t most)
{
    ordo_fail(L, "%s: item %I is %s (expected a whole number from 1 to %I)", what,
              (lua_Integer)place + 1, ordo_describe(L, -1), (lua_Integer)most);
}

static uint32_t *indices_of_vector(lua_State *L, const ordo_lua_vector *vector, uint32_t most,
                                   const char *what)
{
    uint32_t *indices = ordo_push_scratch(L, vector->numbers.count, sizeof *indices);
    for (uint32_t i = 0; i < vector->numbers.count; i++) {
        double value = vector->numbers.values[i];
        if (!(value >= 1 && value <= most) || value != (double)(int64_t)value ||
            vector->kind == ORDO_BOOLEANS) {
            ordo_push_item(L, value, vector->kind);
            refuse_index(L, what, i, most);
        }
        indices[i] = (uint32_t)((int64_t)value - 1);
    }
    return indices;
}

uint32_t *ordo_check_indices(lua_State *L, int index, uint32_t most, const char *what,
                             size_t *count)
{
    index = lua_absindex(L, index);
    if (!lua_istable(L, index)) {
        if (!ordo_test_vector(L, index) && !luaL_testudata(L, index, ORDO_ORDER))
            ordo_fail(L, "%s must be a list of numbers, found %s", what, ordo_describe(L, index));
        const ordo_lua_vector *vector = ordo_check_vector(L, index);
        *count = vector->numbers.count;
        return indices_of_vector(L, vector, most, what);
    }
    *count = lua_rawlen(L, index);
    if (*count > INT_MAX)
        ordo_check_status(L, ORDO_TOO_LARGE);
    uint32_t *indices = ordo_push_scratch(L, *count, sizeof *indices);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        if (!ordo_is_in_range(L, -1, 1, most))
            refuse_index(L, what, i, most);
        indices[i] = (uint32_t)(lua_tointeger(L, -1) - 1);
        lua_pop(L, 1);
    }
    return indices;
}

ordo_places ordo_push_true_places(lua_State *L, ordo_vector mask)
{
    size_t true_count =
        ordo_kernel_in_use()->numbers->count_true(mask.values, ordo_groups(mask.count));
    uint32_t *places = ordo_push_scratch(L, true_count, sizeof *places);
    for (uint32_t i = 0, count = 0; count < true_count; i++) {
        places[count] = i;
        count += fabs(mask.values[i]) > 0;
    }
    return (ordo_places){places, true_count};
}

ordo_places ordo_check_places(lua_State *L, int index, uint32_t length)
{
    if (ordo_check_vector(L, index)->kind == ORDO_BOOLEANS)
        return ordo_push_true_places(L, ordo_check_vector_of(L, index, length)->numbers);
    ordo_places list = {0};
    list.places = ordo_check_indices(L, index, length, "the indices", &list.count);
    return list;
}

void ordo_push_item(lua_State *L, double value, ordo_item_kind kind)
{
    const double largest_exact = 0x1p53;
    if (kind == ORDO_BOOLEANS)
        lua_pushboolean(L, value != 0);
    else if (kind == ORDO_INTEGERS && fabs(value) <= largest_exact)
        lua_pushinteger(L, (lua_Integer)value);
    else /* The sign of a NaN depends on the processor, and would show in print. */
        lua_pushnumber(L, isnan(value) ? NAN : value);
}

void ordo_push_items(lua_State *L, const ordo_lua_vector *vector)
{
    lua_createtable(L, (int)vector->numbers.count, 0);
    for (uint32_t i = 0; i < vector->numbers.count; i++) {
        ordo_push_item(L, vector->numbers.values[i], vector->kind);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}
