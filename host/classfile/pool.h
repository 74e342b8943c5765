/* Memory that is released all at once, and the way out of a step that cannot go on.
 *
 * Everything in this folder is allocated from a pool, so a failure at any depth can jump straight
 * back to java_attempt (program.h) and strand nothing. */
#ifndef ORDO_CLASSFILE_POOL_H
#define ORDO_CLASSFILE_POOL_H

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/base/status.h"

typedef struct {
    jmp_buf escape;
    ordo_status status;
    char problem[256];
} java_failure;

typedef struct {
    union java_block *blocks;
    java_failure *failure;
} java_pool;

/* Abandons the running attempt for a reason that `status` explains by itself. */
_Noreturn void java_abandon(java_failure *failure, ordo_status status);

/* Abandons the running attempt with ORDO_BAD_INPUT and a message. */
_Noreturn void java_refuse(java_failure *failure, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Zeroed memory, never NULL: running out abandons the attempt. */
void *java_allocate(java_pool *pool, size_t count, size_t size) __attribute__((returns_nonnull));

void java_pool_clear(java_pool *pool);

/* A growing list, empty when zeroed. */
#define JAVA_LIST(type)                                                                            \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        uint32_t count, capacity;                                                                  \
    }

void *java_list_grow(java_pool *pool, const void *items, uint32_t *capacity, size_t size)
    __attribute__((returns_nonnull));

#define JAVA_PUSH(pool, list, ...)                                                                 \
    do {                                                                                           \
        if ((list).count == (list).capacity)                                                       \
            (list).items =                                                                         \
                java_list_grow(pool, (list).items, &(list).capacity, sizeof *(list).items);        \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

typedef JAVA_LIST(uint32_t) java_numbers;

/* Sorts the list and drops repeats. */
void java_numbers_to_set(java_numbers *numbers);

/* Empties the list, and returns how many distinct numbers it held. */
uint32_t java_drain_distinct(java_numbers *numbers);

#endif
