#include "engine/vector/picks.h"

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
