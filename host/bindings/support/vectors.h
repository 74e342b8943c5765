/* Vectors as Lua sees them. lua/ordo/data/vector.lua documents their methods. */
#ifndef ORDO_BINDINGS_VECTORS_H
#define ORDO_BINDINGS_VECTORS_H

#include "bindings/support/check.h"
#include "engine/vector/vector.h"

#define ORDO_VECTOR "ordo.Vector"

/* An order is a userdata of test indices. It can be read wherever a vector can. */
#define ORDO_ORDER "ordo.Order"

static inline size_t ordo_order_length(lua_State *L, int index)
{
    return lua_rawlen(L, index) / sizeof(uint32_t);
}

/* What an item becomes in Lua. Each kind can hold the values of those before it. */
typedef enum { ORDO_BOOLEANS, ORDO_INTEGERS, ORDO_FLOATS } ordo_item_kind;

typedef struct ordo_lua_vector {
    uint64_t tag;
    ordo_vector numbers;
    ordo_item_kind kind;

    /* A live vector shows part of a changing `source`, which is also its user value. It is brought
     * up to date whenever it is read, and Lua cannot write to it. */
    void (*refresh)(lua_State *L, struct ordo_lua_vector *vector);
    void *source;
    const struct ordo_view *view; /* or NULL: the engine's side of it, which knows its peaks */
} ordo_lua_vector;

/* Pushes a vector whose values the caller is to write. */
ordo_lua_vector *ordo_push_vector(lua_State *L, size_t count, ordo_item_kind kind);

/* Pushes a live vector of the userdata at `source_index`. */
ordo_lua_vector *ordo_push_live_vector(lua_State *L, size_t count, int source_index,
                                       void (*refresh)(lua_State *, ordo_lua_vector *));

/* Pushes a vector of `values`, each plus `offset`: 1 turns indices into Lua's. */
void ordo_push_integer_vector(lua_State *L, const uint32_t *values, size_t count, int offset);

/* The vector at `index`, up to date, or NULL if the value there is something else. */
ordo_lua_vector *ordo_test_vector(lua_State *L, int index);

/* A vector to read. A list or an order is replaced on the stack by a vector. */
ordo_lua_vector *ordo_check_vector(lua_State *L, int index);

/* The same, for one that must have `count` items. */
ordo_lua_vector *ordo_check_vector_of(lua_State *L, int index, size_t count);

/* A vector to change. */
ordo_lua_vector *ordo_check_writable_vector(lua_State *L, int index);

/* Where a result goes: the vector at `index` or, if that is nil, a new one. Pushes it. */
ordo_lua_vector *ordo_push_result(lua_State *L, int index, size_t count, ordo_item_kind kind);

/* Reads a list, vector or order of numbers from 1 to `most` into pushed scratch, counted from 0. */
uint32_t *ordo_check_indices(lua_State *L, int index, uint32_t most, const char *what,
                             size_t *count);

typedef struct {
    const uint32_t *places; /* from 0, in pushed scratch */
    size_t count;
} ordo_places;

/* Places among `length`, given as indices or as a mask. */
ordo_places ordo_check_places(lua_State *L, int index, uint32_t length);

ordo_places ordo_push_true_places(lua_State *L, ordo_vector mask);

/* Reads a number or a boolean. False if the value at `index` is neither. */
bool ordo_read_item(lua_State *L, int index, double *value, ordo_item_kind *kind);

void ordo_push_item(lua_State *L, double value, ordo_item_kind kind);

/* Pushes a plain list of the items. */
void ordo_push_items(lua_State *L, const ordo_lua_vector *vector);

static inline ordo_item_kind ordo_wider_kind(ordo_item_kind first, ordo_item_kind second)
{
    return first > second ? first : second;
}

#endif
