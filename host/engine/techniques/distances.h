/* A table of the distance between every two tests. Tests with equal rows are one point. */
#ifndef ORDO_ENGINE_TECHNIQUES_DISTANCES_H
#define ORDO_ENGINE_TECHNIQUES_DISTANCES_H

#include "engine/techniques/point_distances.h"

/* The table takes 2 bytes times the square of the points: 1.8 GB at this limit. */
enum { ORDO_MAX_POINTS = 30000 };

typedef struct {
    uint32_t tests;
    uint32_t points;
    uint32_t *point_of;      /* per test; points are numbered as they are first met */
    uint32_t *prepared_rows; /* per point, its number in an ordo_point_distances */
    float *table;            /* the lower triangle, row by row */
} ordo_distances;

/* ORDO_TOO_LARGE past ORDO_MAX_POINTS. The caller frees `result`, on failure too. */
ordo_status ordo_distances_measure(const ordo_shares *shares, ordo_metric metric,
                                   ordo_distances *result);

/* The two steps of that: all but the table, then the table. */
ordo_status ordo_number_points(const ordo_point_distances *from, ordo_distances *result);
ordo_status ordo_fill_distances(ordo_point_distances *from, ordo_distances *result);

void ordo_distances_free(ordo_distances *distances);

/* The cell of two different points. */
static inline float *ordo_distance(const ordo_distances *distances, uint32_t one, uint32_t other)
{
    size_t high = one > other ? one : other;
    size_t low = one > other ? other : one;
    return distances->table + high * (high - 1) / 2 + low;
}

#endif
