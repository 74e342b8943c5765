/* FAST (Miranda et al.): the next tests come from those whose MinHash signature agrees nowhere
 * with that of all the placed tests together. */
#ifndef ORDO_ENGINE_TECHNIQUES_FAST_H
#define ORDO_ENGINE_TECHNIQUES_FAST_H

#include "engine/base/rng.h"
#include "engine/matrix/matrix.h"

enum { ORDO_FAST_HASHES = 10 };

/* Which of the candidates go next: the farthest, or so many drawn at random. */
typedef enum {
    ORDO_FAST_PAIRWISE,
    ORDO_FAST_ONE,
    ORDO_FAST_LOG,
    ORDO_FAST_SQRT,
    ORDO_FAST_ALL,
} ordo_fast_variant;

typedef struct {
    ordo_fast_variant variant;
    const uint32_t *labels;    /* per unit, the number that is hashed for it */
    const uint32_t *tie_order; /* or NULL; it decides among the farthest */
} ordo_fast;

/* The authors' hash function number `index`: XXH64 of the label's decimal digits. */
uint64_t ordo_fast_hash(uint32_t label, uint32_t index);

/* Tests that cover nothing have no signature and go last, in tie order. Prepares the matrix at
 * first use. */
ordo_status ordo_order_fast(ordo_matrix *coverage, ordo_fast options, ordo_rng *rng,
                            uint32_t *order);

#endif
