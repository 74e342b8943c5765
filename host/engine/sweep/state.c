#include "engine/sweep/state.h"

#include "engine/base/arena.h"

/* The bitsets that say which state this is. */
static size_t identity_blocks(const ordo_state_pool *pool)
{
    return pool->test_blocks + pool->column_blocks;
}

static size_t bitset_bytes(const ordo_state_pool *pool)
{
    return (identity_blocks(pool) + pool->fault_blocks) * sizeof(uint16_t);
}

static size_t count_bytes(const ordo_state_pool *pool)
{
    return (pool->blocks + ordo_blocks(pool->blocks)) * ORDO_BLOCK * sizeof(int64_t);
}

size_t ordo_state_bytes(const ordo_state_pool *pool)
{
    return sizeof(ordo_state) + bitset_bytes(pool) + ORDO_ARENA_ALIGNMENT + count_bytes(pool);
}

ordo_state *ordo_state_new(ordo_state_pool *pool)
{
    ordo_state *made = pool->spare;
    if (made) {
        pool->spare = made->next;
        return made;
    }
    made = ordo_allocate_zeroed(1, ordo_state_bytes(pool));
    if (!made)
        return NULL;
    made->picked = (uint16_t *)(made + 1);
    made->uncovered = made->picked + pool->test_blocks;
    made->undetected = made->uncovered + pool->column_blocks;
    char *end = (char *)(made->undetected + pool->fault_blocks);
    int64_t *packed = (int64_t *)(end + -(uintptr_t)end % ORDO_ARENA_ALIGNMENT);
    made->rows = (ordo_row_counts){packed, packed + pool->blocks * ORDO_BLOCK, pool->blocks};
    return made;
}

void ordo_states_free(ordo_state *list)
{
    for (ordo_state *next; list; list = next) {
        next = list->next;
        ordo_free(list);
    }
}

void ordo_state_copy_bitsets(const ordo_state_pool *pool, const ordo_state *from, ordo_state *to)
{
    memcpy(to->picked, from->picked, bitset_bytes(pool));
}

void ordo_state_copy_counts(const ordo_state_pool *pool, const ordo_state *from, ordo_state *to)
{
    memcpy(to->rows.packed, from->rows.packed, count_bytes(pool));
}

void ordo_state_reset_counts(const ordo_state *from, const int64_t *units, ordo_state *to)
{
    if (to != from)
        memcpy(to->rows.packed, from->rows.packed, from->rows.blocks * ORDO_BLOCK * sizeof *units);
    for (size_t block = 0; block < from->rows.blocks; block++) {
        /* A block whose rows are all used up is never read again. */
        bool used_up = ordo_packed_field(from->rows.bounds[block], ORDO_PRIORITY) == INT16_MIN;
        to->rows.bounds[block] = used_up ? ORDO_USED_UP : ORDO_NO_BOUND;
        int64_t *restrict packed = to->rows.packed + block * ORDO_BLOCK;
        for (size_t i = 0; !used_up && i < ORDO_BLOCK; i++) {
            int64_t priority = packed[i] & UINT16_MAX;
            packed[i] =
                priority | (units[block * ORDO_BLOCK + i] & -(int64_t)(priority != ORDO_USED_UP));
        }
    }
}

static ordo_state **slot_of(ordo_state_pool *pool, const ordo_state *at)
{
    return &pool->slots[at->hash >> (64 - ORDO_STATE_SLOT_BITS)];
}

bool ordo_state_merges(ordo_state_pool *pool, ordo_grid_cell *cells, ordo_state *at)
{
    ordo_state **slot = slot_of(pool, at);
    for (ordo_state *other = *slot; other; other = other->next_alike) {
        if (other->hash == at->hash &&
            !memcmp(other->picked, at->picked, identity_blocks(pool) * sizeof *at->picked)) {
            ordo_region_merge(cells, &other->region, &at->region);
            return true;
        }
    }
    at->next_alike = *slot;
    *slot = at;
    return false;
}

void ordo_states_unlist(ordo_state_pool *pool, const ordo_state *list)
{
    for (; list; list = list->next)
        *slot_of(pool, list) = list->next_alike;
}
