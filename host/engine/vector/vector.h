/* Vectors of numbers, in which NaN stands for "no value".
 *
 * The values are laid out as kernel/numbers.h asks, and the rest of the last group holds NaN, so
 * that the kernels need no special case for the end. */
#ifndef ORDO_ENGINE_VECTOR_VECTOR_H
#define ORDO_ENGINE_VECTOR_VECTOR_H

#include "engine/base/status.h"
#include "engine/kernel/numbers.h"

enum { ORDO_MAX_VECTOR = 100000000 };

#define ORDO_NOWHERE UINT32_MAX

typedef struct {
    double *values;
    uint32_t count;
} ordo_vector;

/* The bytes that a vector needs, wherever they start. */
size_t ordo_vector_bytes(uint32_t count);

/* Places a vector in so many bytes. Its values are left for the caller to write. */
ordo_vector ordo_vector_in(void *memory, uint32_t count);

void ordo_vector_map(ordo_operation operation, const ordo_operand *operands, ordo_vector result);

void ordo_vector_fill(ordo_vector vector, double value);

/* Adds the values from first to last, as a plain loop would, and counts them. */
double ordo_vector_sum(ordo_vector vector, uint32_t *counted);

/* The sum of the products, added from first to last. */
double ordo_vector_dot(ordo_vector first, ordo_vector second);

/* One of several vectors of equal length by which places are compared. NaN loses to any number. */
typedef struct {
    const double *values;
    bool largest_first;
    const double *peaks; /* or NULL: a vector of the largest value in each stretch */
} ordo_sort_key;

/* The place that wins on the first key, with ties settled by the later keys and then by the earlier
 * place. ORDO_NOWHERE if the first key is all NaN. */
ordo_status ordo_best_place(const ordo_sort_key *keys, size_t key_count, uint32_t count,
                            uint32_t *place);

/* Sorts `places`, which holds each number below `count` once, from winner to loser. Places that
 * tie on all keys keep their order. */
ordo_status ordo_sort_places(const ordo_sort_key *keys, size_t key_count, uint32_t count,
                             uint32_t *places);

#endif
