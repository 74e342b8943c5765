/* The inner loops over arrays of numbers.
 *
 * An array starts on a 64-byte boundary and fills whole groups of eight numbers. Every loop works
 * number by number or takes a maximum, so the width of the instructions changes no result. */
#ifndef ORDO_ENGINE_KERNEL_NUMBERS_H
#define ORDO_ENGINE_KERNEL_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/kernel/batch.h"
#include "engine/kernel/scaling.h"

enum { ORDO_GROUP = 8, ORDO_GROUP_BYTES = ORDO_GROUP * sizeof(double) };

/* A stretch is as many numbers as a 64-bit mask can stand for. */
enum { ORDO_STRETCH = 64 };

static inline size_t ordo_groups(size_t count)
{
    return (count + ORDO_GROUP - 1) / ORDO_GROUP;
}

static inline size_t ordo_stretches(size_t count)
{
    return (count + ORDO_STRETCH - 1) / ORDO_STRETCH;
}

/* Comparisons and logic give 1 or 0. A number is true unless it is 0 or NaN. */
typedef enum {
    ORDO_ADD,
    ORDO_SUBTRACT,
    ORDO_MULTIPLY,
    ORDO_DIVIDE,
    ORDO_FLOOR_DIVIDE,
    ORDO_MINIMUM,
    ORDO_MAXIMUM,
    ORDO_GREATER,
    ORDO_AT_LEAST,
    ORDO_LESS,
    ORDO_AT_MOST,
    ORDO_EQUAL,
    ORDO_UNEQUAL,
    ORDO_AND,
    ORDO_OR,
    ORDO_XOR,
    ORDO_NOT,
    ORDO_NEGATE,
    ORDO_ABSOLUTE,
    ORDO_SQUARE_ROOT,
    ORDO_FLOOR,
    ORDO_CEILING,
    ORDO_IS_NAN,
    ORDO_REPLACE_NAN, /* the second where the first is NaN, else the first */
    ORDO_COPY,        /* the second */
    ORDO_CHOOSE,      /* the second where the first is true, else the third */
    ORDO_OVERWRITE,   /* the third where the second is true, else the first */
    ORDO_ADD_PRODUCT, /* the first, plus the second times the third */
    ORDO_CLAMP,       /* the first, kept from the second to the third */
} ordo_operation;

/* An array or, if it `repeats`, one group that stands for every group of an array. */
typedef struct {
    const double *values;
    bool repeats;
} ordo_operand;

enum { ORDO_OPERANDS = 3 };

/* How far apart two sets are. The last is no distance, but is kept track of in the same way. */
typedef enum {
    ORDO_JACCARD_DISTANCE,
    ORDO_MANHATTAN_DISTANCE,
    ORDO_EUCLIDEAN_DISTANCE,
    ORDO_COSINE_DISTANCE,
    ORDO_DICE_DISTANCE,
    ORDO_SHARED_UNITS,
} ordo_set_metric;

/* One set, the origin, beside many. */
typedef struct {
    ordo_set_metric metric;
    int32_t origin_size;
    const int32_t *sizes;
    const int32_t *outside_origin; /* of each set's members, how many the origin lacks */
} ordo_set_comparison;

typedef struct {
    /* Operands that the operation does not use must be readable too. `result` may be one. */
    void (*map)(ordo_operation operation, const ordo_operand *operands, size_t groups,
                double *result);
    /* These two pass over NaN, and give an infinity if there is nothing else. */
    double (*largest)(const double *values, size_t groups);
    double (*smallest)(const double *values, size_t groups);
    /* Lists the places that hold `wanted`, until it has `enough`, and returns their number. Given
     * a number for each stretch, it looks only in the stretches whose number is `wanted` too. */
    size_t (*find)(const double *values, size_t groups, const double *peaks, double wanted,
                   uint32_t *places, size_t enough);
    /* Writes the largest value of each stretch whose bit is set in `stale`, and clears the bits. */
    void (*update_peaks)(const double *values, size_t groups, uint64_t *stale, double *peaks);
    size_t (*count_true)(const double *values, size_t groups);
    /* Lists the items, of 4 or 8 bytes, whose bits differ from those in `kept`, and updates that.
     * With `enough` of them it stops, and `kept` is then of no use. */
    size_t (*list_changes)(const void *items, void *kept, size_t bytes, size_t item_size,
                           uint32_t *places, size_t enough);
    /* These three take plain arrays of any length and alignment, and serve order/weights.h. */
    bool (*all_within)(const double *values, size_t count, double least, double most);
    double (*sum_of_sizes)(const double *values, size_t count, double factor);
    void (*scale)(const double *values, size_t count, ordo_power_of_two scale, int64_t *scaled);
    void (*set_distances)(const ordo_set_comparison *comparison, size_t groups, double *distances);
    /* `columns` says where in `firsts` each of the batch's columns goes. */
    void (*batch_firsts)(const ordo_order_batch *batch, const uint32_t *columns,
                         ordo_first_positions *firsts);
    /* For each lane, sums every column's weight times the distance from its position to `end`. */
    void (*batch_areas)(const ordo_first_positions *firsts, const double *weights, size_t columns,
                        double end, double *areas);
} ordo_number_loops;

extern const ordo_number_loops ordo_numbers_portable, ordo_numbers_avx2, ordo_numbers_avx512;

#endif
