/* Agglomerative clustering of tests, by average linkage on the Euclidean distance. */
#ifndef ORDO_ENGINE_TECHNIQUES_CLUSTERS_H
#define ORDO_ENGINE_TECHNIQUES_CLUSTERS_H

#include "engine/techniques/shares.h"

/* Cuts the tests into `clusters` (at least 1), or fewer since equal tests stay together.
 * `cluster_of`: one slot per test; clusters are numbered from 0 as they are first met.
 * Prepares the matrix at first use. */
ordo_status ordo_cluster(const ordo_shares *shares, uint32_t clusters, uint32_t *cluster_of);

/* For tests: the same by the method of large suites, with a cache of this size. */
ordo_status ordo_cluster_with_cache(const ordo_shares *shares, uint32_t clusters,
                                    size_t cache_bytes, uint32_t *cluster_of);

#endif
