/* The userdata that bindings pass to each other: matrices, orders, weights and generators. */
#ifndef ORDO_BINDINGS_TYPES_H
#define ORDO_BINDINGS_TYPES_H

#include "bindings/support/collector.h"
#include "bindings/support/vectors.h"
#include "engine/base/rng.h"
#include "engine/matrix/matrix.h"

#define ORDO_MATRIX "ordo.Matrix"
#define ORDO_RNG "ordo.Rng"

/* The user values of a matrix. Lists of names are shared and never changed. */
enum { ORDO_TEST_NAMES = 1, ORDO_UNIT_NAMES, ORDO_ABOUT };

/* After those it keeps what would be costly to work out again for each call. */
enum { ORDO_UNIT_PRODUCT = ORDO_ABOUT + 1, ORDO_TEST_PRODUCT, ORDO_FITNESS, ORDO_TRANSPOSE };

/* An order has its tests' names too, and then this. */
enum { ORDO_POSITIONS = ORDO_TEST_NAMES + 1 };

/* Pushes a userdata of `size` zeroed bytes, loading `module`, which defines `type`, if need be. */
void *ordo_push_object(lua_State *L, const char *type, const char *module, size_t size,
                       int user_values);

ordo_matrix *ordo_check_matrix(lua_State *L, int index);

/* Pushes an empty owner and returns the slot for an engine call to fill. Pass that call's
 * status to ordo_adopt_matrix, with the owner still on top. */
ordo_matrix **ordo_push_matrix(lua_State *L);
void ordo_adopt_matrix(lua_State *L, ordo_status status);

/* Raises unless the matrix or order at `index` has the tests of the matrix at `matrix_index`:
 * as many, and the same names where both have names. */
void ordo_check_same_suite(lua_State *L, int index, int matrix_index);

/* Pushes an order of the tests of the matrix at `matrix_index`, for the caller to fill. */
uint32_t *ordo_push_order(lua_State *L, int matrix_index);

/* An order of the tests of the matrix at `matrix_index`. A list or a vector that is a permutation
 * is replaced on the stack by an order. The optional form gives NULL for nil. */
const uint32_t *ordo_check_order(lua_State *L, int index, int matrix_index);
const uint32_t *ordo_optional_order(lua_State *L, int index, int matrix_index);

/* Pushes a vector of each test's position in the order at `index`. The order keeps it for the next
 * call, so it must not be changed. */
const ordo_lua_vector *ordo_push_positions(lua_State *L, int index);

/* `count` finite, non-negative numbers. A Lua list is replaced on the stack by a vector.
 * Errors speak of one `noun` per `owner`: "weight" and "unit", or "cost" and "test". */
const double *ordo_check_numbers(lua_State *L, int index, size_t count, const char *noun,
                                 const char *owner);

/* The same for the weights of a matrix's units, and NULL for nil. */
const double *ordo_optional_weights(lua_State *L, int index, const ordo_matrix *matrix);

ordo_rng *ordo_check_rng(lua_State *L, int index);

#endif
