/* ordo.core.worker: forks a copy of this Lua state, and passes whole messages to and from it.
 * A worker is killed when its handle is closed or collected, and when its parent dies. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bindings/support/check.h"
#include "engine/base/threads.h"

#define CHANNEL "ordo.Channel"

enum { LONGEST_WAIT_MS = 60000 };

typedef struct {
    int socket;   /* -1 once closed */
    pid_t worker; /* 0 on the worker's side, and once it has been waited for */
    pid_t parent; /* a worker inherits its siblings' handles, and must not kill them */
} channel;

static channel *check_open(lua_State *L, int index)
{
    channel *link = luaL_checkudata(L, index, CHANNEL);
    luaL_argcheck(L, link->socket >= 0, index, "the channel is closed");
    return link;
}

/* The engine's threads end with the call that started them, so none is alive here. */
static _Noreturn void become_worker(lua_State *L, pid_t parent)
{
    /* The workers fill the cores already. */
    ordo_set_threads(1);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    /* Ctrl-C reaches the whole group; the parent alone decides what it means. */
    signal(SIGINT, SIG_IGN);
    int status = lua_pcall(L, 1, 0, 0);
    if (status != LUA_OK && lua_type(L, -1) == LUA_TSTRING)
        fprintf(stderr, "ordo: %s\n", lua_tostring(L, -1));
    fflush(NULL);
    _exit(status != LUA_OK);
}

static int worker_start(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    channel *link = lua_newuserdatauv(L, sizeof *link, 0);
    *link = (channel){.socket = -1, .parent = getpid()};
    luaL_setmetatable(L, CHANNEL);

    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        ordo_fail(L, "cannot start a worker: %s", strerror(errno));
    /* Else what is buffered would be written once by each process. */
    fflush(NULL);
    pid_t id = fork();
    int error = errno;
    link->socket = ends[id == 0];
    close(ends[id != 0]);
    if (id == 0)
        become_worker(L, link->parent);
    if (id < 0)
        ordo_fail(L, "cannot start a worker: %s", strerror(error));
    link->worker = id;
    return 1;
}

static bool send_all(int socket, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t sent = send(socket, bytes, length, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        if (sent > 0) {
            bytes += sent;
            length -= (size_t)sent;
        }
    }
    return true;
}

static bool receive_all(lua_State *L, int socket, char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t received = recv(socket, bytes, length, 0);
        if (received == 0 || (received < 0 && errno != EINTR))
            return false;
        if (received > 0) {
            bytes += received;
            length -= (size_t)received;
        } else if (ordo_interrupted()) {
            ordo_check_status(L, ORDO_INTERRUPTED);
        }
    }
    return true;
}

static int channel_send(lua_State *L)
{
    const channel *link = check_open(L, 1);
    size_t length = 0;
    const char *message = luaL_checklstring(L, 2, &length);
    /* One write, so that the other side wakes once. */
    lua_pushlstring(L, (const char *)&length, sizeof length);
    lua_pushlstring(L, message, length);
    lua_concat(L, 2);
    /* A worker is killed once its last message is in, so what it printed must be out by then. */
    fflush(NULL);
    lua_pushboolean(L, send_all(link->socket, lua_tostring(L, -1), sizeof length + length));
    return 1;
}

static int channel_receive(lua_State *L)
{
    const channel *link = check_open(L, 1);
    size_t length = 0;
    if (!receive_all(L, link->socket, (char *)&length, sizeof length))
        return 0;
    luaL_Buffer message;
    if (!receive_all(L, link->socket, luaL_buffinitsize(L, &message, length), length))
        return 0;
    luaL_pushresultsize(&message, length);
    return 1;
}

static int channel_close(lua_State *L)
{
    channel *link = luaL_checkudata(L, 1, CHANNEL);
    int status = 0;
    bool owned = link->worker && link->parent == getpid();
    if (owned) {
        kill(link->worker, SIGKILL);
        while (waitpid(link->worker, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    if (link->socket >= 0)
        close(link->socket);
    *link = (channel){.socket = -1};
    if (!owned)
        return 0;
    if (WIFSIGNALED(status))
        lua_pushfstring(L, "signal %d: %s", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        lua_pushfstring(L, "exit status %d", WEXITSTATUS(status));
    return 1;
}

static int worker_ready(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    int patience = (int)ordo_check_range(L, 2, 0, LONGEST_WAIT_MS, "the milliseconds to wait");
    size_t count = lua_rawlen(L, 1);
    struct pollfd *watched = ordo_push_scratch(L, count, sizeof *watched);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        watched[i] = (struct pollfd){.fd = check_open(L, lua_gettop(L))->socket, .events = POLLIN};
        lua_pop(L, 1);
    }
    if (poll(watched, count, patience) < 0 && errno != EINTR)
        ordo_fail(L, "cannot wait for the workers: %s", strerror(errno));
    lua_newtable(L);
    lua_Integer ready = 0;
    for (size_t i = 0; i < count; i++) {
        if (watched[i].revents) {
            lua_rawgeti(L, 1, (lua_Integer)i + 1);
            lua_rawseti(L, -2, ++ready);
        }
    }
    return 1;
}

int luaopen_ordo_core_worker(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__close", channel_close}, {"__gc", channel_close}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"close", channel_close},
                                       {"receive", channel_receive},
                                       {"send", channel_send},
                                       {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"ready", worker_ready}, {"start", worker_start}, {NULL, NULL}};
    ordo_new_type(L, CHANNEL, metamethods, methods);
    luaL_newlib(L, functions);
    return 1;
}
