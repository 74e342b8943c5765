/* Many arrays in one allocation, each zeroed and aligned for vector loads.
 *
 * A function that carves the arrays runs twice: first to measure them, then to place them.
 *
 *     ordo_arena arena = {0};
 *     lay_out(&work, &arena);
 *     if (ordo_arena_allocate(&arena))
 *         lay_out(&work, &arena);
 *     ...
 *     ordo_free(arena.block);
 */
#ifndef ORDO_ENGINE_BASE_ARENA_H
#define ORDO_ENGINE_BASE_ARENA_H

#include <stdbool.h>
#include <stdint.h>

#include "engine/base/memory.h"
#include "engine/base/pages.h"

enum { ORDO_ARENA_ALIGNMENT = 64 };

typedef struct {
    char *block;
    size_t used;
} ordo_arena;

static inline void *ordo_carve(ordo_arena *arena, size_t count, size_t size)
{
    size_t start = arena->used;
    arena->used += (count * size / ORDO_ARENA_ALIGNMENT + 1) * ORDO_ARENA_ALIGNMENT;
    return arena->block ? arena->block + start : NULL;
}

#define ORDO_CARVE(arena, array, count) ((array) = ordo_carve((arena), (count), sizeof *(array)))

static inline bool ordo_arena_allocate(ordo_arena *arena)
{
    arena->block = ordo_allocate_zeroed(arena->used + ORDO_ARENA_ALIGNMENT, 1);
    ordo_prefer_huge_pages(arena->block, arena->used);
    arena->used = -(uintptr_t)arena->block % ORDO_ARENA_ALIGNMENT;
    return arena->block != NULL;
}

#endif
