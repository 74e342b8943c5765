/* The parts of ordo.core.vector. Each adds its methods to the table on top of the stack. */
#ifndef ORDO_BINDINGS_VECTOR_METHODS_H
#define ORDO_BINDINGS_VECTOR_METHODS_H

#include "bindings/support/vectors.h"

void ordo_add_elementwise_methods(lua_State *L);
void ordo_add_reducing_methods(lua_State *L);
void ordo_add_indexing_methods(lua_State *L);

/* `vector[places]` and `vector[places] = values`, where the places are numbers or a mask. */
int ordo_vector_take(lua_State *L);
int ordo_vector_put(lua_State *L);

/* `matrix * vector` and `vector * matrix`. A third argument is the vector to write to. */
int ordo_matrix_times_vector(lua_State *L);
int ordo_vector_times_matrix(lua_State *L);

#endif
