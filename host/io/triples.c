#include "io/triples.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/matrix/reshape.h"

/* Each method's pairs form a chain. Links count from 1, so that 0 ends it. */
typedef struct {
    uint32_t *first_of_method;
    uint32_t *next;
    uint32_t *first_entries;
    uint32_t count;
} pair_chains;

static uint64_t index_at(const uint8_t *indices, size_t size, size_t entry)
{
    uint64_t index = 0;
    for (size_t byte = size; byte-- > 0;)
        index = index << 8 | indices[entry * size + byte];
    return index;
}

static uint32_t find_pair(pair_chains *pairs, const ordo_triples *triples, size_t entry,
                          uint64_t method)
{
    size_t size = triples->share_size;
    uint32_t *head = &pairs->first_of_method[method];
    for (uint32_t *link = head; *link; link = &pairs->next[*link - 1]) {
        uint32_t pair = *link - 1;
        if (memcmp(triples->shares + pairs->first_entries[pair] * size,
                   triples->shares + entry * size, size) == 0) {
            /* Most tests cover the same share of a method, so the pair moves to the front. */
            *link = pairs->next[pair];
            pairs->next[pair] = *head;
            *head = pair + 1;
            return pair;
        }
    }
    pairs->first_entries[pairs->count] = (uint32_t)entry;
    pairs->next[pairs->count] = *head;
    *head = pairs->count + 1;
    return pairs->count++;
}

ordo_status ordo_read_triples(const ordo_triples *triples, uint32_t *first_entries,
                              ordo_matrix **matrix)
{
    *matrix = NULL;
    if (triples->count >= UINT32_MAX)
        return ORDO_TOO_LARGE;
    pair_chains pairs = {
        .first_of_method = ordo_allocate_zeroed(triples->method_count, sizeof(uint32_t)),
        .next = ordo_allocate(triples->count, sizeof(uint32_t)),
        .first_entries = first_entries,
    };
    ordo_cell *cells = ordo_allocate(triples->count, sizeof *cells);
    ordo_status status = pairs.first_of_method && pairs.next && cells ? ORDO_OK : ORDO_NO_MEMORY;

    for (size_t entry = 0; status == ORDO_OK && entry < triples->count; entry++) {
        uint64_t test = index_at(triples->tests, triples->index_size, entry);
        uint64_t method = index_at(triples->methods, triples->index_size, entry);
        if (test >= triples->test_count || method >= triples->method_count)
            status = ORDO_BAD_INPUT;
        else if (ordo_interrupted())
            status = ORDO_INTERRUPTED;
        else
            cells[entry] = (ordo_cell){(uint32_t)test, find_pair(&pairs, triples, entry, method)};
    }
    if (status == ORDO_OK)
        status = ordo_matrix_from_cells(cells, triples->count, triples->test_count, 0, matrix);
    ordo_free(pairs.first_of_method);
    ordo_free(pairs.next);
    ordo_free(cells);
    return status;
}
