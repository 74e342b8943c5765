#include "engine/vector/picks.h"

#include <math.h>

#include "engine/kernel/kernel.h"

/* Finding and writing a changed row costs about as much as writing this many tests in turn. */
enum { COST_OF_CHANGE = 6 };

static uint32_t row_count(const ordo_picks *picks)
{
    return picks->prepared->reduction.rows.count;
}

void ordo_picks_lay_out(ordo_picks *picks, ordo_arena *arena)
{
    ORDO_CARVE(arena, picks->lined_up, picks->tests);
    ORDO_CARVE(arena, picks->row_at, picks->tests);
    ORDO_CARVE(arena, picks->place_of, picks->tests);
    ORDO_CARVE(arena, picks->first_of, ordo_blocks(row_count(picks)) * ORDO_BLOCK);
    ORDO_CARVE(arena, picks->next_of, picks->tests);
    ORDO_CARVE(arena, picks->former_of, picks->tests);
    ORDO_CARVE(arena, picks->changes, picks->tests / COST_OF_CHANGE + 1);
}

void ordo_picks_start(ordo_picks *picks)
{
    memset(picks->first_of, 0xff,
           ordo_blocks(row_count(picks)) * ORDO_BLOCK * sizeof *picks->first_of);
    for (uint32_t test = picks->tests; test-- > 0;) {
        uint32_t row = picks->prepared->row_of[test];
        picks->lined_up[test] = picks->place_of[test] = test;
        picks->row_at[test] = row;
        picks->next_of[test] = picks->first_of[row];
        if (picks->first_of[row] != ORDO_NOWHERE)
            picks->former_of[picks->first_of[row]] = test;
        picks->first_of[row] = test;
    }
}

void ordo_picks_take(ordo_picks *picks, uint32_t test)
{
    uint32_t place = picks->place_of[test];
    uint32_t row = picks->row_at[place];
    uint32_t displaced = picks->lined_up[picks->taken];
    picks->lined_up[place] = displaced;
    picks->row_at[place] = picks->row_at[picks->taken];
    picks->place_of[displaced] = place;
    picks->lined_up[picks->taken] = test;
    picks->row_at[picks->taken] = row;
    picks->place_of[test] = picks->taken++;

    uint32_t next = picks->next_of[test];
    if (picks->first_of[row] == test)
        picks->first_of[row] = next;
    else
        picks->next_of[picks->former_of[test]] = next;
    if (next != ORDO_NOWHERE)
        picks->former_of[next] = picks->former_of[test];
}

void ordo_picks_order(const ordo_picks *picks, const uint32_t *tie_order, uint32_t *order)
{
    memcpy(order, picks->lined_up, picks->taken * sizeof *order);
    for (uint32_t rank = 0, count = picks->taken; count < picks->tests; rank++) {
        order[count] = tie_order ? tie_order[rank] : rank;
        count += !ordo_is_taken(picks, order[count]);
    }
}

void ordo_view_lay_out(ordo_view *view, const ordo_picks *picks, ordo_arena *arena)
{
    view->shown = ordo_carve(arena, ordo_blocks(row_count(picks)) * ORDO_BLOCK, sizeof(double));
}

static inline double value_of(ordo_row_values rows, ordo_row_format format, uint32_t row)
{
    if (format == ORDO_DOUBLES)
        return ((const double *)rows.values)[row];
    if (format == ORDO_WIDE_KEYS)
        return ordo_times_power((double)((const int64_t *)rows.values)[row], rows.step);
    return ordo_times_power(((const int32_t *)rows.values)[row], rows.step);
}

/* The format is a parameter of its own so that each of its values compiles to separate loops. */
static inline __attribute__((always_inline)) void
update(ordo_view *view, const ordo_picks *picks, ordo_row_values rows, ordo_row_format format)
{
    double *by_test = view->by_test.values;
    size_t size = format == ORDO_NARROW_KEYS ? sizeof(int32_t) : sizeof(int64_t);
    size_t bytes = ordo_blocks(row_count(picks)) * ORDO_BLOCK * size;
    size_t too_many = (picks->tests - picks->taken) / COST_OF_CHANGE + 1;
    size_t changed = too_many;
    if (view->is_filled)
        changed = ordo_kernel_in_use()->numbers->list_changes(rows.values, view->shown, bytes, size,
                                                              picks->changes, too_many);
    if (changed == too_many) {
        for (uint32_t place = picks->taken; place < picks->tests; place++)
            by_test[picks->lined_up[place]] = value_of(rows, format, picks->row_at[place]);
        memcpy(view->shown, rows.values, bytes);
        view->is_filled = true;
        return;
    }
    for (size_t i = 0; i < changed; i++) {
        uint32_t row = picks->changes[i];
        double value = value_of(rows, format, row);
        for (uint32_t test = picks->first_of[row]; test != ORDO_NOWHERE;
             test = picks->next_of[test])
            by_test[test] = value;
    }
}

void ordo_view_update(ordo_view *view, const ordo_picks *picks, ordo_row_values rows)
{
    for (; view->hidden < picks->taken; view->hidden++)
        view->by_test.values[picks->lined_up[view->hidden]] = NAN;
    if (rows.format == ORDO_NARROW_KEYS)
        update(view, picks, rows, ORDO_NARROW_KEYS);
    else if (rows.format == ORDO_WIDE_KEYS)
        update(view, picks, rows, ORDO_WIDE_KEYS);
    else
        update(view, picks, rows, ORDO_DOUBLES);
}
