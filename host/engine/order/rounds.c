/* Covering a column subtracts its weight from the gain of every row in it, a block of rows at a
 * time. Once most rows are used up, the rest are reduced again to a smaller problem, which keeps a
 * suite with hundreds of resets cheap. */
#include "engine/order/rounds.h"

#include "engine/order/gain_queue.h"
#include "engine/order/gain_updates.h"

/* Reducing costs about this many times as much, for each chunk, as subtracting does. */
enum { REDUCTION_COST = 60, REDUCTION_OVERHEAD = 2000, PICKS_BETWEEN_POLLS = 256 };

typedef struct {
    ordo_cover_problem problem;
    ordo_selection *selection;
    ordo_gain_updater updater;
    ordo_key_format format;

    uint32_t *ranks; /* by row; ORDO_NO_RANK once it has no test to offer */
    ordo_gain_queue totals;
    ordo_gain_queue gains;
    uint16_t *uncovered;

    uint32_t live_rows;
    size_t live_chunks;
    size_t steps; /* vector steps spent on this problem, roughly */
} greedy_state;

static void lay_out(greedy_state *state, ordo_arena *arena)
{
    ORDO_CARVE(arena, state->ranks, state->format.blocks * ORDO_BLOCK);
    ordo_gain_queue_lay_out(&state->totals, &state->format, arena);
    ordo_gain_queue_lay_out(&state->gains, &state->format, arena);
    ordo_gain_updater_lay_out(&state->updater, ordo_key_bytes(&state->format), arena);
    ORDO_CARVE(arena, state->uncovered, state->updater.column_blocks);
}

static ordo_set columns_of(const greedy_state *state, uint32_t row)
{
    return ordo_sets_at(&state->problem.reduction->rows, row);
}

static void fill_queue(greedy_state *state)
{
    for (uint32_t row = 0; row < state->problem.reduction->rows.count; row++) {
        int64_t total =
            state->problem.first_ranks[row] == ORDO_NO_RANK ? 0 : state->problem.totals[row];
        state->ranks[row] = total ? state->problem.first_ranks[row] : ORDO_NO_RANK;
        ordo_add_to_key(state->totals.keys, &state->format, row,
                        ordo_key(&state->format, total, state->ranks[row]));
        state->live_rows += total != 0;
        state->live_chunks += total ? ordo_set_chunks(columns_of(state, row)) : 0;
    }
    ordo_gain_queue_rebuild(&state->totals, &state->format);
    memcpy(state->updater.first_pick_keys, state->totals.keys, ordo_key_bytes(&state->format));
}

static bool start_greedy(greedy_state *state, ordo_arena *arena)
{
    const ordo_reduction *reduction = state->problem.reduction;
    int64_t largest = 0;
    for (uint32_t row = 0; row < reduction->rows.count; row++)
        largest |= state->problem.totals[row];
    const ordo_kernel *kernel = ordo_kernel_in_use();
    state->format =
        ordo_choose_key_format(kernel, reduction->rows.count, state->selection->tests, largest);
    state->updater = ordo_gain_updater_for(kernel, state->format.loops, reduction);
    state->updater.weights = state->problem.weights;
    state->updater.key_unit = ordo_key_unit(&state->format);

    lay_out(state, arena);
    if (!ordo_arena_allocate(arena))
        return false;
    lay_out(state, arena);
    state->format.ranks = state->ranks;
    state->format.row_at = state->selection->row_at;
    fill_queue(state);
    return true;
}

/* Appends a test to the order. Its row then stands for the next test with the same coverage or,
 * if there is none, drops out with a key of no gain. */
static void pick(greedy_state *state, uint32_t rank, uint32_t row)
{
    ordo_selection *selection = state->selection;
    selection->picked[selection->picked_count++] = rank;
    uint32_t next = selection->next_rank[rank];
    state->ranks[row] = next;

    int64_t leaves = next == ORDO_NO_RANK;
    int64_t change = ordo_key(&state->format, state->problem.totals[row] & (leaves - 1), next) -
                     ordo_key_of(state->totals.keys, &state->format, row);
    ordo_add_to_key(state->totals.keys, &state->format, row, change);
    ordo_add_to_key(state->updater.first_pick_keys, &state->format, row, change);
    state->live_rows -= (uint32_t)leaves;
    state->live_chunks -= ordo_set_chunks(columns_of(state, row)) & (size_t)-leaves;
}

static void start_round(greedy_state *state, uint32_t first_pick)
{
    ordo_move_first_pick(&state->updater, first_pick, state->uncovered);
    memcpy(state->gains.keys, state->updater.first_pick_keys, ordo_key_bytes(&state->format));
    ordo_gain_queue_rebuild(&state->gains, &state->format);
}

static ordo_status run_round(greedy_state *state)
{
    const uint32_t *row_at = state->selection->row_at;
    uint32_t rank = ordo_gain_queue_best(&state->totals, &state->format);
    pick(state, rank, row_at[rank]);
    start_round(state, row_at[rank]);

    size_t picks = 0;
    size_t covered = 0;
    while ((rank = ordo_gain_queue_best(&state->gains, &state->format)) != ORDO_NO_RANK) {
        uint32_t row = row_at[rank];
        covered += ordo_cover_row(&state->updater, state->gains.keys, row, state->uncovered);
        pick(state, rank, row);
        if (++picks % PICKS_BETWEEN_POLLS == 0 && ordo_interrupted())
            return ORDO_INTERRUPTED;
    }

    const ordo_sets *columns = &state->problem.reduction->columns;
    size_t scans = 4 + (state->format.leaves == 1 ? picks : 4);
    state->steps += covered * columns->starts[columns->count] / columns->count +
                    scans * state->format.blocks + state->updater.column_blocks / 4;
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}

/* Reduces only once the rounds have cost as much as reducing will, so that a reduction which does
 * not pay at most doubles the time. */
static bool worth_reducing(const greedy_state *state)
{
    return state->live_rows <= state->problem.reduction->rows.count / 2 &&
           state->format.blocks > 1 &&
           state->steps > state->live_chunks * REDUCTION_COST + REDUCTION_OVERHEAD;
}

/* A problem that owns its arrays. */
typedef struct {
    ordo_reduction reduction;
    ordo_arena arena;
    uint32_t *former_rows;
    uint32_t *first_ranks;
    int64_t *totals;
    int64_t *weights;
} smaller_problem;

static void lay_out_smaller(smaller_problem *smaller, const greedy_state *state)
{
    ORDO_CARVE(&smaller->arena, smaller->former_rows, state->live_rows);
    ORDO_CARVE(&smaller->arena, smaller->first_ranks, state->live_rows);
    ORDO_CARVE(&smaller->arena, smaller->totals, state->live_rows);
    ORDO_CARVE(&smaller->arena, smaller->weights, state->updater.column_blocks * ORDO_BLOCK + 1);
}

static void free_smaller(smaller_problem *smaller)
{
    ordo_reduction_free(&smaller->reduction);
    ordo_free(smaller->arena.block);
}

static ordo_status reduce_live_rows(const greedy_state *state, smaller_problem *smaller)
{
    lay_out_smaller(smaller, state);
    if (!ordo_arena_allocate(&smaller->arena))
        return ORDO_NO_MEMORY;
    lay_out_smaller(smaller, state);

    const ordo_reduction *former = state->problem.reduction;
    uint32_t count = 0;
    for (uint32_t row = 0; row < former->rows.count; row++) {
        if (state->ranks[row] == ORDO_NO_RANK)
            continue;
        for (uint32_t rank = state->ranks[row]; rank != ORDO_NO_RANK;
             rank = state->selection->next_rank[rank])
            state->selection->row_at[rank] = count;
        smaller->former_rows[count] = row;
        smaller->first_ranks[count] = state->ranks[row];
        smaller->totals[count++] = state->problem.totals[row];
    }
    ordo_status status = ordo_reduce(ordo_rows_of_sets(&former->rows, smaller->former_rows, count),
                                     &smaller->reduction);
    if (status == ORDO_OK)
        status = ordo_reduction_list_columns(&smaller->reduction);
    if (status == ORDO_OK)
        ordo_reduce_weights(&smaller->reduction, state->problem.weights, former->columns.count,
                            smaller->weights);
    return status;
}

/* Runs rounds until none is left, or until the remaining rows have been moved to `smaller`. */
static ordo_status run_problem(const ordo_cover_problem *problem, bool reset,
                               ordo_selection *selection, smaller_problem *smaller)
{
    greedy_state state = {.problem = *problem, .selection = selection};
    ordo_arena arena = {0};
    ordo_status status = start_greedy(&state, &arena) ? ORDO_OK : ORDO_NO_MEMORY;
    while (status == ORDO_OK && state.live_rows) {
        if (worth_reducing(&state)) {
            status = reduce_live_rows(&state, smaller);
            break;
        }
        status = run_round(&state);
        if (!reset)
            break;
    }
    ordo_free(arena.block);
    return status;
}

ordo_status ordo_run_rounds(const ordo_cover_problem *problem, bool reset,
                            ordo_selection *selection)
{
    smaller_problem next = {0};
    ordo_status status = run_problem(problem, reset, selection, &next);
    while (status == ORDO_OK && next.arena.block) {
        smaller_problem current = next;
        next = (smaller_problem){0};
        ordo_cover_problem rest = {&current.reduction, current.weights, current.totals,
                                   current.first_ranks};
        status = run_problem(&rest, reset, selection, &next);
        free_smaller(&current);
    }
    free_smaller(&next);
    return status;
}
