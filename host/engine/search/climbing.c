/* Hill climbing, with all of an order's neighbours scored in two passes over the matrix.
 *
 * Swapping the first test with the one at rank j brings that test's columns to rank 0, and delays
 * each column that only the first of the two has until its next test or rank j, whichever is
 * sooner. No other column moves. */
#include "engine/search/search.h"

#include "engine/base/arena.h"
#include "engine/base/permutation.h"
#include "engine/kernel/kernel.h"
#include "engine/matrix/prepare.h"

typedef struct {
    const ordo_kernel *kernel;
    const ordo_prepared *prepared;
    uint32_t tests;
    uint32_t *order;

    uint16_t *bitset;
    uint32_t *columns;
    uint32_t *next_ranks;   /* by column: its earliest test after the first, or `tests` */
    int64_t *units_resumed; /* by rank: the first test's units whose next test stands there */
} climb;

static size_t column_count(const climb *hill)
{
    return hill->prepared->reduction.columns.count;
}

static void lay_out(climb *hill, ordo_arena *arena)
{
    ORDO_CARVE(arena, hill->bitset, ordo_blocks(column_count(hill)));
    ORDO_CARVE(arena, hill->columns, column_count(hill) + ORDO_BLOCK);
    ORDO_CARVE(arena, hill->next_ranks, column_count(hill));
    ORDO_CARVE(arena, hill->units_resumed, (size_t)hill->tests + 1);
}

static ordo_set columns_at(const climb *hill, uint32_t rank)
{
    return ordo_sets_at(&hill->prepared->reduction.rows, hill->prepared->row_of[hill->order[rank]]);
}

static void find_next_ranks(const climb *hill)
{
    for (size_t column = 0; column < column_count(hill); column++)
        hill->next_ranks[column] = hill->tests;
    ordo_fill_blocks(hill->bitset, ordo_blocks(column_count(hill)));
    for (uint32_t rank = 1; rank < hill->tests; rank++) {
        uint32_t count = hill->kernel->take(columns_at(hill, rank), hill->bitset, hill->columns);
        for (uint32_t i = 0; i < count; i++)
            hill->next_ranks[hill->columns[i]] = rank;
    }
}

/* The rank from 1 to `neighbours` whose swap lowers the cost most, or 0 if none lowers it. */
static uint32_t best_swap(const climb *hill, uint32_t neighbours)
{
    const int64_t *sizes = hill->prepared->reduction.column_sizes;
    find_next_ranks(hill);
    memset(hill->units_resumed, 0, ((size_t)hill->tests + 1) * sizeof *hill->units_resumed);
    int64_t waiting = 0;
    uint32_t count = hill->kernel->list(columns_at(hill, 0), hill->columns);
    for (uint32_t i = 0; i < count; i++) {
        hill->units_resumed[hill->next_ranks[hill->columns[i]]] += sizes[hill->columns[i]];
        waiting += sizes[hill->columns[i]];
    }

    uint32_t best = 0;
    int64_t most_saved = 0;
    int64_t delay = 0; /* of all the first test's units; a shared column's is saved again below */
    for (uint32_t rank = 1; rank <= neighbours; rank++) {
        delay += waiting;
        waiting -= hill->units_resumed[rank];
        int64_t saved = -delay;
        count = hill->kernel->list(columns_at(hill, rank), hill->columns);
        for (uint32_t i = 0; i < count; i++)
            saved += sizes[hill->columns[i]] * hill->next_ranks[hill->columns[i]];
        if (saved > most_saved) {
            most_saved = saved;
            best = rank;
        }
    }
    return best;
}

static ordo_status climb_to_local_optimum(const climb *hill, ordo_budget *budget)
{
    ordo_budget_spend(budget, 1);
    for (uint32_t neighbours;
         hill->tests && (neighbours = ordo_budget_spend(budget, hill->tests - 1));) {
        uint32_t rank = best_swap(hill, neighbours);
        if (!rank)
            break;
        uint32_t first = hill->order[0];
        hill->order[0] = hill->order[rank];
        hill->order[rank] = first;
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
    }
    return ORDO_OK;
}

ordo_status ordo_search_hill_climbing(ordo_matrix *coverage, ordo_budget *budget, ordo_rng *rng,
                                      uint32_t *order)
{
    ordo_budget_start(budget);
    climb hill = {.kernel = ordo_kernel_in_use(), .tests = coverage->tests, .order = order};
    ordo_status status = ordo_prepare(coverage, &hill.prepared);
    if (status != ORDO_OK)
        return status;
    ordo_arena arena = {0};
    lay_out(&hill, &arena);
    if (!ordo_arena_allocate(&arena))
        return ORDO_NO_MEMORY;
    lay_out(&hill, &arena);
    ordo_order_random(coverage->tests, rng, order);
    status = climb_to_local_optimum(&hill, budget);
    ordo_free(arena.block);
    return status;
}
