#include "engine/techniques/distances.h"

ordo_status ordo_number_points(const ordo_point_distances *from, ordo_distances *result)
{
    *result = (ordo_distances){.tests = from->shares->matrix->tests};
    result->point_of = ordo_allocate(result->tests, sizeof *result->point_of);
    result->prepared_rows = ordo_allocate(from->points, sizeof *result->prepared_rows);
    uint32_t *numbers = ordo_allocate_zeroed(from->points, sizeof *numbers); /* from 1 */
    bool allocated = result->point_of && result->prepared_rows && numbers;
    for (uint32_t test = 0; allocated && test < result->tests; test++) {
        uint32_t row = from->point_of[test];
        if (!numbers[row]) {
            result->prepared_rows[result->points] = row;
            numbers[row] = ++result->points;
        }
        result->point_of[test] = numbers[row] - 1;
    }
    ordo_free(numbers);
    return allocated ? ORDO_OK : ORDO_NO_MEMORY;
}

ordo_status ordo_fill_distances(ordo_point_distances *from, ordo_distances *result)
{
    size_t points = result->points;
    if (points > ORDO_MAX_POINTS)
        return ORDO_TOO_LARGE;
    size_t cells = points * (points - 1) / 2;
    result->table = ordo_allocate(cells, sizeof *result->table);
    float *row = ordo_prefer_huge_pages(result->table, cells * sizeof *row);
    if (!row)
        return ORDO_NO_MEMORY;
    for (uint32_t point = 0; point < points; row += point++) {
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
        ordo_point_distances_move(from, result->prepared_rows[point]);
        ordo_distances_to_some(from, result->prepared_rows, point, row);
    }
    return ORDO_OK;
}

ordo_status ordo_distances_measure(const ordo_shares *shares, ordo_metric metric,
                                   ordo_distances *result)
{
    *result = (ordo_distances){0};
    ordo_point_distances from;
    ordo_status status = ordo_point_distances_open(&from, shares, metric);
    if (status == ORDO_OK)
        status = ordo_number_points(&from, result);
    if (status == ORDO_OK)
        status = ordo_fill_distances(&from, result);
    ordo_point_distances_close(&from);
    return status;
}

void ordo_distances_free(ordo_distances *distances)
{
    ordo_free(distances->point_of);
    ordo_free(distances->prepared_rows);
    ordo_free(distances->table);
    *distances = (ordo_distances){0};
}
