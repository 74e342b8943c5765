#include "engine/kernel/sets.h"

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"

static uint32_t count_below(ordo_ids all, uint32_t limit)
{
    uint32_t count = 0;
    for (size_t i = 0; i < all.count; i++)
        count += (int32_t)all.ids[i] < (int32_t)limit;
    return count;
}

ordo_ids ordo_ids_of_part(ordo_ids all, ordo_part part, uint32_t universe)
{
    uint32_t first = part.index > 0 ? count_below(all, ordo_part_start(part, universe)) : 0;
    uint32_t end =
        part.index + 1 < part.count ? count_below(all, ordo_part_end(part, universe)) : all.count;
    return (ordo_ids){all.ids + first, end - first};
}

/* A set may need bridges, and the loops that write one overrun it by up to a block of chunks. */
static size_t spare_chunks(const ordo_sets *sets)
{
    return ordo_blocks(sets->universe) / ORDO_LONGEST_STEP + ORDO_BLOCK;
}

static ordo_status reserve(ordo_sets *sets, size_t more_sets, size_t more_chunks)
{
    size_t *starts = ordo_grow(sets->starts, &sets->starts_capacity, sets->count + more_sets + 1,
                               sizeof *starts);
    if (!starts)
        return ORDO_NO_MEMORY;
    sets->starts = starts;
    starts[0] = 0;
    size_t needed = starts[sets->count] + more_chunks + spare_chunks(sets);
    ordo_chunk *chunks = ordo_grow(sets->chunks, &sets->chunks_capacity, needed, sizeof *chunks);
    if (!chunks)
        return ORDO_NO_MEMORY;
    sets->chunks = chunks;
    return ORDO_OK;
}

ordo_status ordo_sets_fit(ordo_sets *sets)
{
    ordo_chunk *chunks = ordo_reallocate(sets->chunks, sets->starts[sets->count], sizeof *chunks);
    if (!chunks)
        return ORDO_NO_MEMORY;
    sets->chunks = chunks;
    sets->chunks_capacity = sets->starts[sets->count];
    return ORDO_OK;
}

static void close_set(ordo_sets *sets, size_t length)
{
    sets->starts[sets->count + 1] = sets->starts[sets->count] + length;
    sets->count++;
}

/* Stores on every turn and advances by a comparison, since a branch would be a guess. */
ordo_status ordo_sets_add_ids(ordo_sets *sets, const uint32_t *ids, size_t count)
{
    if (reserve(sets, 1, count) != ORDO_OK)
        return ORDO_NO_MEMORY;
    ordo_chunk *chunks = sets->chunks + sets->starts[sets->count];
    size_t length = 0;
    uint32_t last_block = UINT32_MAX;
    uint32_t packed = 0; /* the last chunk, with its members in the high half */
    for (size_t i = 0; i < count; i++) {
        uint32_t step = ids[i] / ORDO_BLOCK - last_block;
        last_block = ids[i] / ORDO_BLOCK;
        for (; __builtin_expect(step > ORDO_LONGEST_STEP, 0); step -= ORDO_LONGEST_STEP)
            chunks[length++] = (ordo_chunk){ORDO_LONGEST_STEP, 0};
        uint32_t opens = step != 0;
        length += opens;
        packed = (packed & (opens - 1)) | step | 0x10000U << ids[i] % ORDO_BLOCK;
        chunks[length - 1] = (ordo_chunk){(uint16_t)packed, (uint16_t)(packed >> 16)};
    }
    close_set(sets, length);
    return ORDO_OK;
}

ordo_status ordo_sets_add_bitsets(ordo_sets *sets, const uint32_t *words, size_t stride,
                                  size_t count)
{
    const ordo_kernel *kernel = ordo_kernel_in_use();
    size_t word_count = (sets->universe + 31) / 32;
    ordo_status status = reserve(sets, count, 0);
    for (size_t i = 0; i < count && status == ORDO_OK; i++) {
        size_t used = sets->starts[sets->count];
        if (used + 2 * word_count + spare_chunks(sets) > sets->chunks_capacity &&
            reserve(sets, 1, 2 * word_count) != ORDO_OK)
            return ORDO_NO_MEMORY;
        close_set(sets, kernel->chunk_bitset(words + i * stride, word_count, sets->chunks + used));
    }
    return status;
}

ordo_status ordo_sets_add_sets(ordo_sets *sets, const ordo_sets *more)
{
    if (!more->count)
        return ORDO_OK;
    size_t length = more->starts[more->count];
    if (reserve(sets, more->count, length) != ORDO_OK)
        return ORDO_NO_MEMORY;
    memcpy(sets->chunks + sets->starts[sets->count], more->chunks, length * sizeof *more->chunks);
    for (uint32_t i = 0; i < more->count; i++)
        close_set(sets, ordo_set_chunks(ordo_sets_at(more, i)));
    return ORDO_OK;
}

/* The end of a set under construction. */
typedef struct {
    size_t length;
    size_t blocks_passed;
} tail;

typedef struct {
    const ordo_sets *sets;
    unsigned parts;
    tail *tails;
    ordo_chunk *chunks;
    uint32_t *ids[ORDO_MOST_THREADS];
} transposition;

static void lay_out(transposition *work, ordo_arena *arena)
{
    ORDO_CARVE(arena, work->tails, work->sets->universe);
    for (unsigned part = 0; part < work->parts; part++)
        ORDO_CARVE(arena, work->ids[part], (size_t)work->sets->universe + ORDO_BLOCK);
}

/* Adds each set's index to the tails of its members, or with no `chunks` only measures them. */
static inline ordo_status extend_tails(const transposition *work, ordo_part part,
                                       ordo_chunk *chunks)
{
    const ordo_kernel *kernel = ordo_kernel_in_use();
    const ordo_sets *sets = work->sets;
    uint32_t *scratch = work->ids[part.index];
    for (uint32_t index = 0; index < sets->count; index++) {
        ordo_ids members = {scratch, kernel->list(ordo_sets_at(sets, index), scratch)};
        members = ordo_ids_of_part(members, part, sets->universe);
        size_t blocks_passed = index / ORDO_BLOCK + 1;
        for (uint32_t i = 0; chunks && i < members.count; i++)
            __builtin_prefetch(chunks + work->tails[members.ids[i]].length);
        for (uint32_t i = 0; i < members.count; i++) {
            tail *end = &work->tails[members.ids[i]];
            size_t step = blocks_passed - end->blocks_passed;
            size_t length = end->length;
            for (; __builtin_expect(step > ORDO_LONGEST_STEP, 0);
                 step -= ORDO_LONGEST_STEP, length++)
                if (chunks)
                    chunks[length].step = ORDO_LONGEST_STEP;
            length += step != 0;
            *end = (tail){length, blocks_passed};
            if (chunks) {
                chunks[length - 1].step |= (uint16_t)step;
                chunks[length - 1].members |= (uint16_t)(1U << index % ORDO_BLOCK);
            }
        }
        if (index % ORDO_BLOCK == 0 && ordo_interrupted())
            return ORDO_INTERRUPTED;
    }
    return ORDO_OK;
}

static ordo_status measure_tails(void *work, ordo_part part)
{
    return extend_tails(work, part, NULL);
}

static ordo_status write_tails(void *job, ordo_part part)
{
    const transposition *work = job;
    return extend_tails(work, part, work->chunks);
}

static ordo_status transpose(transposition *work, ordo_sets *result)
{
    const ordo_sets *sets = work->sets;
    ordo_status status = ordo_run_parts(work->parts, measure_tails, work);
    if (status != ORDO_OK)
        return status;
    *result = (ordo_sets){.count = sets->universe, .universe = sets->count};
    result->starts = ordo_allocate((size_t)result->count + 1, sizeof *result->starts);
    if (!result->starts)
        return ORDO_NO_MEMORY;
    result->starts[0] = 0;
    for (uint32_t id = 0; id < result->count; id++) {
        result->starts[id + 1] = result->starts[id] + work->tails[id].length;
        work->tails[id] = (tail){result->starts[id], 0};
    }
    result->chunks = ordo_allocate_zeroed(result->starts[result->count], sizeof *result->chunks);
    ordo_prefer_huge_pages(result->chunks, result->starts[result->count] * sizeof *result->chunks);
    work->chunks = result->chunks;
    return result->chunks ? ordo_run_parts(work->parts, write_tails, work) : ORDO_NO_MEMORY;
}

ordo_status ordo_sets_transpose(const ordo_sets *sets, ordo_sets *result)
{
    transposition work = {.sets = sets,
                          .parts = ordo_parts_for(sets->count ? sets->starts[sets->count] : 0)};
    ordo_arena arena = {0};
    lay_out(&work, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&work, &arena);
    ordo_status status = transpose(&work, result);
    ordo_free(arena.block);
    return status;
}

void ordo_sets_free(ordo_sets *sets)
{
    ordo_free(sets->starts);
    ordo_free(sets->chunks);
    *sets = (ordo_sets){0};
}
