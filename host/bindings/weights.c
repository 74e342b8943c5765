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

/* The arguments are two masks of the units: those in a flagged class, and in a flagged method. */
static int weights_marks(lua_State *L)
{
    ordo_vector in_class = ordo_check_vector(L, 1)->numbers;
    const double *in_method = ordo_check_vector_of(L, 2, in_class.count)->numbers.values;
    char *marks = ordo_push_scratch(L, in_class.count, sizeof *marks);
    for (uint32_t unit = 0; unit < in_class.count; unit++)
        marks[unit] = (char)((in_class.values[unit] != 0 ? ORDO_CLASS_FLAGGED : 0) |
                             (in_method[unit] != 0 ? ORDO_METHOD_FLAGGED : 0));
    lua_pushlstring(L, marks, in_class.count);
    return 1;
}

int luaopen_ordo_core_weights(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"marks", weights_marks}, {"qtep", weights_qtep}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
