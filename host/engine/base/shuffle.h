/* A shuffle for searches, which do little else. */
#ifndef ORDO_ENGINE_BASE_SHUFFLE_H
#define ORDO_ENGINE_BASE_SHUFFLE_H

#include "engine/base/rng.h"

/* As ordo_rng_shuffle with fewer draws, and so with another result. */
void ordo_shuffle_quickly(ordo_rng *rng, uint32_t *items, size_t count);

#endif
