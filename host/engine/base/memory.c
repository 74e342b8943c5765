#include "engine/base/memory.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { SMALLEST_CAPACITY = 16 };

static atomic_long successes_left = -1;
static atomic_long live_blocks;

/* The size to ask of libc, or 0 if the request must fail. */
static size_t granted_bytes(size_t count, size_t size)
{
    if (atomic_load(&successes_left) >= 0 && atomic_fetch_sub(&successes_left, 1) == 0)
        return 0;
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return 0;
    return bytes ? bytes : 1;
}

static void *counted(void *block)
{
    if (block)
        atomic_fetch_add_explicit(&live_blocks, 1, memory_order_relaxed);
    return block;
}

void *ordo_allocate(size_t count, size_t size)
{
    size_t bytes = granted_bytes(count, size);
    return bytes ? counted(malloc(bytes)) : NULL;
}

void *ordo_allocate_zeroed(size_t count, size_t size)
{
    size_t bytes = granted_bytes(count, size);
    return bytes ? counted(calloc(1, bytes)) : NULL;
}

void *ordo_reallocate(void *block, size_t count, size_t size)
{
    if (!block)
        return ordo_allocate(count, size);
    size_t bytes = granted_bytes(count, size);
    return bytes ? realloc(block, bytes) : NULL;
}

void *ordo_grow(void *block, size_t *capacity, size_t needed, size_t size)
{
    if (block && needed <= *capacity)
        return block;
    size_t larger = *capacity < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : *capacity * 2;
    if (larger < needed)
        larger = needed;
    void *grown = ordo_reallocate(block, larger, size);
    if (grown)
        *capacity = larger;
    return grown;
}

void ordo_free(void *block)
{
    if (block)
        atomic_fetch_sub_explicit(&live_blocks, 1, memory_order_relaxed);
    free(block);
}

void ordo_memory_fail_after(long successes)
{
    atomic_store(&successes_left, successes);
}

long ordo_memory_live_blocks(void)
{
    return atomic_load(&live_blocks);
}
