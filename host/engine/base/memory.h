/* The engine's only allocator, so that tests can fail each allocation in turn.
 * Every function checks `count * size` for overflow, returns NULL on failure and never for a
 * count of zero. Release with ordo_free. */
#ifndef ORDO_ENGINE_BASE_MEMORY_H
#define ORDO_ENGINE_BASE_MEMORY_H

#include <stddef.h>

void *ordo_allocate(size_t count, size_t size);
void *ordo_allocate_zeroed(size_t count, size_t size);

/* On failure `block` is left as it was. */
void *ordo_reallocate(void *block, size_t count, size_t size);

/* Returns `block` with room for `needed` items, doubling `*capacity` if it has to grow.
 * On failure `block` and `*capacity` are left as they were. */
void *ordo_grow(void *block, size_t *capacity, size_t needed, size_t size);

void ordo_free(void *block);

/* For tests: lets `successes` allocations succeed and fails the next. Negative disarms. */
void ordo_memory_fail_after(long successes);

/* For tests: blocks allocated and not yet freed. */
long ordo_memory_live_blocks(void);

#endif
