#include <math.h>

#include "engine/kernel/numbers.h"

#define TARGET

typedef double lanes __attribute__((vector_size(2 * sizeof(double)), may_alias));

static inline lanes larger(lanes first, lanes second)
{
    return (lanes){first[0] > second[0] ? first[0] : second[0],
                   first[1] > second[1] ? first[1] : second[1]};
}

static inline lanes smaller(lanes first, lanes second)
{
    return (lanes){first[0] < second[0] ? first[0] : second[0],
                   first[1] < second[1] ? first[1] : second[1]};
}

static inline lanes square_root(lanes values)
{
    return (lanes){sqrt(values[0]), sqrt(values[1])};
}

static inline unsigned equal_lanes(lanes first, lanes second)
{
    return (unsigned)(first[0] == second[0]) | (unsigned)(first[1] == second[1]) << 1;
}

#include "engine/kernel/number_loops.h"

const ordo_number_loops ordo_numbers_portable = ORDO_NUMBER_LOOPS;
