/* A column is first covered at the least position of its rows. With a vector lane for each order,
 * one instruction takes that minimum over a row for a whole batch of orders. */
#include "engine/score/fitness.h"

#include "engine/base/permutation.h"

/* A column is common if it has at least so many rows, and one for every so many tests. */
enum { FEWEST_COMMON_ROWS = 256, MOST_TESTS_PER_COMMON_ROW = 16 };

static size_t id_room(const ordo_fitness *fitness)
{
    const ordo_reduction *reduction = &fitness->prepared->reduction;
    return (size_t)reduction->rows.count + reduction->columns.count + ORDO_BLOCK;
}

static void lay_out(ordo_fitness *fitness)
{
    const ordo_reduction *reduction = &fitness->prepared->reduction;
    ordo_arena *arena = &fitness->arena;
    ORDO_CARVE(arena, fitness->bitset, ordo_blocks(reduction->columns.count));
    ORDO_CARVE(arena, fitness->ids, id_room(fitness));
    if (!fitness->in_lanes)
        return;
    ORDO_CARVE(arena, fitness->sorted_columns, reduction->columns.count);
    ORDO_CARVE(arena, fitness->column_lengths, reduction->columns.count);
}

static void lay_out_index(ordo_fitness *fitness, size_t batch_entries)
{
    size_t rows = fitness->prepared->reduction.rows.count;
    ordo_arena *arena = &fitness->index_arena;
    ORDO_CARVE(arena, fitness->staged, rows);
    ORDO_CARVE(arena, fitness->batch.positions, rows);
    ORDO_CARVE(arena, fitness->batch.columns, fitness->batch.column_count);
    ORDO_CARVE(arena, fitness->batch.rows, batch_entries);
    ordo_common_columns_lay_out(&fitness->common, arena);
}

static uint32_t list_rows(const ordo_fitness *fitness, uint32_t column)
{
    return ordo_kernel_in_use()->list(ordo_sets_at(&fitness->prepared->reduction.columns, column),
                                      fitness->ids);
}

static const uint32_t *batch_columns(const ordo_fitness *fitness)
{
    return fitness->sorted_columns + fitness->common.count;
}

static void fill_batch(const ordo_fitness *fitness)
{
    uint16_t *rows = fitness->batch.rows;
    for (size_t i = 0; i < fitness->batch.column_count; i++) {
        uint32_t column = batch_columns(fitness)[i];
        uint32_t length = list_rows(fitness, column);
        for (uint32_t j = 0; j < length; j++)
            *rows++ = (uint16_t)fitness->ids[j];
        fitness->batch.columns[i] = (ordo_batch_column){
            length, (uint32_t)fitness->prepared->reduction.column_sizes[column]};
    }
}

/* Columns go by length, which puts the common ones first, and lets the processor foresee where each
 * of the others ends. */
static ordo_status index_columns(ordo_fitness *fitness)
{
    uint32_t columns = fitness->prepared->reduction.columns.count;
    uint32_t common = 0;
    size_t batch_entries = 0;
    for (uint32_t column = 0; column < columns; column++) {
        uint32_t length = list_rows(fitness, column);
        fitness->column_lengths[column] = length;
        if (length >= FEWEST_COMMON_ROWS && length >= fitness->tests / MOST_TESTS_PER_COMMON_ROW)
            common++;
        else
            batch_entries += length;
    }
    ordo_order_identity(columns, fitness->sorted_columns);
    ordo_status status =
        ordo_sort_by_falling_key(fitness->column_lengths, columns, fitness->sorted_columns);
    if (status != ORDO_OK)
        return status;

    fitness->common = (ordo_common_columns){
        .prepared = fitness->prepared, .columns = fitness->sorted_columns, .count = common};
    fitness->batch.column_count = columns - common;
    lay_out_index(fitness, batch_entries);
    if (!ordo_arena_allocate(&fitness->index_arena))
        return ORDO_NO_MEMORY;
    lay_out_index(fitness, batch_entries);
    ordo_common_columns_fill(&fitness->common, fitness->ids);
    fill_batch(fitness);
    return ORDO_OK;
}

ordo_status ordo_fitness_open(ordo_fitness *fitness, ordo_matrix *coverage, bool many)
{
    *fitness = (ordo_fitness){.tests = coverage->tests};
    ordo_status status = ordo_prepare(coverage, &fitness->prepared);
    if (status != ORDO_OK)
        return status;
    fitness->in_lanes =
        many && coverage->tests <= INT16_MAX &&
        ordo_covered_units(coverage, fitness->prepared) * coverage->tests <= UINT32_MAX;
    lay_out(fitness);
    if (!ordo_arena_allocate(&fitness->arena))
        return ORDO_NO_MEMORY;
    lay_out(fitness);
    return fitness->in_lanes ? index_columns(fitness) : ORDO_OK;
}

/* Also writes the position that first covers each column to a lane, unless `firsts` is NULL. */
static uint64_t cost_alone(const ordo_fitness *fitness, const uint32_t *order,
                           ordo_first_positions *firsts, size_t lane)
{
    const ordo_kernel *kernel = ordo_kernel_in_use();
    const ordo_prepared *prepared = fitness->prepared;
    const ordo_sets *rows = &prepared->reduction.rows;
    ordo_fill_blocks(fitness->bitset, ordo_blocks(rows->universe));
    uint64_t cost = 0;
    for (uint32_t rank = 0, left = rows->universe; left; rank++) {
        ordo_set columns = ordo_sets_at(rows, prepared->row_of[order[rank]]);
        uint32_t count = kernel->take(columns, fitness->bitset, fitness->ids);
        for (uint32_t i = 0; i < count; i++)
            cost += (uint64_t)prepared->reduction.column_sizes[fitness->ids[i]] * (rank + 1);
        for (uint32_t i = 0; firsts && i < count; i++)
            firsts[fitness->ids[i]].of_order[lane] = (int32_t)rank + 1;
        left -= count;
    }
    return cost;
}

/* Scattering goes to a table of a few lanes, which stays in the nearest cache. */
static void place_orders(const ordo_fitness *fitness, const uint32_t *const *orders, size_t count)
{
    const uint32_t *row_of = fitness->prepared->row_of;
    size_t rows = fitness->prepared->reduction.rows.count;
    int16_t(*staged)[ORDO_STAGED_LANES] = fitness->staged;
    ordo_lanes *positions = fitness->batch.positions;
    for (size_t first = 0; first < count; first += ORDO_STAGED_LANES) {
        for (size_t lane = 0; lane < ORDO_STAGED_LANES && first + lane < count; lane++) {
            const uint32_t *order = orders[first + lane];
            /* Backwards, so that a row is left with the position of its earliest test. */
#pragma GCC unroll 4
            for (size_t position = fitness->tests; position > 0; position--)
                staged[row_of[order[position - 1]]][lane] = (int16_t)position;
        }
        for (size_t row = 0; row < rows; row++)
            memcpy(&positions[row].of_order[first], staged[row], sizeof *staged);
    }
}

static void costs_in_lanes(const ordo_fitness *fitness, const uint32_t *const *orders, size_t count,
                           uint64_t *costs)
{
    place_orders(fitness, orders, count);
    uint32_t lane_costs[ORDO_LANES];
    ordo_kernel_in_use()->batch_costs(&fitness->batch, lane_costs);
    for (size_t lane = 0; lane < count; lane++)
        costs[lane] =
            lane_costs[lane] + ordo_common_columns_cost(&fitness->common, orders[lane], NULL, 0);
}

void ordo_fitness_costs(const ordo_fitness *fitness, const uint32_t *const *orders, size_t count,
                        uint64_t *costs)
{
    size_t done = 0;
    while (fitness->in_lanes && done < count) {
        size_t lanes = count - done < ORDO_LANES ? count - done : ORDO_LANES;
        costs_in_lanes(fitness, orders + done, lanes, costs + done);
        done += lanes;
    }
    for (; done < count; done++)
        costs[done] = cost_alone(fitness, orders[done], NULL, 0);
}

/* The rarer columns make up most of a cost, and alone rule out most orders. */
size_t ordo_fitness_improvement(const ordo_fitness *fitness, const uint32_t *const *orders,
                                size_t count, uint64_t *lowest)
{
    uint32_t lane_costs[ORDO_LANES] = {0};
    if (fitness->in_lanes) {
        place_orders(fitness, orders, count);
        ordo_kernel_in_use()->batch_costs(&fitness->batch, lane_costs);
    }
    size_t best = count;
    for (size_t lane = 0; lane < count; lane++) {
        uint64_t cost = lane_costs[lane];
        if (cost >= *lowest)
            continue;
        cost += fitness->in_lanes
                    ? ordo_common_columns_cost(&fitness->common, orders[lane], NULL, 0)
                    : cost_alone(fitness, orders[lane], NULL, 0);
        if (cost < *lowest) {
            *lowest = cost;
            best = lane;
        }
    }
    return best;
}

void ordo_fitness_firsts(const ordo_fitness *fitness, const uint32_t *const *orders, size_t count,
                         ordo_first_positions *firsts)
{
    if (fitness->in_lanes) {
        place_orders(fitness, orders, count);
        ordo_kernel_in_use()->numbers->batch_firsts(&fitness->batch, batch_columns(fitness),
                                                    firsts);
        for (size_t lane = 0; lane < count; lane++)
            ordo_common_columns_cost(&fitness->common, orders[lane], firsts, lane);
        return;
    }
    for (size_t lane = 0; lane < count; lane++)
        cost_alone(fitness, orders[lane], firsts, lane);
}

void ordo_fitness_close(ordo_fitness *fitness)
{
    ordo_free(fitness->arena.block);
    ordo_free(fitness->index_arena.block);
}
