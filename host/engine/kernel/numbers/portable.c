#include <math.h>
#include <string.h>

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

static inline double largest_lane(lanes values)
{
    return values[0] > values[1] ? values[0] : values[1];
}

typedef int16_t short_lanes __attribute__((vector_size(sizeof(lanes))));

static inline short_lanes earlier(short_lanes first, short_lanes second)
{
    short_lanes first_wins = first < second;
    return (first & first_wins) | (second & ~first_wins);
}

static inline lanes round_down(lanes values)
{
    return (lanes){floor(values[0]), floor(values[1])};
}

static inline lanes square_root(lanes values)
{
    return (lanes){sqrt(values[0]), sqrt(values[1])};
}

static inline unsigned equal_lanes(lanes first, lanes second)
{
    return (unsigned)(first[0] == second[0]) | (unsigned)(first[1] == second[1]) << 1;
}

static inline lanes from_integers(const int32_t *values)
{
    return (lanes){values[0], values[1]};
}

static inline unsigned unequal_bits(lanes first, lanes second, size_t size)
{
    unsigned bits = 0;
    for (size_t item = 0; item < sizeof(lanes) / size; item++)
        bits |= (unsigned)(memcmp((char *)&first + item * size, (char *)&second + item * size,
                                  size) != 0)
                << item;
    return bits;
}

#include "engine/kernel/numbers/all.h"

const ordo_number_loops ordo_numbers_portable = ORDO_NUMBER_LOOPS;
