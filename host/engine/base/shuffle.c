#include "engine/base/shuffle.h"

#include <stdbool.h>

__extension__ typedef unsigned __int128 wide;

/* The product of the bounds stays under 2^60, so a draw is seldom rejected. */
enum { SWAPS_PER_DRAW = 4, MOST_ITEMS = 1 << 15 };

/* Lemire's method with a product of bounds: each multiplication yields one choice and leaves the
 * rest of the draw for the next. Returns false if the draw has to be rejected. */
static bool choose_several(uint64_t draw, size_t left, size_t *chosen)
{
    for (size_t i = 0; i < SWAPS_PER_DRAW; i++) {
        wide product = (wide)draw * (left - i);
        chosen[i] = (size_t)(product >> 64);
        draw = (uint64_t)product;
    }
    uint64_t bound = (left * (left - 1)) * ((left - 2) * (left - 3));
    return draw >= bound || draw >= -bound % bound;
}

void ordo_shuffle_quickly(ordo_rng *rng, uint32_t *items, size_t count)
{
    size_t left = count;
    for (; left > SWAPS_PER_DRAW && left <= MOST_ITEMS; left -= SWAPS_PER_DRAW) {
        size_t chosen[SWAPS_PER_DRAW];
        for (bool accepted = false; !accepted;)
            accepted = choose_several(ordo_rng_next(rng), left, chosen);
        for (size_t i = 0; i < SWAPS_PER_DRAW; i++) {
            uint32_t item = items[chosen[i]];
            items[chosen[i]] = items[left - 1 - i];
            items[left - 1 - i] = item;
        }
    }
    ordo_rng_shuffle(rng, items, left);
}
