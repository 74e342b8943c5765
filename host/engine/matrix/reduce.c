/* Each row gets a random hash, and units are grouped by the sum of their rows' hashes. Indexing the
 * result checks the groups. If two unequal units shared a sum, the work starts again. */
#include "engine/matrix/reduce.h"

#include "engine/base/distinct.h"
#include "engine/base/memory.h"
#include "engine/base/pages.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/reduce_index.h"

static ordo_ids read_set(const void *source, uint32_t index, uint32_t *scratch)
{
    return (ordo_ids){scratch, ordo_kernel_in_use()->list(ordo_sets_at(source, index), scratch)};
}

ordo_rows ordo_rows_of_sets(const ordo_sets *sets, const uint32_t *chosen, uint32_t count)
{
    return (ordo_rows){sets, read_set, chosen, count, sets->universe, sets->starts[sets->count]};
}

typedef struct {
    ordo_rows rows;
    uint64_t seed, hash_mask;
    uint64_t *sums;    /* by unit */
    uint32_t *scratch; /* for each thread: a slot for each unit, and a block more */
    uint64_t unit_entries;
} grouping;

/* Hashes are positive and small enough not to wrap, so only a unit in no row sums to zero. */
static ordo_status sum_hashes(void *job, ordo_part part)
{
    grouping *work = job;
    const ordo_rows *rows = &work->rows;
    uint32_t *scratch = ordo_scratch_of_part(work->scratch, rows, part);
    uint64_t *sums = work->sums;
    uint64_t seed = work->seed;
    uint64_t entries = 0;
    int spare_bits = 32 - __builtin_clz(rows->count | 1);
    for (uint32_t row = 0; row < rows->count; row++) {
        seed += 0x9e3779b97f4a7c15U;
        uint64_t hash = (ordo_scatter(ordo_scatter(seed)) >> spare_bits & work->hash_mask) + 1;
        ordo_ids units = rows->read(rows->source, rows->chosen[row], scratch);
        entries += units.count;
        units = ordo_ids_of_part(units, part, rows->units);
#pragma GCC unroll 4
        for (size_t i = 0; i < units.count; i++)
            sums[units.ids[i]] += hash;
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
    }
    if (part.index == 0)
        work->unit_entries = entries;
    return ORDO_OK;
}

/* Neighbouring statements mostly run together, so units are looked up a run at a time. Lists in
 * `scratch` where each run starts, and then where the last one ends. */
static uint32_t find_runs(const grouping *work)
{
    uint32_t runs = work->rows.units != 0;
    work->scratch[0] = 0;
    for (uint32_t unit = 1; unit < work->rows.units; unit++) {
        work->scratch[runs] = unit;
        runs += work->sums[unit] != work->sums[unit - 1];
    }
    work->scratch[runs] = work->rows.units;
    return runs;
}

#define NO_COLUMN UINT32_MAX

/* Gives each run its column and returns how many columns there are. `slots` hold runs, from 1. */
static uint32_t number_runs(const grouping *work, uint32_t runs, uint32_t *slots,
                            uint32_t *run_columns)
{
    const uint64_t *sums = work->sums;
    const uint32_t *starts = work->scratch;
    int bits = ordo_slot_bits(runs);
    uint32_t columns = 0;
    for (uint32_t run = 0; run < runs; run++) {
        uint64_t sum = sums[starts[run]];
        size_t slot = ordo_scatter(sum) >> (64 - bits);
        for (;; slot = (slot + 1) & (((size_t)1 << bits) - 1)) {
            slots[slot] |= (run + 1) & -(uint32_t)(slots[slot] == 0);
            if (sums[starts[slots[slot] - 1]] == sum)
                break;
        }
        uint32_t first = slots[slot] - 1;
        run_columns[run] = sum ? columns : NO_COLUMN;
        run_columns[run] = run_columns[first];
        columns += (first == run) & (sum != 0);
    }
    return columns;
}

/* Most runs are short, and are filled in one step that the next run overwrites. */
static void spread_runs(const grouping *work, uint32_t runs, const uint32_t *run_columns,
                        ordo_reduction *result)
{
    uint32_t *column_of = result->column_of;
    uint32_t columns = result->rows.universe;
    for (uint32_t run = 0; run < runs; run++) {
        uint32_t column = run_columns[run] < columns ? run_columns[run] : columns;
        size_t start = work->scratch[run];
        size_t end = work->scratch[run + 1];
        result->column_sizes[column] += (int64_t)(end - start);
        for (size_t unit = start; unit < end; unit += ORDO_BLOCK)
            for (size_t i = 0; i < ORDO_BLOCK; i++)
                column_of[unit + i] = column;
    }
}

static ordo_status assign_columns(const grouping *work, ordo_reduction *result)
{
    uint32_t runs = find_runs(work);
    uint32_t *slots = ordo_allocate_zeroed((size_t)1 << ordo_slot_bits(runs), sizeof *slots);
    uint32_t *run_columns = ordo_allocate(runs, sizeof *run_columns);
    result->column_of =
        ordo_allocate((size_t)work->rows.units + ORDO_BLOCK, sizeof *result->column_of);
    if (slots && run_columns && result->column_of) {
        result->rows.universe = number_runs(work, runs, slots, run_columns);
        result->column_sizes =
            ordo_allocate_zeroed((size_t)result->rows.universe + 1, sizeof *result->column_sizes);
    }
    if (result->column_sizes)
        spread_runs(work, runs, run_columns, result);
    ordo_free(slots);
    ordo_free(run_columns);
    return result->column_sizes ? ORDO_OK : ORDO_NO_MEMORY;
}

static ordo_status try_hashes(grouping *work, ordo_reduction *result)
{
    work->seed = ordo_scatter(work->seed + 1);
    work->sums = ordo_allocate_zeroed(work->rows.units, sizeof *work->sums);
    ordo_prefer_huge_pages(work->sums, work->rows.units * sizeof *work->sums);
    ordo_status status = work->sums
                             ? ordo_run_parts(ordo_parts_for(work->rows.entries), sum_hashes, work)
                             : ORDO_NO_MEMORY;
    if (status == ORDO_OK)
        status = assign_columns(work, result);
    ordo_free(work->sums);
    if (status == ORDO_OK)
        status = ordo_index_reduction(&work->rows, work->unit_entries, work->scratch, result);
    return status;
}

ordo_status ordo_reduce_with_hash_mask(ordo_rows rows, uint64_t hash_mask, ordo_reduction *result)
{
    grouping work = {.rows = rows, .hash_mask = hash_mask};
    work.scratch = ordo_allocate(ordo_parts_for(rows.entries) * ((size_t)rows.units + ORDO_BLOCK),
                                 sizeof *work.scratch);
    ordo_status status = work.scratch ? try_hashes(&work, result) : ORDO_NO_MEMORY;
    for (work.hash_mask = UINT64_MAX; status == ORDO_BAD_INPUT;) {
        ordo_reduction_free(result);
        status = try_hashes(&work, result);
    }
    ordo_free(work.scratch);
    return status;
}

ordo_status ordo_reduce(ordo_rows rows, ordo_reduction *result)
{
    return ordo_reduce_with_hash_mask(rows, UINT64_MAX, result);
}

void ordo_reduce_weights(const ordo_reduction *reduction, const int64_t *weights, uint32_t units,
                         int64_t *sums)
{
    for (uint32_t unit = 0; unit < units; unit++)
        sums[reduction->column_of[unit]] += weights[unit];
}

void ordo_reduction_free(ordo_reduction *reduction)
{
    ordo_sets_free(&reduction->rows);
    ordo_sets_free(&reduction->columns);
    ordo_free(reduction->column_of);
    ordo_free(reduction->column_sizes);
    *reduction = (ordo_reduction){0};
}
