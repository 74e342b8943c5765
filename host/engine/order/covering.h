/* Keeps the rows' keys in step with the columns that are covered. */
#ifndef ORDO_ENGINE_ORDER_COVERING_H
#define ORDO_ENGINE_ORDER_COVERING_H

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/reduce.h"

typedef struct {
    const ordo_kernel *kernel;
    const ordo_reduction *reduction;
    void (*deduct)(void *keys, const ordo_deduction *deduction);
    const int64_t *weights; /* by column */
    int64_t key_unit;       /* what a weight of 1 adds to a key */
    size_t column_blocks;
    uint32_t *listed; /* the columns to deduct */

    /* A round opens with the largest row left, whose columns are the popular ones and hold most
     * of the entries. Successive openers are much alike, so the keys after the opening pick are
     * kept, and corrected by only the columns in which the next opener differs. */
    ordo_set opener;
    void *opening_keys; /* the caller starts them at the rows' totals */
    uint16_t *opening_covered;
} ordo_covering;

/* `loops` is the kernel's own, for the width of the keys. */
ordo_covering ordo_covering_of(const ordo_kernel *kernel, const ordo_key_loops *loops,
                               const ordo_reduction *reduction);

void ordo_covering_lay_out(ordo_covering *covering, size_t key_bytes, ordo_arena *arena);

/* Adds every column's weight to the keys of its rows. */
void ordo_add_totals(const ordo_covering *covering, void *keys);

/* Makes `opening_keys` those of a round that `row` opens. `uncovered`: the columns it lacks. */
void ordo_open_round(ordo_covering *covering, uint32_t row, const uint16_t *uncovered);

/* Moves a row's columns from `uncovered` to `listed`, and returns how many moved. */
static inline uint32_t ordo_take_columns(const ordo_covering *covering, uint32_t row,
                                         uint16_t *uncovered)
{
    return covering->kernel->take(ordo_sets_at(&covering->reduction->rows, row), uncovered,
                                  covering->listed);
}

/* Deducts the first `count` listed columns or, with a `sign` of -1, gives them back. */
static inline void ordo_deduct_listed(const ordo_covering *covering, void *keys, uint32_t count,
                                      int64_t sign)
{
    ordo_deduction deduction = {&covering->reduction->columns, covering->weights,
                                sign * covering->key_unit, covering->listed, count};
    covering->deduct(keys, &deduction);
}

#endif
