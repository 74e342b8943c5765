/* Coverage as three parallel arrays, the way that Defects4J+M keeps it: for each entry a test, a
 * method, and as text the share of the method that the test covers. */
#ifndef ORDO_IO_TRIPLES_H
#define ORDO_IO_TRIPLES_H

#include "engine/matrix/matrix.h"

typedef struct {
    size_t count;
    const uint8_t *tests;   /* little-endian indices from 0, */
    const uint8_t *methods; /* each `index_size` bytes long, at most 8 */
    size_t index_size;
    const char *shares; /* each `share_size` bytes long */
    size_t share_size;
    uint32_t test_count;
    uint32_t method_count;
} ordo_triples;

/* Builds the matrix of tests by the distinct pairs of a method and a share, which are few.
 * `first_entries`: caller-owned, one slot per entry; takes each pair's first entry.
 * Gives ORDO_BAD_INPUT for an index past its count. */
ordo_status ordo_read_triples(const ordo_triples *triples, uint32_t *first_entries,
                              ordo_matrix **matrix);

#endif
