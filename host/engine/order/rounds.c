/* Covering a column deducts its weight from the gain of every row in it, a block of rows at a
 * time. Once most rows are used up, the rest are reduced again to a smaller field, which keeps a
 * suite with hundreds of resets cheap. */
#include "engine/order/rounds.h"

#include "engine/order/covering.h"
#include "engine/order/standings.h"

/* Reducing costs about this many times as much, for each chunk, as deducting does. */
enum { REDUCTION_COST = 100, REDUCTION_OVERHEAD = 2000, PICKS_BETWEEN_POLLS = 256 };

typedef struct {
    ordo_field field;
    ordo_picking *picking;
    ordo_covering covering;
    ordo_key_format format;

    uint32_t *ranks; /* by row; ORDO_NO_RANK once it has no test to offer */
    ordo_standings totals;
    ordo_standings gains;
    uint16_t *uncovered;

    uint32_t live_rows;
    size_t live_chunks;
    size_t effort; /* vector steps spent on this field, roughly */
} contest;

static void lay_out(contest *game, ordo_arena *arena)
{
    ORDO_CARVE(arena, game->ranks, game->format.blocks * ORDO_BLOCK);
    ordo_standings_lay_out(&game->totals, &game->format, arena);
    ordo_standings_lay_out(&game->gains, &game->format, arena);
    ordo_covering_lay_out(&game->covering, ordo_key_bytes(&game->format), arena);
    ORDO_CARVE(arena, game->uncovered, game->covering.column_blocks);
}

static ordo_set columns_of(const contest *game, uint32_t row)
{
    return ordo_sets_at(&game->field.reduction->rows, row);
}

static void enter_rows(contest *game)
{
    for (uint32_t row = 0; row < game->field.reduction->rows.count; row++) {
        int64_t total = game->field.totals[row];
        game->ranks[row] = total ? game->field.first_ranks[row] : ORDO_NO_RANK;
        ordo_add_to_key(game->totals.keys, &game->format, row,
                        ordo_key(&game->format, total, game->ranks[row]));
        game->live_rows += total != 0;
        game->live_chunks += total ? ordo_set_chunks(columns_of(game, row)) : 0;
    }
    ordo_standings_rebuild(&game->totals, &game->format);
    memcpy(game->covering.opening_keys, game->totals.keys, ordo_key_bytes(&game->format));
}

static bool start_contest(contest *game, ordo_arena *arena)
{
    const ordo_reduction *reduction = game->field.reduction;
    int64_t largest = 0;
    for (uint32_t row = 0; row < reduction->rows.count; row++)
        largest |= game->field.totals[row];
    const ordo_kernel *kernel = ordo_kernel_in_use();
    game->format =
        ordo_choose_key_format(kernel, reduction->rows.count, game->picking->tests, largest);
    game->covering = ordo_covering_of(kernel, game->format.loops, reduction);
    game->covering.weights = game->field.weights;
    game->covering.key_unit = ordo_key_unit(&game->format);

    lay_out(game, arena);
    if (!ordo_arena_allocate(arena))
        return false;
    lay_out(game, arena);
    game->format.ranks = game->ranks;
    game->format.row_at = game->picking->row_at;
    enter_rows(game);
    return true;
}

/* Puts a test in the order. Its row stands for the next test like it from now on, or leaves. */
static void pick(contest *game, uint32_t rank, uint32_t row)
{
    ordo_picking *picking = game->picking;
    picking->picked[picking->picked_count++] = rank;
    uint32_t next = picking->next_rank[rank];
    game->ranks[row] = next;

    int64_t leaves = next == ORDO_NO_RANK;
    int64_t change = ordo_key(&game->format, game->field.totals[row] & (leaves - 1), next) -
                     ordo_key_of(game->totals.keys, &game->format, row);
    ordo_add_to_key(game->totals.keys, &game->format, row, change);
    ordo_add_to_key(game->covering.opening_keys, &game->format, row, change);
    game->live_rows -= (uint32_t)leaves;
    game->live_chunks -= ordo_set_chunks(columns_of(game, row)) & (size_t)-leaves;
}

static void open_round(contest *game, uint32_t opener)
{
    ordo_fill_blocks(game->uncovered, game->covering.column_blocks);
    ordo_take_columns(&game->covering, opener, game->uncovered);
    ordo_open_round(&game->covering, opener, game->uncovered);
    memcpy(game->gains.keys, game->covering.opening_keys, ordo_key_bytes(&game->format));
    ordo_standings_rebuild(&game->gains, &game->format);
}

static ordo_status play_round(contest *game)
{
    const uint32_t *row_at = game->picking->row_at;
    uint32_t rank = ordo_standings_leader(&game->totals, &game->format);
    pick(game, rank, row_at[rank]);
    open_round(game, row_at[rank]);

    size_t picks = 0;
    size_t covered = 0;
    while ((rank = ordo_standings_leader(&game->gains, &game->format)) != ORDO_NO_RANK) {
        uint32_t row = row_at[rank];
        uint32_t count = ordo_take_columns(&game->covering, row, game->uncovered);
        ordo_deduct_listed(&game->covering, game->gains.keys, count, 1);
        pick(game, rank, row);
        covered += count;
        if (++picks % PICKS_BETWEEN_POLLS == 0 && ordo_interrupted())
            return ORDO_INTERRUPTED;
    }

    const ordo_sets *columns = &game->field.reduction->columns;
    size_t scans = 4 + (game->format.leaves == 1 ? picks : 4);
    game->effort += covered * columns->starts[columns->count] / columns->count +
                    scans * game->format.blocks + game->covering.column_blocks / 4;
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}

/* Never spends more on reducing than the rounds have cost, so a wrong guess at most doubles it. */
static bool worth_reducing(const contest *game)
{
    return game->live_rows <= game->field.reduction->rows.count / 2 && game->format.blocks > 1 &&
           game->effort > game->live_chunks * REDUCTION_COST + REDUCTION_OVERHEAD;
}

/* A field that owns its arrays. */
typedef struct {
    ordo_reduction reduction;
    ordo_arena arena;
    uint32_t *former_rows;
    uint32_t *first_ranks;
    int64_t *totals;
    int64_t *weights;
} smaller_field;

static void lay_out_smaller(smaller_field *smaller, const contest *game)
{
    ORDO_CARVE(&smaller->arena, smaller->former_rows, game->live_rows);
    ORDO_CARVE(&smaller->arena, smaller->first_ranks, game->live_rows);
    ORDO_CARVE(&smaller->arena, smaller->totals, game->live_rows);
    ORDO_CARVE(&smaller->arena, smaller->weights, game->covering.column_blocks * ORDO_BLOCK + 1);
}

static void free_smaller(smaller_field *smaller)
{
    ordo_reduction_free(&smaller->reduction);
    ordo_free(smaller->arena.block);
}

static ordo_status reduce_live_rows(const contest *game, smaller_field *smaller)
{
    lay_out_smaller(smaller, game);
    if (!ordo_arena_allocate(&smaller->arena))
        return ORDO_NO_MEMORY;
    lay_out_smaller(smaller, game);

    const ordo_reduction *former = game->field.reduction;
    uint32_t count = 0;
    for (uint32_t row = 0; row < former->rows.count; row++) {
        if (game->ranks[row] == ORDO_NO_RANK)
            continue;
        for (uint32_t rank = game->ranks[row]; rank != ORDO_NO_RANK;
             rank = game->picking->next_rank[rank])
            game->picking->row_at[rank] = count;
        smaller->former_rows[count] = row;
        smaller->first_ranks[count] = game->ranks[row];
        smaller->totals[count++] = game->field.totals[row];
    }
    ordo_status status = ordo_reduce(ordo_rows_of_sets(&former->rows, smaller->former_rows, count),
                                     &smaller->reduction);
    if (status == ORDO_OK)
        ordo_reduce_weights(&smaller->reduction, game->field.weights, former->columns.count,
                            smaller->weights);
    return status;
}

/* Plays until the rounds are over, or until `smaller` has been filled for the rest of them. */
static ordo_status play_field(const ordo_field *field, bool reset, ordo_picking *picking,
                              smaller_field *smaller)
{
    contest game = {.field = *field, .picking = picking};
    ordo_arena arena = {0};
    ordo_status status = start_contest(&game, &arena) ? ORDO_OK : ORDO_NO_MEMORY;
    while (status == ORDO_OK && game.live_rows) {
        if (worth_reducing(&game)) {
            status = reduce_live_rows(&game, smaller);
            break;
        }
        status = play_round(&game);
        if (!reset)
            break;
    }
    ordo_free(arena.block);
    return status;
}

ordo_status ordo_play_rounds(const ordo_field *field, bool reset, ordo_picking *picking)
{
    smaller_field next = {0};
    ordo_status status = play_field(field, reset, picking, &next);
    while (status == ORDO_OK && next.arena.block) {
        smaller_field current = next;
        next = (smaller_field){0};
        ordo_field rest = {&current.reduction, current.weights, current.totals,
                           current.first_ranks};
        status = play_field(&rest, reset, picking, &next);
        free_smaller(&current);
    }
    free_smaller(&next);
    return status;
}
