/* ordo.core.weights: QTEP's weights. */
#include "engine/order/weights.h"
#include "bindings/support/types.h"

static double check_parameter(lua_State *L, int index, const char *name)
{
    double weight = luaL_checknumber(L, index);
    if (ordo_weights_first_invalid(&weight, 1) == 0)
        ordo_fail(L, "the %s weight is %s (expected a finite number, 0 or more)", name,
                  ordo_describe(L, index));
    return weight;
}

static int weights_qtep(lua_State *L)
{
    size_t count = 0;
    const char *marks = luaL_checklstring(L, 1, &count);
    ordo_qtep_parameters parameters = {
        .base = check_parameter(L, 2, "base"),
        .flagged_class = check_parameter(L, 3, "class"),
        .flagged_method = check_parameter(L, 4, "method"),
    };
    double heaviest = parameters.base + parameters.flagged_method + parameters.flagged_class;
    if (ordo_weights_first_invalid(&heaviest, 1) == 0)
        ordo_fail(L, "the base, class and method weights add up to infinity (use smaller ones)");
    double *weights = ordo_push_vector(L, count, ORDO_FLOATS)->numbers.values;
    ordo_weights_qtep((const uint8_t *)marks, count, parameters, weights);
    return 1;
}

int luaopen_ordo_core_weights(lua_State *L)
{
    static const luaL_Reg functions[] = {{"qtep", weights_qtep}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
