/* The residual weight of each unit: what is left of its weight as a greedy order places tests. */
#ifndef ORDO_ENGINE_TECHNIQUES_RESIDUAL_H
#define ORDO_ENGINE_TECHNIQUES_RESIDUAL_H

#include "engine/matrix/prepare.h"
#include "engine/techniques/shares.h"

/* How a test that covers share s of a unit lowers the unit's residual weight. */
typedef struct {
    bool subtracts; /* subtracts s times the starting weight, or else... */
    double decay;   /* ...multiplies it by 1 - decay * s */
} ordo_discount;

typedef struct {
    const ordo_shares *shares;
    /* Without shares or weights, units that have the same tests always weigh the same. Then this is
     * not NULL, and each of its columns is treated as one unit that counts several times. */
    const ordo_prepared *merged;
    ordo_discount discount;
    uint64_t *start;   /* per unit, its scaled weight */
    double *now;       /* per unit, on the scale of `start` until rescaled */
    uint32_t *waiting; /* per unit, the group's unplaced tests that cover it */
    uint32_t *live;    /* the units that the group's tests cover */
    uint32_t live_count;
    uint64_t left; /* the residual weight of the units that a waiting test covers */
    uint32_t *scratch;
} ordo_residual;

/* `weights`: one per unit, or NULL. The caller closes `residual`, on failure too. */
ordo_status ordo_residual_open(ordo_residual *residual, const ordo_shares *shares,
                               const double *weights, ordo_discount discount);
void ordo_residual_close(ordo_residual *residual);

/* Starts on a new group of tests. Every test of the last group must have been placed. */
void ordo_residual_start_group(ordo_residual *residual, const uint32_t *tests, uint32_t count);

/* Gives every unit its starting weight back. */
void ordo_residual_reset(ordo_residual *residual);

uint64_t ordo_residual_gain(const ordo_residual *residual, uint32_t test);

/* Discounts the units that the test covers. Returns true if all weights were then scaled up, to
 * keep their precision; otherwise no test's gain has risen. */
bool ordo_residual_place(ordo_residual *residual, uint32_t test);

#endif
