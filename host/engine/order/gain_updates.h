/* Lowers the rows' gains as columns become covered. */
#ifndef ORDO_ENGINE_ORDER_GAIN_UPDATES_H
#define ORDO_ENGINE_ORDER_GAIN_UPDATES_H

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/reduce.h"

typedef struct {
    const ordo_kernel *kernel;
    const ordo_reduction *reduction;
    const ordo_key_loops *loops;
    bool sparse; /* columns seldom have two rows in a block, so vectors would waste time */
    const int64_t *weights; /* by column */
    int64_t key_unit;       /* what a weight of 1 adds to a key */
    size_t column_blocks;
    uint32_t *listed; /* the columns to subtract */

    /* A round's first pick is the largest row left, whose columns hold most of the entries.
     * Successive first picks are much alike, so the keys after that pick are kept, and corrected
     * by only the columns in which the next one differs. */
    ordo_set first_pick;
    void *first_pick_keys; /* the caller starts them at the rows' totals */
    uint16_t *first_pick_covered;
} ordo_gain_updater;

/* `loops` is the kernel's own, for the width of the keys. */
ordo_gain_updater ordo_gain_updater_for(const ordo_kernel *kernel, const ordo_key_loops *loops,
                                        const ordo_reduction *reduction);

void ordo_gain_updater_lay_out(ordo_gain_updater *updater, size_t key_bytes, ordo_arena *arena);

/* Adds every column's weight to the keys of its rows. */
void ordo_add_totals(const ordo_gain_updater *updater, void *keys);

/* Updates `first_pick_keys` for a round that starts with `row`. `uncovered`: what it lacks. */
void ordo_set_first_pick(ordo_gain_updater *updater, uint32_t row, const uint16_t *uncovered);

/* The same, and it writes `uncovered` itself. */
void ordo_move_first_pick(ordo_gain_updater *updater, uint32_t row, uint16_t *uncovered);

/* Moves a row's columns from `uncovered` to `listed`, and returns how many moved. */
static inline uint32_t ordo_take_columns(const ordo_gain_updater *updater, uint32_t row,
                                         uint16_t *uncovered)
{
    return updater->kernel->take(ordo_sets_at(&updater->reduction->rows, row), uncovered,
                                 updater->listed);
}

/* Subtracts the first `count` listed columns or, with a `sign` of -1, gives them back. */
static inline void ordo_subtract_listed(const ordo_gain_updater *updater, void *keys,
                                        uint32_t count, int64_t sign)
{
    ordo_subtraction subtraction = {&updater->reduction->columns, updater->weights,
                                    sign * updater->key_unit, updater->listed, count};
    (updater->sparse ? updater->loops->subtract_sparse : updater->loops->subtract)(keys,
                                                                                   &subtraction);
}

/* Takes a row's columns and subtracts them. Returns how many there were. */
static inline uint32_t ordo_cover_row(const ordo_gain_updater *updater, void *keys, uint32_t row,
                                      uint16_t *uncovered)
{
    const ordo_reduction *reduction = updater->reduction;
    ordo_covering covering = {&reduction->columns, updater->weights, updater->key_unit, uncovered};
    if (!updater->sparse)
        return updater->loops->cover(keys, ordo_sets_at(&reduction->rows, row), &covering);
    uint32_t count = ordo_take_columns(updater, row, uncovered);
    ordo_subtract_listed(updater, keys, count, 1);
    return count;
}

#endif
