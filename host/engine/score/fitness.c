/* A column is first covered at the least position of its rows. With a vector lane for each order,
 * one instruction takes that minimum over a row for a whole batch of orders. */
#include "engine/score/fitness.h"

#include "engine/base/permutation.h"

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
    ORDO_CARVE(arena, fitness->staged, reduction->rows.count);
    ORDO_CARVE(arena, fitness->sorted_columns, reduction->columns.count);
    ORDO_CARVE(arena, fitness->column_lengths, reduction->columns.count);
    ORDO_CARVE(arena, fitness->batch.positions, reduction->rows.count);
    ORDO_CARVE(arena, fitness->batch.columns, reduction->columns.count);
    ORDO_CARVE(arena, fitness->batch.rows, reduction->entries);
}

static uint32_t list_rows(const ordo_fitness *fitness, uint32_t column)
{
    return ordo_kernel_in_use()->list(ordo_sets_at(&fitness->prepared->reduction.columns, column),
                                      fitness->ids);
}

/* Columns go by length, so that the processor foresees where each ends. */
static ordo_status index_columns(ordo_fitness *fitness)
{
    uint32_t columns = fitness->prepared->reduction.columns.count;
    for (uint32_t column = 0; column < columns; column++)
        fitness->column_lengths[column] = list_rows(fitness, column);
    ordo_order_identity(columns, fitness->sorted_columns);
    ordo_status status =
        ordo_sort_by_falling_key(fitness->column_lengths, columns, fitness->sorted_columns);

    uint16_t *rows = fitness->batch.rows;
    for (uint32_t i = 0; i < columns; i++) {
        uint32_t column = fitness->sorted_columns[i];
        uint32_t length = list_rows(fitness, column);
        for (uint32_t j = 0; j < length; j++)
            *rows++ = (uint16_t)fitness->ids[j];
        fitness->batch.columns[i] = (ordo_batch_column){
            length, (uint32_t)fitness->prepared->reduction.column_sizes[column]};
    }
    fitness->batch.column_count = columns;
    return status;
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
        costs[lane] = lane_costs[lane];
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

void ordo_fitness_firsts(const ordo_fitness *fitness, const uint32_t *const *orders, size_t count,
                         ordo_first_positions *firsts)
{
    if (fitness->in_lanes) {
        place_orders(fitness, orders, count);
        ordo_kernel_in_use()->numbers->batch_firsts(&fitness->batch, fitness->sorted_columns,
                                                    firsts);
        return;
    }
    for (size_t lane = 0; lane < count; lane++)
        cost_alone(fitness, orders[lane], firsts, lane);
}

void ordo_fitness_close(ordo_fitness *fitness)
{
    ordo_free(fitness->arena.block);
}
