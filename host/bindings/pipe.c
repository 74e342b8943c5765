/* ordo.core.pipe: talks to a running program without ever blocking on it. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "bindings/support/check.h"

enum { CHUNK_BYTES = 1 << 16, LONGEST_WAIT_MS = 60000 };

static int close_end(lua_State *L)
{
    const luaL_Stream *end = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    return luaL_fileresult(L, fclose(end->f) == 0, NULL);
}

static luaL_Stream *push_closed_end(lua_State *L)
{
    luaL_Stream *end = lua_newuserdatauv(L, sizeof *end, 0);
    *end = (luaL_Stream){0};
    luaL_setmetatable(L, LUA_FILEHANDLE);
    return end;
}

static int pipe_open(lua_State *L)
{
    luaL_Stream *ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = push_closed_end(L);
    int descriptors[2];
    if (pipe2(descriptors, O_CLOEXEC) != 0)
        ordo_fail(L, "cannot make a pipe: %s", strerror(errno));
    for (int i = 0; i < 2; i++) {
        ends[i]->f = fdopen(descriptors[i], i == 0 ? "r" : "w");
        if (ends[i]->f)
            ends[i]->closef = close_end;
        else
            close(descriptors[i]);
    }
    if (!ends[0]->f || !ends[1]->f)
        ordo_fail(L, "not enough memory");
    return 2;
}

static int check_descriptor(lua_State *L, int index)
{
    const luaL_Stream *end = luaL_checkudata(L, index, LUA_FILEHANDLE);
    luaL_argcheck(L, end->closef != NULL, index, "the file is closed");
    return fileno(end->f);
}

static void push_available(lua_State *L, const struct pollfd *source)
{
    char chunk[CHUNK_BYTES];
    ssize_t length = source->revents & POLLIN ? read(source->fd, chunk, sizeof chunk) : 0;
    lua_pushlstring(L, chunk, length > 0 ? (size_t)length : 0);
}

static int pipe_exchange(lua_State *L)
{
    struct pollfd watched[] = {
        {.fd = check_descriptor(L, 1), .events = POLLOUT},
        {.fd = check_descriptor(L, 2), .events = POLLIN},
        {.fd = check_descriptor(L, 3), .events = POLLIN},
    };
    size_t length = 0;
    const char *message = luaL_checklstring(L, 4, &length);
    size_t sent = (size_t)ordo_check_range(L, 5, 0, (lua_Integer)length, "the bytes sent");
    int patience = (int)ordo_check_range(L, 6, 0, LONGEST_WAIT_MS, "the milliseconds to wait");
    if (sent == length)
        watched[0].fd = -1;
    if (poll(watched, 3, patience) < 0 && errno != EINTR)
        ordo_fail(L, "cannot wait for a program: %s", strerror(errno));
    if (watched[0].revents == POLLOUT) {
        fcntl(watched[0].fd, F_SETFL, O_NONBLOCK);
        ssize_t written = write(watched[0].fd, message + sent, length - sent);
        sent += written > 0 ? (size_t)written : 0;
    }
    lua_pushinteger(L, (lua_Integer)sent);
    push_available(L, &watched[1]);
    push_available(L, &watched[2]);
    return 3;
}

int luaopen_ordo_core_pipe(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"exchange", pipe_exchange}, {"open", pipe_open}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
