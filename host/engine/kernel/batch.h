/* Many orders side by side, one in each vector lane. */
#ifndef ORDO_ENGINE_KERNEL_BATCH_H
#define ORDO_ENGINE_KERNEL_BATCH_H

#include <stddef.h>
#include <stdint.h>

enum { ORDO_LANES = 32 };

typedef struct {
    _Alignas(64) int16_t of_order[ORDO_LANES];
} ordo_lanes;

typedef struct {
    uint32_t rows, units;
} ordo_batch_column;

/* Orders whose APLC is worked out side by side, one in each vector lane. */
typedef struct {
    ordo_lanes *positions; /* by row */
    ordo_batch_column *columns;
    size_t column_count;
    uint16_t *rows; /* of each column in turn */
} ordo_order_batch;

/* The position, from 1, at which each order first covers a column. */
typedef struct {
    _Alignas(64) int32_t of_order[ORDO_LANES];
} ordo_first_positions;

#endif
