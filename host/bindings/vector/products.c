/* A matrix times a vector, from either side. */
#include "engine/vector/products.h"

#include <float.h>
#include <math.h>

#include "bindings/support/types.h"
#include "bindings/vector/methods.h"
#include "engine/kernel/kernel.h"

#define PRODUCT "ordo.Product"

/* `owner` is what each item belongs to: "test" or "unit". */
static const ordo_lua_vector *check_factor(lua_State *L, int index, uint32_t count,
                                           const char *owner)
{
    const ordo_lua_vector *vector = ordo_check_vector(L, index);
    if (vector->numbers.count != count)
        ordo_fail(L,
                  "expected a value for each of the %I %ss, found %I (matrix * vector takes one "
                  "for each unit, and vector * matrix one for each test)",
                  (lua_Integer)count, owner, (lua_Integer)vector->numbers.count);
    if (ordo_kernel_in_use()->numbers->all_within(vector->numbers.values, count, -DBL_MAX, DBL_MAX))
        return vector;
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(vector->numbers.values[i])) {
            lua_pushnumber(L, vector->numbers.values[i]);
            ordo_fail(L, "the value of %s %I is %s (a matrix multiplies only finite numbers)",
                      owner, (lua_Integer)i + 1, ordo_describe(L, -1));
        }
    }
    return vector;
}

static int product_free(lua_State *L)
{
    ordo_product_close(luaL_checkudata(L, 1, PRODUCT));
    return 0;
}

/* The product that the matrix keeps from one call to the next. */
static ordo_product *product_of(lua_State *L, int matrix_index, bool by_unit)
{
    static const luaL_Reg metamethods[] = {{"__gc", product_free}, {NULL, NULL}};
    int slot = by_unit ? ORDO_UNIT_PRODUCT : ORDO_TEST_PRODUCT;
    lua_getiuservalue(L, matrix_index, slot);
    ordo_product *product = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (product && product->arena.block)
        return product;
    product = memset(lua_newuserdatauv(L, sizeof *product, 0), 0, sizeof *product);
    ordo_new_type(L, PRODUCT, metamethods, NULL);
    lua_setmetatable(L, -2);
    ordo_check_status(L, ordo_product_open(product, ordo_check_matrix(L, matrix_index), by_unit));
    lua_setiuservalue(L, matrix_index, slot);
    ordo_charge_collector(L, product->arena.used);
    return product;
}

static int multiply(lua_State *L, int matrix_index, int vector_index, bool by_unit)
{
    lua_settop(L, 3);
    ordo_check_matrix(L, matrix_index);
    ordo_product *product = product_of(L, matrix_index, by_unit);
    const ordo_lua_vector *factor =
        check_factor(L, vector_index, product->from.count, by_unit ? "unit" : "test");
    ordo_lua_vector *sums =
        ordo_push_result(L, 3, product->to.count, ordo_wider_kind(factor->kind, ORDO_INTEGERS));
    ordo_multiply(product, factor->numbers.values, sums->numbers.values);
    return 1;
}

int ordo_matrix_times_vector(lua_State *L)
{
    return multiply(L, 1, 2, true);
}

int ordo_vector_times_matrix(lua_State *L)
{
    return multiply(L, 2, 1, false);
}
