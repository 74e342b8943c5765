#include "engine/techniques/linkage.h"

#include "engine/base/permutation.h"

#define NO_SLOT UINT32_MAX

static void lay_out(ordo_linkage *linkage)
{
    uint32_t points = linkage->points->points;
    ORDO_CARVE(&linkage->arena, linkage->copies, points);
    ORDO_CARVE(&linkage->arena, linkage->next_members, points);
    ORDO_CARVE(&linkage->arena, linkage->merges, points);
    ORDO_CARVE(&linkage->arena, linkage->distances, points);
    ORDO_CARVE(&linkage->arena, linkage->cache, linkage->cache_rows);
}

ordo_status ordo_linkage_open(ordo_linkage *linkage, ordo_point_distances *from,
                              const ordo_distances *points, size_t cache_bytes)
{
    size_t rows = cache_bytes / sizeof(double) / (points->points + 1);
    *linkage = (ordo_linkage){.from = from, .points = points};
    linkage->cache_rows = rows > 2 ? (uint32_t)rows : 2;
    lay_out(linkage);
    if (!ordo_arena_allocate(&linkage->arena))
        return ORDO_NO_MEMORY;
    lay_out(linkage);
    ordo_order_identity(points->points, linkage->next_members);
    for (uint32_t test = 0; test < points->tests; test++)
        linkage->copies[points->point_of[test]]++;
    return ORDO_OK;
}

/* The slot that holds a cluster's row, or else the cheapest to give up other than `spared`. */
static uint32_t find_slot(const ordo_linkage *linkage, uint32_t cluster, uint32_t spared)
{
    uint32_t cheapest = spared == 0;
    for (uint32_t slot = 0; slot < linkage->cache_rows; slot++) {
        const ordo_linkage_row *row = &linkage->cache[slot];
        if (row->points && row->cluster == cluster)
            return slot;
        if (slot != spared && row->points < linkage->cache[cheapest].points)
            cheapest = slot;
    }
    return cheapest;
}

/* Sums a cluster's distances to each point, as if no other points had been merged. */
static ordo_status compute_row(const ordo_linkage *linkage, uint32_t cluster, ordo_linkage_row *row)
{
    uint32_t points = linkage->points->points;
    const uint32_t *prepared_rows = linkage->points->prepared_rows;
    double *sums = row->sums ? row->sums : ordo_allocate(points, sizeof *sums);
    if (!sums)
        return ORDO_NO_MEMORY;
    *row = (ordo_linkage_row){.sums = memset(sums, 0, points * sizeof *sums), .cluster = cluster};
    uint32_t member = cluster;
    do {
        ordo_point_distances_move(linkage->from, prepared_rows[member]);
        ordo_distances_to_some(linkage->from, prepared_rows, points, linkage->distances);
        double copies = linkage->copies[member];
        for (uint32_t other = 0; other < points; other++)
            sums[other] += copies * (int32_t)linkage->copies[other] * linkage->distances[other];
        row->points++;
        member = linkage->next_members[member];
    } while (member != cluster);
    return ORDO_OK;
}

static ordo_status update_row(const ordo_linkage *linkage, uint32_t cluster, ordo_linkage_row *row)
{
    bool is_cached = row->points && row->cluster == cluster;
    if (!is_cached && compute_row(linkage, cluster, row) != ORDO_OK)
        return ORDO_NO_MEMORY;
    for (uint32_t i = row->merges; i < linkage->merge_count; i++)
        row->sums[linkage->merges[i].kept] += row->sums[linkage->merges[i].gone];
    row->merges = linkage->merge_count;
    return ORDO_OK;
}

ordo_status ordo_linkage_sums(ordo_linkage *linkage, uint32_t cluster, const double **sums)
{
    ordo_linkage_row *row = &linkage->cache[find_slot(linkage, cluster, NO_SLOT)];
    ordo_status status = update_row(linkage, cluster, row);
    *sums = row->sums;
    return status;
}

ordo_status ordo_linkage_merge(ordo_linkage *linkage, uint32_t gone, uint32_t kept)
{
    uint32_t kept_slot = find_slot(linkage, kept, NO_SLOT);
    ordo_linkage_row *kept_row = &linkage->cache[kept_slot];
    if (update_row(linkage, kept, kept_row) != ORDO_OK)
        return ORDO_NO_MEMORY;
    ordo_linkage_row *gone_row = &linkage->cache[find_slot(linkage, gone, kept_slot)];
    if (update_row(linkage, gone, gone_row) != ORDO_OK)
        return ORDO_NO_MEMORY;
    for (uint32_t other = 0; other < linkage->points->points; other++)
        kept_row->sums[other] += gone_row->sums[other];
    kept_row->points += gone_row->points;
    gone_row->points = 0;

    /* Swapping one link of each ring joins the two. */
    uint32_t after_kept = linkage->next_members[kept];
    linkage->next_members[kept] = linkage->next_members[gone];
    linkage->next_members[gone] = after_kept;
    linkage->merges[linkage->merge_count++] = (ordo_merge){gone, kept};
    return ORDO_OK;
}

void ordo_linkage_close(ordo_linkage *linkage)
{
    for (uint32_t slot = 0; linkage->cache && slot < linkage->cache_rows; slot++)
        ordo_free(linkage->cache[slot].sums);
    ordo_free(linkage->arena.block);
}
