/* Arithmetic, comparisons and logic, item by item. A number stands for a vector full of it. */
#include <math.h>

#include "bindings/vector/methods.h"

typedef enum {
    GIVES_BOOLEANS,
    GIVES_FLOATS,
    GIVES_NUMBERS, /* integers, unless an operand has floats */
    GIVES_OPERANDS /* the widest kind among the operands whose values it passes on */
} result_rule;

typedef struct {
    const char *name;
    int operands;
    result_rule gives;
    ordo_operation operation;
    double (*of_one)(double);         /* in the place of an operation that no kernel has */
    double (*of_two)(double, double); /* likewise */
} method;

/* The result has the sign of the divisor, as with Lua's operator. */
static double modulo(double dividend, double divisor)
{
    double rest = fmod(dividend, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static const method METHODS[] = {
    {"add", 2, GIVES_NUMBERS, .operation = ORDO_ADD},
    {"sub", 2, GIVES_NUMBERS, .operation = ORDO_SUBTRACT},
    {"mul", 2, GIVES_NUMBERS, .operation = ORDO_MULTIPLY},
    {"div", 2, GIVES_FLOATS, .operation = ORDO_DIVIDE},
    {"addcmul", 3, GIVES_NUMBERS, .operation = ORDO_ADD_PRODUCT},
    {"neg", 1, GIVES_NUMBERS, .operation = ORDO_NEGATE},
    {"abs", 1, GIVES_NUMBERS, .operation = ORDO_ABSOLUTE},
    {"sqrt", 1, GIVES_FLOATS, .operation = ORDO_SQUARE_ROOT},
    {"minimum", 2, GIVES_OPERANDS, .operation = ORDO_MINIMUM},
    {"maximum", 2, GIVES_OPERANDS, .operation = ORDO_MAXIMUM},
    {"clamp", 3, GIVES_NUMBERS, .operation = ORDO_CLAMP},
    {"gt", 2, GIVES_BOOLEANS, .operation = ORDO_GREATER},
    {"ge", 2, GIVES_BOOLEANS, .operation = ORDO_AT_LEAST},
    {"lt", 2, GIVES_BOOLEANS, .operation = ORDO_LESS},
    {"le", 2, GIVES_BOOLEANS, .operation = ORDO_AT_MOST},
    {"eq", 2, GIVES_BOOLEANS, .operation = ORDO_EQUAL},
    {"ne", 2, GIVES_BOOLEANS, .operation = ORDO_UNEQUAL},
    {"logical_and", 2, GIVES_BOOLEANS, .operation = ORDO_AND},
    {"logical_or", 2, GIVES_BOOLEANS, .operation = ORDO_OR},
    {"logical_xor", 2, GIVES_BOOLEANS, .operation = ORDO_XOR},
    {"logical_not", 1, GIVES_BOOLEANS, .operation = ORDO_NOT},
    {"isnan", 1, GIVES_BOOLEANS, .operation = ORDO_IS_NAN},
    {"nan_to_num", 2, GIVES_OPERANDS, .operation = ORDO_REPLACE_NAN},
    {"masked_fill", 3, GIVES_OPERANDS, .operation = ORDO_OVERWRITE},
    {"where", 3, GIVES_OPERANDS, .operation = ORDO_CHOOSE},
    {"copy", 2, GIVES_OPERANDS, .operation = ORDO_COPY},
    {"floor", 1, GIVES_NUMBERS, .operation = ORDO_FLOOR},
    {"ceil", 1, GIVES_NUMBERS, .operation = ORDO_CEILING},
    {"exp", 1, GIVES_FLOATS, .of_one = exp},
    {"log", 1, GIVES_FLOATS, .of_one = log},
    {"pow", 2, GIVES_FLOATS, .of_two = pow},
    {"floor_divide", 2, GIVES_NUMBERS, .operation = ORDO_FLOOR_DIVIDE},
    {"remainder", 2, GIVES_NUMBERS, .of_two = modulo},
};

typedef struct {
    _Alignas(ORDO_GROUP_BYTES) double repeated[ORDO_OPERANDS][ORDO_GROUP];
    ordo_operand operands[ORDO_OPERANDS];
    ordo_item_kind kinds[ORDO_OPERANDS];
    const ordo_lua_vector *first_vector;
} arguments;

static void read_operand(lua_State *L, int place, arguments *given)
{
    const ordo_lua_vector *vector = ordo_test_vector(L, place + 1);
    double value = 0;
    if (!vector && ordo_read_item(L, place + 1, &value, &given->kinds[place])) {
        for (int lane = 0; lane < ORDO_GROUP; lane++)
            given->repeated[place][lane] = value;
        given->operands[place] = (ordo_operand){given->repeated[place], true};
        return;
    }
    if (!vector)
        vector = ordo_check_vector(L, place + 1);
    if (!given->first_vector)
        given->first_vector = vector;
    if (vector->numbers.count != given->first_vector->numbers.count)
        ordo_fail(L, "the vectors differ in length: one has %I items and the other %I",
                  (lua_Integer)given->first_vector->numbers.count,
                  (lua_Integer)vector->numbers.count);
    given->operands[place] = (ordo_operand){vector->numbers.values, false};
    given->kinds[place] = vector->kind;
}

/* Fills in the operands that a call may leave out. */
static void add_defaults(lua_State *L, const method *called)
{
    if (called->operation == ORDO_REPLACE_NAN && lua_isnil(L, 2)) {
        lua_pushinteger(L, 0);
        lua_replace(L, 2);
    }
    for (int bound = 2; called->operation == ORDO_CLAMP && bound <= 3; bound++) {
        if (lua_isnil(L, bound)) {
            lua_pushnumber(L, bound == 2 ? -INFINITY : INFINITY);
            lua_replace(L, bound);
        }
    }
}

static ordo_item_kind kind_of_result(const method *called, const arguments *given)
{
    if (called->gives == GIVES_BOOLEANS)
        return ORDO_BOOLEANS;
    if (called->gives == GIVES_FLOATS)
        return ORDO_FLOATS;
    ordo_item_kind kind = called->gives == GIVES_NUMBERS ? ORDO_INTEGERS : ORDO_BOOLEANS;
    int unused = -1;
    if (called->operation == ORDO_CHOOSE || called->operation == ORDO_COPY)
        unused = 0;
    else if (called->operation == ORDO_OVERWRITE)
        unused = 1;
    for (int place = 0; place < called->operands; place++)
        if (place != unused)
            kind = ordo_wider_kind(kind, given->kinds[place]);
    return kind;
}

static double item_of(ordo_operand operand, uint32_t place)
{
    return operand.values[operand.repeats ? 0 : place];
}

static void compute(const method *called, const ordo_operand *operands, ordo_vector result)
{
    if (called->of_one) {
        for (uint32_t i = 0; i < result.count; i++)
            result.values[i] = called->of_one(item_of(operands[0], i));
    } else if (called->of_two) {
        for (uint32_t i = 0; i < result.count; i++)
            result.values[i] = called->of_two(item_of(operands[0], i), item_of(operands[1], i));
    } else {
        ordo_vector_map(called->operation, operands, result);
    }
}

static int call(lua_State *L, bool in_place)
{
    const method *called = lua_touserdata(L, lua_upvalueindex(1));
    lua_settop(L, called->operands + 1);
    add_defaults(L, called);
    arguments given;
    given.first_vector = NULL;
    for (int place = 0; place < called->operands; place++)
        read_operand(L, place, &given);
    if (!given.first_vector)
        ordo_fail(L, "%s needs a vector, found only single values", called->name);
    for (int place = called->operands; place < ORDO_OPERANDS; place++)
        given.operands[place] = (ordo_operand){given.first_vector->numbers.values, true};
    ordo_lua_vector *result =
        ordo_push_result(L, in_place ? 1 : called->operands + 1, given.first_vector->numbers.count,
                         kind_of_result(called, &given));
    compute(called, given.operands, result->numbers);
    return 1;
}

static int call_for_result(lua_State *L)
{
    return call(L, false);
}

static int call_in_place(lua_State *L)
{
    return call(L, true);
}

void ordo_add_elementwise_methods(lua_State *L)
{
    for (size_t i = 0; i < sizeof METHODS / sizeof *METHODS; i++) {
        lua_pushlightuserdata(L, (void *)&METHODS[i]);
        lua_pushcclosure(L, call_for_result, 1);
        lua_setfield(L, -2, METHODS[i].name);

        lua_pushfstring(L, "%s_", METHODS[i].name);
        lua_pushlightuserdata(L, (void *)&METHODS[i]);
        lua_pushcclosure(L, call_in_place, 1);
        lua_rawset(L, -3);
    }
}
