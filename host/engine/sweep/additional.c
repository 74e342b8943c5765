/* All cells advance together, one position at a time. Cells that have picked the same tests and
 * covered the same units share one state, in whatever order they got there: a state splits where
 * its cells choose differently, and equal states merge again. So 10,000 cells need a few hundred
 * states. A state ends at its last fault. */
#include "engine/sweep/additional.h"

#include "engine/base/distinct.h"
#include "engine/order/gain_updates.h"
#include "engine/sweep/bound.h"

/* The grid is swept in parts if a state for every cell could take more than this. */
enum { STATE_BYTES_AT_ONCE = 1 << 29 };

/* Hundreds of states do not fit the cache. So each goes this many positions at a turn, together
 * with those that split from it, which are also the likeliest to merge with it again. */
enum { POSITIONS_PER_TURN = 32 };

typedef struct {
    const ordo_sweep_work *work;
    ordo_gain_updater updater;
    uint32_t tests;
    ordo_state_pool pool;

    int64_t *column_counts, *totals;
    uint16_t *first_priorities; /* by row */
    uint16_t *next_priorities;  /* by rank: that of the next test with the same row */
    uint32_t *successors;       /* by row: the row that some state last picked after it */
    uint32_t *detected;
    ordo_grid_cell *cells;
    ordo_choice *choices;

    ordo_bound bound;
    uint32_t position;
    ordo_state *states; /* the states at `position` */
} grid_search;

bool ordo_sweep_fits_16_bits(const ordo_matrix *coverage)
{
    return coverage->tests < UINT16_MAX && coverage->longest_row < INT16_MAX;
}

static uint16_t priority_of(uint32_t rank)
{
    return (uint16_t)(INT16_MAX - rank);
}

static void lay_out(grid_search *search, ordo_arena *arena)
{
    size_t rows = search->pool.blocks * ORDO_BLOCK;
    ordo_gain_updater_lay_out(&search->updater, rows * sizeof(int64_t), arena);
    ORDO_CARVE(arena, search->column_counts, search->updater.reduction->columns.count);
    ORDO_CARVE(arena, search->totals, rows);
    ORDO_CARVE(arena, search->first_priorities, rows);
    ORDO_CARVE(arena, search->next_priorities, search->tests);
    ORDO_CARVE(arena, search->successors, rows);
    ORDO_CARVE(arena, search->detected, (search->pool.fault_blocks + 1) * ORDO_BLOCK);
    ORDO_CARVE(arena, search->cells, (size_t)search->work->given.side * search->work->given.side);
    ORDO_CARVE(arena, search->choices, rows);
}

static void count_rows(grid_search *search)
{
    const ordo_sweep_work *work = search->work;
    for (uint32_t column = 0; column < search->updater.reduction->columns.count; column++) {
        ordo_unit_counts counts = work->column_counts[column];
        search->column_counts[column] = counts.all << 16 * ORDO_ALL_UNITS |
                                        counts.of_class << 16 * ORDO_CLASS_UNITS |
                                        counts.of_method << 16 * ORDO_METHOD_UNITS;
    }
    search->updater.weights = search->column_counts;
    ordo_add_totals(&search->updater, search->totals);
    memcpy(search->updater.first_pick_keys, search->totals,
           search->pool.blocks * ORDO_BLOCK * sizeof *search->totals);

    for (size_t row = 0; row < search->pool.blocks * ORDO_BLOCK; row++)
        search->first_priorities[row] = ORDO_USED_UP;
    for (uint32_t rank = search->tests; rank-- > 0;) {
        uint32_t row = work->row_of[work->tie_order[rank]];
        search->next_priorities[rank] = search->first_priorities[row];
        search->first_priorities[row] = priority_of(rank);
    }
}

/* Runs a test at `position`, and returns what the faults that it first detects add to a sum. */
static uint64_t detect(const grid_search *search, ordo_state *at, uint32_t test, uint32_t position)
{
    const ordo_prepared *faults = search->work->faults;
    ordo_set found = ordo_sets_at(&faults->reduction.rows, faults->row_of[test]);
    if (found.begin == found.end)
        return 0;
    uint32_t count = search->updater.kernel->take(found, at->undetected, search->detected);
    uint64_t repeats = 0;
    for (uint32_t i = 0; i < count; i++)
        repeats += (uint64_t)faults->reduction.column_sizes[search->detected[i]];
    at->faults_left -= (uint32_t)repeats;
    return repeats * position;
}

static void add_to_sums(const grid_search *search, const ordo_region *region, uint64_t amount)
{
    for (uint32_t cell = region->first; amount && cell != ORDO_NO_CELL;
         cell = search->cells[cell].next)
        search->work->position_sums[cell] += amount;
}

/* Scores the remaining tests, once none of them gains anything. */
static void run_the_rest(const grid_search *search, ordo_state *at)
{
    uint64_t sum = 0;
    for (uint32_t i = 0, position = search->position; at->faults_left; i++) {
        uint32_t test = search->work->given.reset ? i : search->work->tie_order[i];
        if (!(at->picked[test / ORDO_BLOCK] >> test % ORDO_BLOCK & 1))
            sum += detect(search, at, test, position++);
    }
    add_to_sums(search, &at->region, sum);
}

/* Makes `to`, which may be `from` itself, the state that follows a choice. Updating the rows'
 * counts is the costly part, and waits until the state is known to be new. */
static void apply_choice(grid_search *search, const ordo_state *from, const ordo_choice *choice,
                         ordo_state *to)
{
    uint32_t rank = (uint32_t)(INT16_MAX - ordo_packed_field(choice->counts, ORDO_PRIORITY));
    uint32_t test = search->work->tie_order[rank];
    uint32_t row = search->work->row_of[test];
    search->successors[from->last_row] = row;
    to->last_row = row;
    if (to != from)
        ordo_state_copy_bitsets(&search->pool, from, to);
    to->hash = from->hash + ordo_scatter((test + 1) * 0x9e3779b97f4a7c15U);
    to->faults_left = from->faults_left;
    to->region = choice->region;
    to->picked[test / ORDO_BLOCK] |= (uint16_t)(1U << test % ORDO_BLOCK);
    add_to_sums(search, &to->region, detect(search, to, test, search->position));
    uint32_t covered = ordo_take_columns(&search->updater, row, to->uncovered);
    if (!to->faults_left || ordo_state_merges(&search->pool, search->cells, to)) {
        ordo_state_push(&search->pool.spare, to);
        return;
    }

    if (from->starts_round) {
        ordo_set_first_pick(&search->updater, row, to->uncovered);
        ordo_state_reset_counts(from, search->updater.first_pick_keys, to);
    } else {
        if (to != from)
            ordo_state_copy_counts(&search->pool, from, to);
        ordo_subtract_listed(&search->updater, to->rows.packed, covered, 1);
    }
    to->rows.packed[row] = search->next_priorities[rank];
    to->starts_round = false;
    ordo_state_push(&search->states, to);
}

static void start_round(const grid_search *search, ordo_state *at)
{
    ordo_state_reset_counts(at, search->totals, at);
    ordo_fill_blocks(at->uncovered, search->updater.column_blocks);
    at->starts_round = true;
}

/* States mostly pick the same rows in the same order, so what another picked is a good guess. */
static uint32_t choose(const grid_search *search, const ordo_state *at)
{
    return ordo_choose(search->updater.kernel, &at->rows, search->successors[at->last_row],
                       search->cells, &at->region, search->choices);
}

static ordo_status advance(grid_search *search, ordo_state *from)
{
    uint32_t count = choose(search, from);
    if (!count && search->work->given.reset) {
        start_round(search, from);
        count = choose(search, from);
    }
    if (!count) {
        run_the_rest(search, from);
        ordo_state_push(&search->pool.spare, from);
        return ORDO_OK;
    }
    while (--count) {
        ordo_state *branch = ordo_state_new(&search->pool);
        if (!branch) {
            ordo_state_push(&search->pool.spare, from);
            return ORDO_NO_MEMORY;
        }
        apply_choice(search, from, &search->choices[count], branch);
    }
    apply_choice(search, from, &search->choices[0], from);
    return ORDO_OK;
}

/* Moves `waiting` on by one position, to the front of `search->states`. */
static ordo_status advance_together(grid_search *search, ordo_state *waiting)
{
    search->position++;
    ordo_status status = ORDO_OK;
    while (waiting && status == ORDO_OK) {
        ordo_state *from = waiting;
        waiting = from->next;
        search->bound.steps++;
        status = advance(search, from);
    }
    ordo_states_free(waiting);
    return status;
}

static ordo_status take_turn(grid_search *search, ordo_state *family)
{
    ordo_state *arrived = search->states;
    ordo_status status = ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
    for (int i = 1; i < POSITIONS_PER_TURN && family && status == ORDO_OK; i++) {
        search->states = NULL;
        status = advance_together(search, family);
        family = search->states;
        ordo_states_unlist(&search->pool, family);
    }
    search->states = arrived;
    if (status == ORDO_OK)
        return advance_together(search, family);
    ordo_states_free(family);
    return status;
}

static ordo_status take_turns(grid_search *search, uint32_t position)
{
    ordo_state *waiting = search->states;
    ordo_states_unlist(&search->pool, waiting);
    search->states = NULL;
    ordo_status status = ordo_prune(&search->bound, position, &waiting, &search->pool.spare);
    while (waiting && status == ORDO_OK) {
        ordo_state *from = waiting;
        waiting = from->next;
        from->next = NULL;
        search->position = position;
        status = take_turn(search, from);
    }
    ordo_states_free(waiting);
    return status;
}

static void restore_faults(const grid_search *search, ordo_state *at)
{
    const ordo_sweep_work *work = search->work;
    at->faults_left = (uint32_t)ordo_covered_units(work->given.faults, work->faults);
    ordo_fill_blocks(at->undetected, search->pool.fault_blocks);
}

/* With resets, tests that cover nothing come last in every cell. Faults that only they detect are
 * scored at once, so that no state has to run on for them. */
static void score_empty_tests(const grid_search *search, ordo_state *first)
{
    uint32_t position = 0;
    for (uint32_t test = 0; test < search->tests; test++)
        if (search->work->given.coverage->counts[test])
            detect(search, first, test, ++position);
    uint32_t only_theirs = first->faults_left;
    uint64_t sum = 0;
    for (uint32_t test = 0; test < search->tests; test++)
        if (!search->work->given.coverage->counts[test])
            sum += detect(search, first, test, ++position);
    add_to_sums(search, &first->region, sum);
    restore_faults(search, first);
    first->faults_left -= only_theirs;
}

static ordo_status sweep_region(grid_search *search, ordo_region region)
{
    ordo_state *first = ordo_state_new(&search->pool);
    if (!first)
        return ORDO_NO_MEMORY;
    first->region = region;
    first->last_row = 0;
    memset(first->picked, 0, search->pool.test_blocks * sizeof *first->picked);
    restore_faults(search, first);
    if (search->work->given.reset)
        score_empty_tests(search, first);
    for (size_t row = 0; row < search->pool.blocks * ORDO_BLOCK; row++) {
        first->rows.packed[row] = search->first_priorities[row];
        first->rows.bounds[row / ORDO_BLOCK] = ORDO_NO_BOUND;
    }
    start_round(search, first);
    first->next_alike = NULL;
    ordo_state_push(&search->states, first);

    ordo_status status = ORDO_OK;
    for (uint32_t position = 0; search->states && status == ORDO_OK; position += POSITIONS_PER_TURN)
        status = take_turns(search, position);
    return status;
}

ordo_status ordo_sweep_additional(const ordo_sweep_work *work)
{
    const ordo_kernel *kernel = ordo_kernel_in_use();
    grid_search search = {
        .work = work,
        .updater = ordo_gain_updater_for(kernel, &kernel->wide, work->coverage),
        .tests = work->given.coverage->tests,
        .pool = {.blocks = ordo_blocks(work->coverage->rows.count),
                 .test_blocks = ordo_blocks(work->given.coverage->tests),
                 .column_blocks = ordo_blocks(work->coverage->columns.count),
                 .fault_blocks = ordo_blocks(work->faults->reduction.columns.count)}};
    ordo_arena arena = {0};
    lay_out(&search, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&search, &arena);
    count_rows(&search);
    search.bound = (ordo_bound){.work = work, .cells = search.cells};

    uint32_t cells = work->class_weights * work->method_weights;
    uint32_t part = (uint32_t)(STATE_BYTES_AT_ONCE / ordo_state_bytes(&search.pool)) + 1;
    ordo_status status = ORDO_OK;
    for (uint32_t first = 0; first < cells && status == ORDO_OK; first += part) {
        uint32_t end = first + part < cells ? first + part : cells;
        status =
            sweep_region(&search, ordo_grid_region(search.cells, work->method_weights, first, end));
    }
    ordo_states_free(search.states);
    ordo_states_free(search.pool.spare);
    ordo_free(arena.block);
    return status;
}
