/* Operations that go number by number. */
#ifndef ORDO_ENGINE_KERNEL_NUMBERS_ELEMENTWISE_H
#define ORDO_ENGINE_KERNEL_NUMBERS_ELEMENTWISE_H

#include "engine/kernel/numbers/lanes.h"

TARGET ORDO_INLINE lanes apply(ordo_operation operation, lanes first, lanes second, lanes third)
{
    switch (operation) {
    case ORDO_ADD:
        return first + second;
    case ORDO_SUBTRACT:
        return first - second;
    case ORDO_MULTIPLY:
        return first * second;
    case ORDO_DIVIDE:
        return first / second;
    case ORDO_FLOOR_DIVIDE:
        return round_down(first / second);
    case ORDO_MINIMUM:
        return choose(is_nan(first), first, smaller(first, second));
    case ORDO_MAXIMUM:
        return choose(is_nan(first), first, larger(first, second));
    case ORDO_GREATER:
        return one_or_zero(first > second);
    case ORDO_AT_LEAST:
        return one_or_zero(first >= second);
    case ORDO_LESS:
        return one_or_zero(first < second);
    case ORDO_AT_MOST:
        return one_or_zero(first <= second);
    case ORDO_EQUAL:
        return one_or_zero(first == second);
    case ORDO_UNEQUAL:
        return one_or_zero(first != second);
    case ORDO_AND:
        return one_or_zero(is_true(first) & is_true(second));
    case ORDO_OR:
        return one_or_zero(is_true(first) | is_true(second));
    case ORDO_XOR:
        return one_or_zero(is_true(first) ^ is_true(second));
    case ORDO_NOT:
        return one_or_zero(~is_true(first));
    case ORDO_NEGATE:
        return -first;
    case ORDO_ABSOLUTE:
        return absolute(first);
    case ORDO_SQUARE_ROOT:
        return square_root(first);
    case ORDO_FLOOR:
        return round_down(first);
    case ORDO_CEILING:
        return -round_down(-first);
    case ORDO_IS_NAN:
        return one_or_zero(is_nan(first));
    case ORDO_REPLACE_NAN:
        return choose(is_nan(first), second, first);
    case ORDO_COPY:
        return second;
    case ORDO_CHOOSE:
        return choose(is_true(first), second, third);
    case ORDO_OVERWRITE:
        return choose(is_true(second), third, first);
    case ORDO_ADD_PRODUCT:
        return first + second * third;
    case ORDO_CLAMP:
        return smaller(third, larger(second, first));
    }
    return first;
}

TARGET ORDO_INLINE void map_one(ordo_operation operation, const ordo_operand *operands,
                                size_t groups, double *result)
{
    const lanes *first = (const lanes *)operands[0].values;
    const lanes *second = (const lanes *)operands[1].values;
    const lanes *third = (const lanes *)operands[2].values;
    size_t steps[] = {!operands[0].repeats, !operands[1].repeats, !operands[2].repeats};
    for (size_t i = 0; i < groups * STEPS_PER_GROUP; i++) {
        ((lanes *)result)[i] = apply(operation, *first, *second, *third);
        first += steps[0];
        second += steps[1];
        third += steps[2];
    }
}

/* Each case compiles to a loop of its own, with no choice left inside it. */
#define MAP_CASE(operation)                                                                        \
    case operation:                                                                                \
        map_one(operation, operands, groups, result);                                              \
        break

TARGET static void map(ordo_operation operation, const ordo_operand *operands, size_t groups,
                       double *result)
{
    switch (operation) {
        MAP_CASE(ORDO_ADD);
        MAP_CASE(ORDO_SUBTRACT);
        MAP_CASE(ORDO_MULTIPLY);
        MAP_CASE(ORDO_DIVIDE);
        MAP_CASE(ORDO_FLOOR_DIVIDE);
        MAP_CASE(ORDO_MINIMUM);
        MAP_CASE(ORDO_MAXIMUM);
        MAP_CASE(ORDO_GREATER);
        MAP_CASE(ORDO_AT_LEAST);
        MAP_CASE(ORDO_LESS);
        MAP_CASE(ORDO_AT_MOST);
        MAP_CASE(ORDO_EQUAL);
        MAP_CASE(ORDO_UNEQUAL);
        MAP_CASE(ORDO_AND);
        MAP_CASE(ORDO_OR);
        MAP_CASE(ORDO_XOR);
        MAP_CASE(ORDO_NOT);
        MAP_CASE(ORDO_NEGATE);
        MAP_CASE(ORDO_ABSOLUTE);
        MAP_CASE(ORDO_SQUARE_ROOT);
        MAP_CASE(ORDO_FLOOR);
        MAP_CASE(ORDO_CEILING);
        MAP_CASE(ORDO_IS_NAN);
        MAP_CASE(ORDO_REPLACE_NAN);
        MAP_CASE(ORDO_COPY);
        MAP_CASE(ORDO_CHOOSE);
        MAP_CASE(ORDO_OVERWRITE);
        MAP_CASE(ORDO_ADD_PRODUCT);
        MAP_CASE(ORDO_CLAMP);
    }
}

#endif
