#include "bindings/support/fitness.h"

#include "bindings/support/types.h"

#define FITNESS "ordo.Fitness"

static int fitness_free(lua_State *L)
{
    ordo_fitness *fitness = luaL_checkudata(L, 1, FITNESS);
    ordo_fitness_close(fitness);
    *fitness = (ordo_fitness){0};
    return 0;
}

void ordo_define_fitness(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", fitness_free}, {NULL, NULL}};
    ordo_new_type(L, FITNESS, metamethods, NULL);
}

const ordo_fitness *ordo_fitness_of(lua_State *L, int matrix_index)
{
    lua_getiuservalue(L, matrix_index, ORDO_FITNESS);
    ordo_fitness *fitness = lua_touserdata(L, -1);
    if (fitness && fitness->prepared)
        return fitness;
    fitness = ordo_push_object(L, FITNESS, "ordo.core.batch", sizeof *fitness, 0);
    ordo_check_status(L, ordo_fitness_open(fitness, ordo_check_matrix(L, matrix_index), true));
    lua_setiuservalue(L, matrix_index, ORDO_FITNESS);
    ordo_charge_collector(L, fitness->arena.used + fitness->index_arena.used);
    return fitness;
}
