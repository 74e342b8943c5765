#include "engine/vector/batches.h"

#include "engine/base/permutation.h"
#include "engine/score/score.h"

typedef struct {
    double *column_weights;       /* and then that of the units that no test covers */
    ordo_first_positions *firsts; /* by column */
    double *saved; /* by position from 1: the cost of the later tests, and half its own */
} weighing;

static void lay_out(weighing *work, const ordo_fitness *fitness, ordo_arena *arena)
{
    size_t columns = fitness->prepared->reduction.columns.count;
    ORDO_CARVE(arena, work->column_weights, columns + 1);
    ORDO_CARVE(arena, work->firsts, columns);
    ORDO_CARVE(arena, work->saved, (size_t)fitness->tests + 1);
}

/* Returns the weight of the units that some test covers. */
static double weigh_columns(const ordo_reduction *reduction, uint32_t units, const double *weights,
                            double *column_weights)
{
    for (uint32_t unit = 0; weights && unit < units; unit++)
        column_weights[reduction->column_of[unit]] += weights[unit];
    double total = 0;
    for (uint32_t column = 0; column < reduction->columns.count; column++) {
        if (!weights)
            column_weights[column] = (double)reduction->column_sizes[column];
        total += column_weights[column];
    }
    return total;
}

/* Returns the cost of all the tests. */
static double find_savings(const uint32_t *order, uint32_t tests, const double *costs,
                           double *saved)
{
    double later = 0;
    for (uint32_t position = tests; position > 0; position--) {
        double cost = costs[order[position - 1]];
        saved[position] = later + cost / 2;
        later += cost;
    }
    return later;
}

/* For each order of a batch: the weight that it has covered, averaged over the suite's cost. */
static void average_weights(const weighing *work, const ordo_fitness *fitness,
                            const uint32_t *const *orders, size_t lanes, const double *costs,
                            double *averages)
{
    uint32_t columns = fitness->prepared->reduction.columns.count;
    ordo_fitness_firsts(fitness, orders, lanes, work->firsts);
    if (!costs) {
        ordo_kernel_in_use()->numbers->batch_areas(work->firsts, work->column_weights, columns,
                                                   fitness->tests + 0.5, averages);
        for (size_t lane = 0; lane < lanes; lane++)
            averages[lane] /= fitness->tests;
        return;
    }
    for (size_t lane = 0; lane < lanes; lane++) {
        double cost = find_savings(orders[lane], fitness->tests, costs, work->saved);
        double area = 0;
        for (uint32_t column = 0; column < columns; column++)
            area += work->column_weights[column] * work->saved[work->firsts[column].of_order[lane]];
        averages[lane] = area / cost;
    }
}

static size_t lanes_from(const ordo_order_scoring *scoring, size_t done)
{
    return scoring->count - done < ORDO_LANES ? scoring->count - done : ORDO_LANES;
}

static ordo_status score_with_weights(const ordo_fitness *fitness, uint32_t units,
                                      const ordo_order_scoring *scoring, double *scores)
{
    weighing work;
    ordo_arena arena = {0};
    lay_out(&work, fitness, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&work, fitness, &arena);

    const ordo_reduction *reduction = &fitness->prepared->reduction;
    double weight = weigh_columns(reduction, units, scoring->weights, work.column_weights);
    for (size_t done = 0; done < scoring->count && !ordo_interrupted(); done += ORDO_LANES) {
        double averages[ORDO_LANES];
        size_t lanes = lanes_from(scoring, done);
        average_weights(&work, fitness, scoring->orders + done, lanes, scoring->costs, averages);
        for (size_t lane = 0; lane < lanes; lane++)
            scores[done + lane] = averages[lane] / weight;
    }
    ordo_free(arena.block);
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}

ordo_status ordo_score_orders(const ordo_fitness *fitness, uint32_t units,
                              const ordo_order_scoring *scoring, double *scores)
{
    if (scoring->weights || scoring->costs)
        return score_with_weights(fitness, units, scoring, scores);
    const ordo_reduction *reduction = &fitness->prepared->reduction;
    uint64_t covered = units - (uint64_t)reduction->column_sizes[reduction->columns.count];
    for (size_t done = 0; done < scoring->count && !ordo_interrupted(); done += ORDO_LANES) {
        uint64_t sums[ORDO_LANES];
        size_t lanes = lanes_from(scoring, done);
        ordo_fitness_costs(fitness, scoring->orders + done, lanes, sums);
        for (size_t lane = 0; lane < lanes; lane++)
            scores[done + lane] = ordo_apfd_of_sum(sums[lane], covered, fitness->tests);
    }
    return ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
}

int64_t ordo_weight_of_subset(const ordo_subset_scoring *scoring, const uint32_t *tests,
                              size_t count)
{
    const ordo_sets *rows = &scoring->prepared->reduction.rows;
    uint16_t *covered = memset(scoring->covered, 0, ordo_blocks(rows->universe) * sizeof *covered);
    for (size_t i = 0; i < count; i++) {
        ordo_set columns = ordo_sets_at(rows, scoring->prepared->row_of[tests[i]]);
        size_t block = ORDO_BEFORE_FIRST_BLOCK;
        for (const ordo_chunk *chunk = columns.begin; chunk < columns.end; chunk++) {
            block += chunk->step;
            covered[block] |= chunk->members;
        }
    }
    int64_t weight = 0;
    for (size_t block = 0; block < ordo_blocks(rows->universe); block++)
        for (unsigned members = covered[block]; members; members &= members - 1)
            weight += scoring->weights[block * ORDO_BLOCK + (size_t)__builtin_ctz(members)];
    return weight;
}

static bool dominates(const ordo_sort_key *objectives, size_t count, uint32_t one, uint32_t other)
{
    bool is_better = false;
    bool is_worse = false;
    for (size_t i = 0; i < count; i++) {
        is_better |= objectives[i].values[one] > objectives[i].values[other];
        is_worse |= objectives[i].values[one] < objectives[i].values[other];
    }
    return is_better && !is_worse;
}

/* In sorted order, a candidate comes after all those that dominate it. */
ordo_status ordo_find_fronts(const ordo_sort_key *objectives, size_t objective_count,
                             uint32_t count, double *fronts)
{
    uint32_t *sorted = ordo_allocate(count, sizeof *sorted);
    if (!sorted)
        return ORDO_NO_MEMORY;
    ordo_order_identity(count, sorted);
    ordo_status status = ordo_sort_places(objectives, objective_count, count, sorted);
    for (uint32_t rank = 0; status == ORDO_OK && rank < count; rank++) {
        double behind = 0;
        for (uint32_t earlier = rank; earlier-- > 0;)
            if (fronts[sorted[earlier]] > behind &&
                dominates(objectives, objective_count, sorted[earlier], sorted[rank]))
                behind = fronts[sorted[earlier]];
        fronts[sorted[rank]] = behind + 1;
        status = ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
    }
    ordo_free(sorted);
    return status;
}
