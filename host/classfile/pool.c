#include "classfile/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/memory.h"

/* Each request is a block of its own, so that sanitizers see its true bounds. */
typedef union java_block {
    union java_block *next;
    max_align_t alignment;
} java_block;

void java_abandon(java_failure *failure, ordo_status status)
{
    failure->status = status;
    (void)snprintf(failure->problem, sizeof failure->problem, "%s", ordo_strerror(status));
    longjmp(failure->escape, 1);
}

void java_refuse(java_failure *failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure->problem, sizeof failure->problem, format, arguments);
    va_end(arguments);
    failure->status = ORDO_BAD_INPUT;
    longjmp(failure->escape, 1);
}

void *java_allocate(java_pool *pool, size_t count, size_t size)
{
    java_block *block = ordo_allocate_zeroed(1, sizeof *block + count * size);
    if (!block)
        java_abandon(pool->failure, ORDO_NO_MEMORY);
    block->next = pool->blocks;
    pool->blocks = block;
    return block + 1;
}

void java_pool_clear(java_pool *pool)
{
    while (pool->blocks) {
        java_block *next = pool->blocks->next;
        ordo_free(pool->blocks);
        pool->blocks = next;
    }
}

void *java_list_grow(java_pool *pool, const void *items, uint32_t *capacity, size_t size)
{
    if (*capacity > UINT32_MAX / 2)
        java_abandon(pool->failure, ORDO_NO_MEMORY);
    uint32_t larger = *capacity ? *capacity * 2 : 4;
    void *moved = java_allocate(pool, larger, size);
    if (items)
        memcpy(moved, items, *capacity * size);
    *capacity = larger;
    return moved;
}

static int compare_numbers(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void java_numbers_to_set(java_numbers *numbers)
{
    if (numbers->count < 2)
        return;
    qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < numbers->count; i++)
        if (numbers->items[i] != numbers->items[kept - 1])
            numbers->items[kept++] = numbers->items[i];
    numbers->count = kept;
}

uint32_t java_drain_distinct(java_numbers *numbers)
{
    java_numbers_to_set(numbers);
    uint32_t count = numbers->count;
    numbers->count = 0;
    return count;
}
