/* The lazy greedy algorithm, a band of gains at a time. A row's last known gain bounds its present
 * one. Threads work out the gains of the rows whose bounds reach the band; those that are still in
 * it go on a heap, from which tests are picked until it is empty. */
#include "engine/order/lazy_rounds.h"

#include "engine/base/arena.h"
#include "engine/base/permutation.h"
#include "engine/base/threads.h"
#include "engine/kernel/kernel.h"

/* A band reaches down from the highest bound by this fraction of it. */
enum { BAND_FRACTION = 12 };

/* Threads start anew for each band, of which so many do most of a round's work. */
enum { BANDS = 4 };

/* A round looks at every row, which pays only where it picks one in so many. */
enum { MOST_ROWS_PER_PICK = 500, DENSEST = 500, FETCH_AHEAD = 8 };

typedef struct {
    int64_t gain; /* as last worked out */
    uint32_t rank;
    uint32_t place; /* in `live` */
    const ordo_chunk *chunks;
    uint32_t chunk_count;
    uint32_t uncovered; /* how many columns `gain` is the weight of */
} candidate;

/* What one thread finds among its share of the live rows. */
typedef struct {
    uint32_t *columns; /* scratch */
    uint32_t in_band;
    int64_t highest_below; /* the highest bound under the band */
} findings;

typedef struct {
    ordo_cover_problem problem;
    const ordo_kernel *kernel;
    ordo_selection *selection;
    uint32_t *ranks;
    uint16_t *uncovered;

    uint32_t *live; /* the rows that have a test to offer */
    uint32_t live_count;
    int64_t *bounds; /* by place in `live` */
    int64_t floor;   /* the lowest gain in the band */

    unsigned parts;
    findings found[ORDO_MOST_THREADS];
    uint32_t *places; /* each thread's start where its share does */
    candidate *heap;  /* likewise, until they are gathered */
} lazy_search;

static void lay_out(lazy_search *search, ordo_arena *arena)
{
    const ordo_sets *rows = &search->problem.reduction->rows;
    ORDO_CARVE(arena, search->uncovered, ordo_blocks(rows->universe));
    ORDO_CARVE(arena, search->live, rows->count);
    ORDO_CARVE(arena, search->bounds, rows->count);
    ORDO_CARVE(arena, search->places, rows->count);
    ORDO_CARVE(arena, search->heap, rows->count);
    for (unsigned part = 0; part < search->parts; part++)
        ORDO_CARVE(arena, search->found[part].columns, (size_t)rows->universe + ORDO_BLOCK);
}

static ordo_set columns_at(const lazy_search *search, uint32_t place)
{
    return ordo_sets_at(&search->problem.reduction->rows, search->live[place]);
}

static int64_t weight_of(const lazy_search *search, const uint32_t *columns, uint32_t count)
{
    int64_t weight = 0;
    for (uint32_t i = 0; i < count; i++)
        weight += search->problem.weights[columns[i]];
    return weight;
}

static void fetch(const ordo_chunk *chunks)
{
    __builtin_prefetch(chunks);
    __builtin_prefetch(chunks + 64 / sizeof *chunks);
}

static int64_t larger(int64_t left, int64_t right)
{
    return left > right ? left : right;
}

static ordo_status refresh_bounds(void *job, ordo_part part)
{
    lazy_search *search = job;
    int64_t *bounds = search->bounds;
    int64_t floor = search->floor;
    uint32_t first = ordo_part_start(part, search->live_count);
    uint32_t *places = search->places + first;
    findings found = {.columns = search->found[part.index].columns};
    uint32_t due = 0;
    for (uint32_t place = first, end = ordo_part_end(part, search->live_count); place < end;
         place++) {
        places[due] = place;
        due += bounds[place] >= floor;
        found.highest_below =
            larger(found.highest_below, bounds[place] & -(int64_t)(bounds[place] < floor));
    }
    for (uint32_t i = 0; i < due; i++) {
        if (i + 2 * FETCH_AHEAD < due) {
            __builtin_prefetch(search->problem.reduction->rows.starts +
                               search->live[places[i + 2 * FETCH_AHEAD]]);
            fetch(columns_at(search, places[i + FETCH_AHEAD]).begin);
        }
        ordo_set row = columns_at(search, places[i]);
        uint32_t count = search->kernel->select(row, search->uncovered, found.columns);
        int64_t gain = bounds[places[i]] = weight_of(search, found.columns, count);
        search->heap[first + found.in_band] =
            (candidate){gain,      search->ranks[search->live[places[i]]], places[i],
                        row.begin, (uint32_t)ordo_set_chunks(row),         count};
        found.in_band += gain >= floor;
        found.highest_below = larger(found.highest_below, gain < floor ? gain : 0);
    }
    search->found[part.index] = found;
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}

static bool beats(const candidate *one, const candidate *other)
{
    return one->gain + (one->rank < other->rank) > other->gain;
}

static void sink(candidate *heap, uint32_t size, uint32_t at)
{
    candidate sinking = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < size; at = child) {
        child += child + 1 < size && beats(&heap[child + 1], &heap[child]);
        if (!beats(&heap[child], &sinking))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static uint32_t fill_heap(const lazy_search *search)
{
    uint32_t size = 0;
    for (ordo_part part = {0, search->parts}; part.index < part.count; part.index++) {
        uint32_t count = search->found[part.index].in_band;
        memmove(search->heap + size, search->heap + ordo_part_start(part, search->live_count),
                count * sizeof *search->heap);
        size += count;
    }
    for (uint32_t at = size / 2; at-- > 0;)
        sink(search->heap, size, at);
    return size;
}

static void pick(const lazy_search *search, const candidate *best)
{
    ordo_selection *selection = search->selection;
    selection->picked[selection->picked_count++] = best->rank;
    search->ranks[search->live[best->place]] = selection->next_rank[best->rank];
}

/* Works out a candidate's gain again, and picks it if that has not fallen. */
static void try_candidate(const lazy_search *search, candidate *best)
{
    uint32_t *columns = search->found[0].columns;
    ordo_set row = {best->chunks, best->chunks + best->chunk_count};
    uint32_t count = search->kernel->select(row, search->uncovered, columns);
    int64_t gain = count == best->uncovered ? best->gain : weight_of(search, columns, count);
    if (gain == best->gain) {
        pick(search, best);
        search->kernel->take(row, search->uncovered, columns);
        gain = 0;
    }
    best->uncovered = count;
    search->bounds[best->place] = best->gain = gain;
}

/* Returns the highest bound that is left. */
static int64_t empty_band(const lazy_search *search)
{
    int64_t highest = 0;
    for (unsigned part = 0; part < search->parts; part++)
        highest = larger(highest, search->found[part].highest_below);
    candidate *top = search->heap;
    for (uint32_t size = fill_heap(search); size; sink(top, size, 0)) {
        for (uint32_t child = 1; child < 3 && child < size; child++)
            fetch(top[child].chunks);
        try_candidate(search, top);
        if (top->gain < search->floor) {
            highest = larger(highest, top->gain);
            *top = top[--size];
        }
    }
    return highest;
}

/* Drops the rows that are used up, and returns the highest total of the rest. */
static int64_t start_round(lazy_search *search)
{
    ordo_fill_blocks(search->uncovered, ordo_blocks(search->problem.reduction->rows.universe));
    int64_t highest = 0;
    uint32_t count = 0;
    for (uint32_t place = 0; place < search->live_count; place++) {
        uint32_t row = search->live[place];
        int64_t total = search->ranks[row] == ORDO_NO_RANK ? 0 : search->problem.totals[row];
        search->live[count] = row;
        search->bounds[count] = total;
        count += total != 0;
        highest = larger(highest, total);
    }
    search->live_count = count;
    return highest;
}

static ordo_status run_round(lazy_search *search)
{
    int64_t highest = start_round(search);
    const ordo_reduction *reduction = search->problem.reduction;
    search->parts =
        ordo_parts_for(reduction->entries / reduction->rows.count * search->live_count / BANDS);
    for (; highest; highest = empty_band(search)) {
        search->floor = highest - highest / BAND_FRACTION;
        ordo_status status = ordo_run_parts(search->parts, refresh_bounds, search);
        if (status != ORDO_OK)
            return status;
    }
    return ORDO_OK;
}

bool ordo_suits_lazy_rounds(const ordo_reduction *reduction)
{
    return ordo_is_large(reduction->entries) &&
           reduction->entries * DENSEST <
               (uint64_t)reduction->rows.count * reduction->columns.count;
}

ordo_status ordo_run_lazy_rounds(const ordo_cover_problem *problem, bool reset,
                                 ordo_selection *selection, uint32_t *ranks)
{
    lazy_search search = {.problem = *problem,
                          .kernel = ordo_kernel_in_use(),
                          .selection = selection,
                          .live_count = problem->reduction->rows.count,
                          .parts = ordo_parts_for(problem->reduction->entries)};
    search.ranks = ranks;
    ordo_arena arena = {0};
    lay_out(&search, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&search, &arena);
    ordo_order_identity(search.live_count, search.live);

    ordo_status status = ORDO_OK;
    for (bool pays = true; pays && status == ORDO_OK;) {
        uint32_t before = selection->picked_count;
        status = run_round(&search);
        pays = reset && selection->picked_count - before > search.live_count / MOST_ROWS_PER_PICK;
    }
    ordo_free(arena.block);
    return status;
}
