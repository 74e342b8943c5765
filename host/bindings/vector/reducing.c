/* Sums, extremes and sorts. All of them pass over NaN, or put it last. */
#include <math.h>

#include "bindings/support/types.h"
#include "bindings/vector/methods.h"
#include "engine/base/permutation.h"
#include "engine/kernel/kernel.h"
#include "engine/vector/view.h"

enum { MOST_KEYS = 16 };

static ordo_item_kind kind_of_sum(const ordo_lua_vector *vector)
{
    return ordo_wider_kind(vector->kind, ORDO_INTEGERS);
}

static size_t count_true(const ordo_lua_vector *vector)
{
    return ordo_kernel_in_use()->numbers->count_true(vector->numbers.values,
                                                     ordo_groups(vector->numbers.count));
}

static int vector_sum(lua_State *L)
{
    const ordo_lua_vector *vector = ordo_check_vector(L, 1);
    uint32_t counted = 0;
    if (vector->kind == ORDO_BOOLEANS)
        lua_pushinteger(L, (lua_Integer)count_true(vector));
    else
        ordo_push_item(L, ordo_vector_sum(vector->numbers, &counted), vector->kind);
    return 1;
}

static int vector_mean(lua_State *L)
{
    uint32_t counted = 0;
    double sum = ordo_vector_sum(ordo_check_vector(L, 1)->numbers, &counted);
    if (counted)
        ordo_push_item(L, sum / counted, ORDO_FLOATS);
    else
        lua_pushnil(L);
    return 1;
}

static int vector_dot(lua_State *L)
{
    const ordo_lua_vector *first = ordo_check_vector(L, 1);
    const ordo_lua_vector *second = ordo_check_vector_of(L, 2, first->numbers.count);
    ordo_push_item(L, ordo_vector_dot(first->numbers, second->numbers),
                   ordo_wider_kind(kind_of_sum(first), second->kind));
    return 1;
}

static int vector_cumsum(lua_State *L)
{
    const ordo_lua_vector *vector = ordo_check_vector(L, 1);
    ordo_vector numbers = vector->numbers;
    double *sums = ordo_push_result(L, 2, numbers.count, kind_of_sum(vector))->numbers.values;
    double sum = 0;
    for (uint32_t i = 0; i < numbers.count; i++) {
        sum += isnan(numbers.values[i]) ? 0 : numbers.values[i];
        sums[i] = sum;
    }
    return 1;
}

static int vector_count_nonzero(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)count_true(ordo_check_vector(L, 1)));
    return 1;
}

static int vector_any(lua_State *L)
{
    lua_pushboolean(L, count_true(ordo_check_vector(L, 1)) > 0);
    return 1;
}

static int vector_all(lua_State *L)
{
    const ordo_lua_vector *vector = ordo_check_vector(L, 1);
    lua_pushboolean(L, count_true(vector) == vector->numbers.count);
    return 1;
}

typedef struct {
    const ordo_lua_vector *vector;
    ordo_sort_key keys[MOST_KEYS];
    size_t count;
} key_list;

/* The vector at index 1, and then the keys that settle its ties, from `first_tie` on. Among those
 * an order favours its earlier tests, and nil is passed over. */
static void check_keys(lua_State *L, int first_tie, bool largest_first, key_list *list)
{
    list->vector = ordo_check_vector(L, 1);
    list->keys[0] = (ordo_sort_key){list->vector->numbers.values, largest_first, NULL};
    list->count = 1;
    for (int index = first_tie, last = lua_gettop(L); index <= last; index++) {
        if (lua_isnil(L, index))
            continue;
        if (list->count == MOST_KEYS)
            ordo_fail(L, "at most %d keys can be compared", MOST_KEYS);
        bool is_order = !ordo_test_vector(L, index) && luaL_testudata(L, index, ORDO_ORDER);
        if (is_order) {
            ordo_push_positions(L, index);
            lua_replace(L, index);
        }
        const ordo_lua_vector *key = ordo_check_vector_of(L, index, list->vector->numbers.count);
        list->keys[list->count++] =
            (ordo_sort_key){key->numbers.values, largest_first && !is_order, NULL};
    }
}

/* Pushes the best place and its value, or two nils. */
static int push_best(lua_State *L, bool largest_first)
{
    key_list list;
    check_keys(L, 2, largest_first, &list);
    ordo_vector numbers = list.vector->numbers;
    if (largest_first && list.vector->view)
        list.keys[0].peaks = ordo_view_peaks(list.vector->view);
    uint32_t place = ORDO_NOWHERE;
    ordo_check_status(L, ordo_best_place(list.keys, list.count, numbers.count, &place));
    if (place == ORDO_NOWHERE) {
        lua_pushnil(L);
        lua_pushnil(L);
    } else {
        lua_pushinteger(L, (lua_Integer)place + 1);
        ordo_push_item(L, numbers.values[place], list.vector->kind);
    }
    return 2;
}

static int vector_argmax(lua_State *L)
{
    return push_best(L, true);
}

static int vector_argmin(lua_State *L)
{
    return push_best(L, false);
}

static int push_extreme(lua_State *L, bool largest)
{
    if (lua_gettop(L) > 1)
        ordo_fail(L, "max and min take no argument (maximum and minimum go item by item)");
    push_best(L, largest);
    return 1;
}

static int vector_max(lua_State *L)
{
    return push_extreme(L, true);
}

static int vector_min(lua_State *L)
{
    return push_extreme(L, false);
}

/* The arguments are the vector, whether the largest come first, and the keys for ties. */
static const uint32_t *push_sorted_places(lua_State *L, key_list *list)
{
    if (!lua_isnoneornil(L, 2) && !lua_isboolean(L, 2))
        ordo_fail(L, "descending must be true or false, found %s", ordo_describe(L, 2));
    check_keys(L, 3, lua_toboolean(L, 2), list);
    uint32_t count = list->vector->numbers.count;
    uint32_t *places = ordo_push_scratch(L, count, sizeof *places);
    ordo_order_identity(count, places);
    ordo_check_status(L, ordo_sort_places(list->keys, list->count, count, places));
    return places;
}

static int vector_argsort(lua_State *L)
{
    key_list list;
    const uint32_t *places = push_sorted_places(L, &list);
    ordo_push_integer_vector(L, places, list.vector->numbers.count, 1);
    return 1;
}

static int vector_sort(lua_State *L)
{
    key_list list;
    const uint32_t *places = push_sorted_places(L, &list);
    ordo_vector numbers = list.vector->numbers;
    double *sorted = ordo_push_vector(L, numbers.count, list.vector->kind)->numbers.values;
    for (uint32_t i = 0; i < numbers.count; i++)
        sorted[i] = numbers.values[places[i]];
    return 1;
}

void ordo_add_reducing_methods(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"all", vector_all},         {"any", vector_any},
        {"argmax", vector_argmax},   {"argmin", vector_argmin},
        {"argsort", vector_argsort}, {"count_nonzero", vector_count_nonzero},
        {"cumsum", vector_cumsum},   {"dot", vector_dot},
        {"max", vector_max},         {"mean", vector_mean},
        {"min", vector_min},         {"sort", vector_sort},
        {"sum", vector_sum},         {NULL, NULL},
    };
    luaL_setfuncs(L, methods, 0);
}
