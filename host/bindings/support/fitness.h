/* The index by which many orders of a matrix are scored. */
#ifndef ORDO_BINDINGS_FITNESS_H
#define ORDO_BINDINGS_FITNESS_H

#include "bindings/support/check.h"
#include "engine/score/fitness.h"

/* Defines its type. ordo.core.batch does this when it is loaded. */
void ordo_define_fitness(lua_State *L);

/* The index of the matrix at `matrix_index`, which keeps it for the next call. Pushes one value. */
const ordo_fitness *ordo_fitness_of(lua_State *L, int matrix_index);

#endif
