/* Average linkage for suites too large for a table of all distances.
 *
 * A cluster's row holds, for every other cluster, the sum of the distances between their tests.
 * Only some rows are cached. Any other is worked out again from the cluster's points, so the
 * cache keeps the largest clusters. A cluster is known by one of its points. */
#ifndef ORDO_ENGINE_TECHNIQUES_LINKAGE_H
#define ORDO_ENGINE_TECHNIQUES_LINKAGE_H

#include "engine/techniques/distances.h"

typedef struct {
    double *sums;     /* by cluster; allocated at first use */
    uint32_t cluster; /* whose row this is */
    uint32_t points;  /* in that cluster; 0 if the slot is free */
    uint32_t merges;  /* how many had happened when it was last brought up to date */
} ordo_linkage_row;

typedef struct {
    uint32_t gone, kept;
} ordo_merge;

typedef struct {
    ordo_point_distances *from;
    const ordo_distances *points;
    uint32_t *copies;       /* by point: its number of tests */
    uint32_t *next_members; /* by point: the points of a cluster form a ring */
    ordo_merge *merges;
    uint32_t merge_count;
    ordo_linkage_row *cache;
    uint32_t cache_rows;
    float *distances;
    ordo_arena arena;
} ordo_linkage;

/* Starts with each point as a cluster. `points` needs no table. The cache takes `cache_bytes`, or
 * two rows if that is more. Close `linkage` on failure too. */
ordo_status ordo_linkage_open(ordo_linkage *linkage, ordo_point_distances *from,
                              const ordo_distances *points, size_t cache_bytes);

/* `*sums` is a cluster's row until the next call. */
ordo_status ordo_linkage_sums(ordo_linkage *linkage, uint32_t cluster, const double **sums);

ordo_status ordo_linkage_merge(ordo_linkage *linkage, uint32_t gone, uint32_t kept);

void ordo_linkage_close(ordo_linkage *linkage);

#endif
