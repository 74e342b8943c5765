/* ordo.core.codec: a matrix's cells as stored bytes, and back. */
#include "bindings/support/types.h"
#include "io/matrix_codec.h"
#include "io/row_differences.h"

static int codec_encode(lua_State *L)
{
    const ordo_matrix *matrix = ordo_check_matrix(L, 1);
    uint8_t **bytes = ordo_push_block_owner(L);
    size_t length = 0;
    ordo_check_status(L, ordo_matrix_encode(matrix, bytes, &length));
    lua_pushlstring(L, (const char *)*bytes, length);
    return 1;
}

static int codec_inflate(lua_State *L)
{
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    ordo_adopt_matrix(L, ordo_matrix_inflate((const uint8_t *)bytes, length, ordo_push_matrix(L)));
    return 1;
}

static int codec_difference(lua_State *L)
{
    const ordo_matrix *left = ordo_check_matrix(L, 1);
    const ordo_matrix *right = ordo_check_matrix(L, 2);
    ordo_adopt_matrix(L, ordo_matrix_difference(left, right, ordo_push_matrix(L)));
    return 1;
}

static int codec_subtract_models(lua_State *L)
{
    const ordo_matrix *matrix = ordo_check_matrix(L, 1);
    uint8_t *distances = lua_newuserdatauv(L, matrix->tests, 0);
    ordo_adopt_matrix(L, ordo_matrix_subtract_models(matrix, distances, ordo_push_matrix(L)));
    lua_pushlstring(L, (const char *)distances, matrix->tests);
    return 2;
}

static int codec_add_models(lua_State *L)
{
    const ordo_matrix *differences = ordo_check_matrix(L, 1);
    size_t length = 0;
    const uint8_t *distances = (const uint8_t *)luaL_checklstring(L, 2, &length);
    luaL_argcheck(L, length == differences->tests, 2, "expected a byte for each row");
    ordo_adopt_matrix(L, ordo_matrix_add_models(differences, distances, ordo_push_matrix(L)));
    return 1;
}

int luaopen_ordo_core_codec(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"encode", codec_encode},         {"inflate", codec_inflate},
        {"difference", codec_difference}, {"subtract_models", codec_subtract_models},
        {"add_models", codec_add_models}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
