/* Adaptive random orders: of some tests drawn at random, the one farthest from its nearest placed
 * test goes next. */
#ifndef ORDO_ENGINE_TECHNIQUES_ADAPTIVE_H
#define ORDO_ENGINE_TECHNIQUES_ADAPTIVE_H

#include "engine/base/rng.h"
#include "engine/techniques/point_distances.h"

typedef struct {
    ordo_metric metric;
    uint32_t candidates; /* how many to draw; 0 draws until one adds no unit to those before it */
    bool redraw;         /* draw again after every placed test, not once all drawn are placed */
} ordo_adaptive;

/* Ties go to the test drawn first. Prepares the matrix at first use. */
ordo_status ordo_order_adaptive(ordo_matrix *coverage, ordo_adaptive options, ordo_rng *rng,
                                uint32_t *order);

#endif
