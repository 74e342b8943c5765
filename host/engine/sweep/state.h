/* A state of the greedy search: the tests picked, the units covered and the faults detected. All
 * the cells of the grid that have reached it share it. */
#ifndef ORDO_ENGINE_SWEEP_STATE_H
#define ORDO_ENGINE_SWEEP_STATE_H

#include "engine/sweep/region.h"

/* The counts of a used-up row: no units, and a priority below every test's. */
#define ORDO_USED_UP ((int64_t)(uint16_t)INT16_MIN)
#define ORDO_NO_BOUND 0x7fff7fff7fff7fff

typedef struct ordo_state {
    struct ordo_state *next;       /* at the same position, or among the spare ones */
    struct ordo_state *next_alike; /* in the same slot of the hash table */
    ordo_region region;
    uint64_t hash;                             /* of the picked tests */
    uint32_t last_row;                         /* that it picked */
    uint32_t faults_left;                      /* a repeated one counts each time */
    bool starts_round;                         /* its next pick opens a round */
    uint16_t *picked, *uncovered, *undetected; /* bitsets, adjacent in memory */
    ordo_row_counts rows;
} ordo_state;

enum { ORDO_STATE_SLOT_BITS = 11 };

typedef struct {
    size_t blocks, test_blocks, column_blocks, fault_blocks; /* of rows, and of each bitset */
    ordo_state *spare;
    ordo_state *slots[1 << ORDO_STATE_SLOT_BITS]; /* the states at one position, by hash */
} ordo_state_pool;

static inline void ordo_state_push(ordo_state **list, ordo_state *added)
{
    added->next = *list;
    *list = added;
}

size_t ordo_state_bytes(const ordo_state_pool *pool);

/* A state whose contents are left over from its last use, or NULL. */
ordo_state *ordo_state_new(ordo_state_pool *pool);

void ordo_states_free(ordo_state *list);

void ordo_state_copy_bitsets(const ordo_state_pool *pool, const ordo_state *from, ordo_state *to);
void ordo_state_copy_counts(const ordo_state_pool *pool, const ordo_state *from, ordo_state *to);

/* Resets the unit counts of the rows that `from` has not used up to `units`. `to` may be `from`. */
void ordo_state_reset_counts(const ordo_state *from, const int64_t *units, ordo_state *to);

/* If the table has an equal state, moves this one's cells to it. If not, adds this one. */
bool ordo_state_merges(ordo_state_pool *pool, ordo_grid_cell *cells, ordo_state *at);

/* Takes these states out of the table, before they move on to the next position. They must be the
 * last that were added, newest first. */
void ordo_states_unlist(ordo_state_pool *pool, const ordo_state *list);

#endif
