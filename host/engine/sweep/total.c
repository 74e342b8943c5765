/* Nothing is sorted: a trigger's position is one more than the number of tests ahead of it. Most
 * tests are ahead in every cell or in none. Each of the rest changes sides at most once along a
 * line of the grid, at a method weight that a division finds. */
#include "engine/sweep/total.h"

#include "engine/base/arena.h"
#include "engine/kernel/kernel.h"

/* Positions are kept for this many pairs of a trigger and a cell at a time. */
enum { POSITIONS_AT_ONCE = 1 << 22 };

typedef struct {
    const ordo_sweep_work *work;
    uint32_t tests, side;
    ordo_unit_counts *counts; /* by test */
    uint32_t *ranks;          /* by test */

    /* Only triggers that come first for their fault in some cell matter. */
    ordo_sets fault_triggers; /* for each column of the faults, its tests of that kind */
    uint32_t *trigger_slots;  /* by test, from 1; 0 for other tests */
    uint32_t triggers;

    uint32_t *ids;
    int32_t *first_positions; /* by method weight */
    ordo_unit_counts *row_counts;
} total_sweep;

static size_t id_room(const total_sweep *sweep)
{
    return (size_t)sweep->tests + sweep->work->coverage->columns.count +
           sweep->work->faults->reduction.columns.count + ORDO_BLOCK;
}

static void lay_out(total_sweep *sweep, ordo_arena *arena)
{
    ORDO_CARVE(arena, sweep->counts, sweep->tests);
    ORDO_CARVE(arena, sweep->ranks, sweep->tests);
    ORDO_CARVE(arena, sweep->trigger_slots, sweep->tests);
    ORDO_CARVE(arena, sweep->ids, id_room(sweep));
    ORDO_CARVE(arena, sweep->first_positions, sweep->side);
    ORDO_CARVE(arena, sweep->row_counts, sweep->work->coverage->rows.count);
}

static uint32_t list_members(const total_sweep *sweep, const ordo_sets *sets, uint32_t index)
{
    return ordo_kernel_in_use()->list(ordo_sets_at(sets, index), sweep->ids);
}

static void count_tests(const total_sweep *sweep)
{
    const ordo_sweep_work *work = sweep->work;
    const ordo_sets *rows = &work->coverage->rows;
    for (uint32_t row = 0; row < rows->count; row++) {
        ordo_unit_counts sum = {0};
        for (uint32_t i = 0, count = list_members(sweep, rows, row); i < count; i++) {
            sum.all += work->column_counts[sweep->ids[i]].all;
            sum.of_class += work->column_counts[sweep->ids[i]].of_class;
            sum.of_method += work->column_counts[sweep->ids[i]].of_method;
        }
        sweep->row_counts[row] = sum;
    }
    for (uint32_t rank = 0; rank < sweep->tests; rank++) {
        uint32_t test = work->tie_order[rank];
        sweep->counts[test] = sweep->row_counts[work->row_of[test]];
        /* Tests that cover nothing tie only with each other, and keep their input order. */
        sweep->ranks[test] = sweep->counts[test].all ? rank : test;
    }
}

/* The lead of `test` over `other` as a linear function of the weights. It is doubled, and the tie
 * order adds or takes 1, so that it is never zero. */
static ordo_unit_counts lead_of(const total_sweep *sweep, uint32_t test, uint32_t other)
{
    ordo_unit_counts own = sweep->counts[test];
    ordo_unit_counts theirs = sweep->counts[other];
    return (ordo_unit_counts){
        2 * (own.all - theirs.all) + (sweep->ranks[test] < sweep->ranks[other] ? 1 : -1),
        2 * (own.of_class - theirs.of_class), 2 * (own.of_method - theirs.of_method)};
}

static int64_t largest_term(int64_t units, int64_t side)
{
    return units > 0 ? units * side : units;
}

static bool sometimes_positive(ordo_unit_counts lead, int64_t side)
{
    return lead.all + largest_term(lead.of_class, side) + largest_term(lead.of_method, side) > 0;
}

/* Keeps those of the `count` listed tests that are not always behind the one that leads in the
 * middle of the grid, and returns their number. */
static uint32_t drop_dominated(const total_sweep *sweep, uint32_t count)
{
    uint32_t best = sweep->ids[0];
    for (uint32_t i = 1; i < count; i++) {
        ordo_unit_counts lead = lead_of(sweep, sweep->ids[i], best);
        if (lead.all + (lead.of_class + lead.of_method) * (sweep->side / 2 + 1) > 0)
            best = sweep->ids[i];
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t test = sweep->ids[i];
        if (test == best || sometimes_positive(lead_of(sweep, test, best), sweep->side))
            sweep->ids[kept++] = test;
    }
    return kept;
}

static ordo_status find_triggers(total_sweep *sweep)
{
    const ordo_prepared *faults = sweep->work->faults;
    const ordo_sets *rows = &faults->reduction.rows;
    ordo_sets by_test = {.universe = rows->universe};
    ordo_sets by_fault = {0};
    ordo_status status = ORDO_OK;
    for (uint32_t test = 0; test < sweep->tests && status == ORDO_OK; test++)
        status = ordo_sets_add_ids(&by_test, sweep->ids,
                                   list_members(sweep, rows, faults->row_of[test]));
    if (status == ORDO_OK)
        status = ordo_sets_transpose(&by_test, &by_fault);

    sweep->fault_triggers.universe = sweep->tests;
    for (uint32_t fault = 0; fault < by_fault.count && status == ORDO_OK; fault++) {
        uint32_t count = drop_dominated(sweep, list_members(sweep, &by_fault, fault));
        for (uint32_t i = 0; i < count; i++)
            if (!sweep->trigger_slots[sweep->ids[i]])
                sweep->trigger_slots[sweep->ids[i]] = ++sweep->triggers;
        status = ordo_sets_add_ids(&sweep->fault_triggers, sweep->ids, count);
    }
    ordo_sets_free(&by_test);
    ordo_sets_free(&by_fault);
    return status;
}

/* Some lines of the grid, each of one class weight, and the triggers' positions along them. */
typedef struct {
    uint32_t first_line, lines;
    size_t stride; /* a line has one spare slot */
    int32_t *positions;
} band;

static int32_t *positions_of(const total_sweep *sweep, const band *part, uint32_t trigger)
{
    return part->positions +
           (size_t)(sweep->trigger_slots[trigger] - 1) * part->lines * part->stride;
}

/* Adds to each line's differences the stretch in which a test with this lead is ahead. */
static void mark_stretches(ordo_unit_counts lead, const band *part, int32_t *differences)
{
    int64_t constant = lead.all + lead.of_class * (part->first_line + 1);
    double side = (double)part->stride - 1;
    /* An odd number over an even one is too far from whole for rounding to matter. With no slope
     * the crossing lies beyond one end of the line. */
    double scale = lead.of_method ? -1.0 / (double)lead.of_method : -side;
    int32_t rises = lead.of_method >= 0;
    for (uint32_t line = 0; line < part->lines; line++, constant += lead.of_class) {
        double crossing = (double)constant * scale;
        crossing = crossing > 0 ? crossing : 0;
        crossing = crossing < side ? crossing : side;
        differences[line * part->stride] += 1 - rises;
        differences[line * part->stride + (uint32_t)crossing] += 2 * rises - 1;
    }
}

static void place_trigger(const total_sweep *sweep, const band *part, uint32_t trigger)
{
    int32_t *positions = positions_of(sweep, part, trigger);
    memset(positions, 0, part->lines * part->stride * sizeof *positions);
    int32_t always_ahead = 0;
    for (uint32_t test = 0; test < sweep->tests; test++) {
        ordo_unit_counts lead = lead_of(sweep, test, trigger);
        ordo_unit_counts lag = {-lead.all, -lead.of_class, -lead.of_method};
        bool ahead = sometimes_positive(lead, sweep->side);
        bool behind = sometimes_positive(lag, sweep->side);
        always_ahead += !behind;
        if (ahead & behind)
            mark_stretches(lead, part, positions);
    }
    for (uint32_t line = 0; line < part->lines; line++, positions += part->stride) {
        positions[0] += always_ahead + 1;
        for (uint32_t i = 1; i < sweep->side; i++)
            positions[i] += positions[i - 1];
    }
}

static void add_first_positions(const total_sweep *sweep, const band *part, uint32_t fault)
{
    uint32_t count = list_members(sweep, &sweep->fault_triggers, fault);
    uint32_t repeats = (uint32_t)sweep->work->faults->reduction.column_sizes[fault];
    size_t side = sweep->side;
    int32_t *first = sweep->first_positions;
    for (size_t line = 0; line < part->lines; line++) {
        memcpy(first, positions_of(sweep, part, sweep->ids[0]) + line * part->stride,
               side * sizeof *first);
        for (uint32_t i = 1; i < count; i++) {
            const int32_t *positions =
                positions_of(sweep, part, sweep->ids[i]) + line * part->stride;
            for (size_t cell = 0; cell < side; cell++)
                first[cell] = positions[cell] < first[cell] ? positions[cell] : first[cell];
        }
        uint64_t *sums = sweep->work->position_sums + (part->first_line + line) * side;
        for (size_t cell = 0; cell < side; cell++)
            sums[cell] += (uint64_t)(uint32_t)first[cell] * repeats;
    }
}

static ordo_status sweep_band(const total_sweep *sweep, const band *part)
{
    for (uint32_t test = 0; test < sweep->tests; test++) {
        if (sweep->trigger_slots[test])
            place_trigger(sweep, part, test);
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
    }
    for (uint32_t fault = 0; fault < sweep->fault_triggers.count; fault++)
        add_first_positions(sweep, part, fault);
    return ORDO_OK;
}

static ordo_status sweep_bands(const total_sweep *sweep)
{
    band part = {.stride = (size_t)sweep->side + 1};
    size_t line_size = sweep->triggers * part.stride;
    size_t most_lines = POSITIONS_AT_ONCE / (line_size + 1) + 1;
    part.lines = most_lines < sweep->side ? (uint32_t)most_lines : sweep->side;
    part.positions = ordo_allocate(part.lines * line_size, sizeof *part.positions);
    ordo_status status = part.positions ? ORDO_OK : ORDO_NO_MEMORY;
    for (; part.first_line < sweep->side && status == ORDO_OK; part.first_line += part.lines) {
        if (part.lines > sweep->side - part.first_line)
            part.lines = sweep->side - part.first_line;
        status = sweep_band(sweep, &part);
    }
    ordo_free(part.positions);
    return status;
}

ordo_status ordo_sweep_total(const ordo_sweep_work *work)
{
    total_sweep sweep = {
        .work = work, .tests = work->given.coverage->tests, .side = work->given.side};
    ordo_arena arena = {0};
    lay_out(&sweep, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&sweep, &arena);
    count_tests(&sweep);
    ordo_status status = find_triggers(&sweep);
    if (status == ORDO_OK)
        status = sweep_bands(&sweep);
    ordo_sets_free(&sweep.fault_triggers);
    ordo_free(arena.block);
    return status;
}
