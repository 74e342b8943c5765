/* Scoring orders side by side, with weights. */
#ifndef ORDO_ENGINE_KERNEL_NUMBERS_BATCHES_H
#define ORDO_ENGINE_KERNEL_NUMBERS_BATCHES_H

#include "engine/kernel/numbers/lanes.h"

TARGET static void batch_firsts(const ordo_order_batch *batch, const uint32_t *columns,
                                ordo_first_positions *firsts)
{
    typedef int16_t positions __attribute__((vector_size(sizeof(lanes)), may_alias));
    enum { PARTS = sizeof(ordo_lanes) / sizeof(positions) };
    const uint16_t *row = batch->rows;
    for (size_t i = 0; i < batch->column_count; i++) {
        const uint16_t *end = row + batch->columns[i].rows;
        ordo_lanes least = batch->positions[end[-1]];
        positions *parts = (positions *)&least;
        for (; row + 1 < end; row += 2) {
            const positions *one = (const positions *)&batch->positions[row[0]];
            const positions *other = (const positions *)&batch->positions[row[1]];
            for (size_t part = 0; part < PARTS; part++)
                parts[part] = (positions)earlier(parts[part], earlier(one[part], other[part]));
        }
        row = end;
        for (size_t lane = 0; lane < ORDO_LANES; lane++)
            firsts[columns[i]].of_order[lane] = least.of_order[lane];
    }
}

TARGET static void batch_areas(const ordo_first_positions *firsts, const double *weights,
                               size_t columns, double end, double *areas)
{
    lanes sums[ORDO_LANES / WIDTH] = {0};
    for (size_t column = 0; column < columns; column++)
        for (size_t i = 0; i < ORDO_LANES / WIDTH; i++)
            sums[i] += weights[column] * (end - from_integers(firsts[column].of_order + i * WIDTH));
    memcpy(areas, sums, sizeof sums);
}

#endif
