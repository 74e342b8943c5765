/* ordo.core.host: the executable's own version, kernels, built-in files and errors. */
#include <string.h>

#include "bindings/support/check.h"
#include "embedded.h"
#include "engine/kernel/kernel.h"

static int host_fail(lua_State *L)
{
    ordo_fail(L, "%s", luaL_checkstring(L, 1));
}

static int host_is_failure(lua_State *L)
{
    luaL_checkany(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, ORDO_LAST_FAILURE);
    lua_pushboolean(L, lua_isstring(L, 1) && lua_rawequal(L, 1, -1));
    return 1;
}

static int host_describe(lua_State *L)
{
    ordo_describe(L, 1);
    return 1;
}

static int host_resource(lua_State *L)
{
    const char *path = ordo_check_text(L, 1);
    for (const ordo_embedded_file *file = ordo_embedded_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            lua_pushlstring(L, file->bytes, file->length);
            return 1;
        }
    }
    return luaL_error(L, "no built-in file '%s'", path);
}

static int host_resources(lua_State *L)
{
    lua_newtable(L);
    for (int i = 0; ordo_embedded_files[i].path; i++) {
        lua_pushstring(L, ordo_embedded_files[i].path);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int host_kernel(lua_State *L)
{
    lua_pushstring(L, ordo_kernel_name());
    return 1;
}

static int host_kernels(lua_State *L)
{
    lua_newtable(L);
    for (size_t i = 0; ordo_kernel_available(i); i++) {
        lua_pushstring(L, ordo_kernel_available(i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int host_use_kernel(lua_State *L)
{
    lua_pushboolean(L, ordo_kernel_use(ordo_check_text(L, 1)));
    return 1;
}

int luaopen_ordo_core_host(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"describe", host_describe},
        {"fail", host_fail},
        {"is_failure", host_is_failure},
        {"kernel", host_kernel},
        {"kernels", host_kernels},
        {"resource", host_resource},
        {"resources", host_resources},
        {"use_kernel", host_use_kernel},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_pushliteral(L, ORDO_VERSION);
    lua_setfield(L, -2, "version");
    return 1;
}
