#include "engine/matrix/fingerprints.h"

#include "engine/base/memory.h"

#define NO_COLUMN UINT32_MAX

enum { SHORT_RUN = 8 };

/* Neighbouring statements mostly run together, so units are looked up a run at a time. Lists where
 * each run starts, and then where the last one ends. */
static uint32_t find_runs(const uint64_t *fingerprints, uint32_t units, uint32_t *starts)
{
    uint32_t runs = units != 0;
    starts[0] = 0;
#pragma GCC unroll 4
    for (uint32_t unit = 1; unit < units; unit++) {
        starts[runs] = unit;
        runs += fingerprints[unit] != fingerprints[unit - 1];
    }
    starts[runs] = units;
    return runs;
}

/* Gives each run its column and returns how many columns there are. `slots` hold runs, from 1. */
static uint32_t number_runs(const uint64_t *fingerprints, const uint32_t *starts, uint32_t runs,
                            uint32_t *slots, uint32_t *run_columns)
{
    int bits = ordo_slot_bits(runs);
    uint32_t columns = 0;
    for (uint32_t run = 0; run < runs; run++) {
        uint64_t fingerprint = fingerprints[starts[run]];
        size_t slot = ordo_scatter(fingerprint) >> (64 - bits);
        for (;; slot = (slot + 1) & (((size_t)1 << bits) - 1)) {
            slots[slot] |= (run + 1) & -(uint32_t)(slots[slot] == 0);
            if (fingerprints[starts[slots[slot] - 1]] == fingerprint)
                break;
        }
        uint32_t first = slots[slot] - 1;
        run_columns[run] = fingerprint ? columns : NO_COLUMN;
        run_columns[run] = run_columns[first];
        columns += (first == run) & (fingerprint != 0);
    }
    return columns;
}

/* Most runs are short, and are filled in one step that the next run overwrites. */
static void spread_runs(const uint32_t *starts, uint32_t runs, const uint32_t *run_columns,
                        ordo_reduction *result)
{
    uint32_t *column_of = result->column_of;
    uint32_t columns = result->rows.universe;
    for (uint32_t run = 0; run < runs; run++) {
        uint32_t column = run_columns[run] < columns ? run_columns[run] : columns;
        size_t start = starts[run];
        size_t end = starts[run + 1];
        result->column_sizes[column] += (int64_t)(end - start);
        for (size_t unit = start; unit < end; unit += SHORT_RUN)
            for (size_t i = 0; i < SHORT_RUN; i++)
                column_of[unit + i] = column;
    }
}

ordo_status ordo_group_units(const uint64_t *fingerprints, uint32_t units, uint32_t *scratch,
                             ordo_reduction *result)
{
    uint32_t runs = find_runs(fingerprints, units, scratch);
    uint32_t *slots = ordo_allocate_zeroed((size_t)1 << ordo_slot_bits(runs), sizeof *slots);
    uint32_t *run_columns = ordo_allocate(runs, sizeof *run_columns);
    result->column_of = ordo_allocate((size_t)units + SHORT_RUN, sizeof *result->column_of);
    if (slots && run_columns && result->column_of) {
        result->rows.universe = number_runs(fingerprints, scratch, runs, slots, run_columns);
        result->column_sizes =
            ordo_allocate_zeroed((size_t)result->rows.universe + 1, sizeof *result->column_sizes);
    }
    if (result->column_sizes)
        spread_runs(scratch, runs, run_columns, result);
    ordo_free(slots);
    ordo_free(run_columns);
    return result->column_sizes ? ORDO_OK : ORDO_NO_MEMORY;
}
