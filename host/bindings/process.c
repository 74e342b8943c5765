/* ordo.core.process: runs a program, with no shell, in a process group of its own.
 * The group is killed when the handle is closed or collected, and the program when Ordo dies. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bindings/support/check.h"
#include "bindings/support/words.h"

#define PROCESS "ordo.Process"

enum { SHORTEST_NAP_NS = 200000, LONGEST_NAP_NS = 20000000, CANNOT_START = 127 };

typedef struct {
    pid_t id;     /* 0 once it has been waited for */
    pid_t parent; /* a forked study worker must not kill what its parent started */
} process;

typedef struct {
    char **arguments;
    const char *folder;
    FILE *streams[3];
} launch;

static _Noreturn void become_program(const launch *plan, int error_pipe)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Its group is in the background, where writing to a terminal could stop it. */
    signal(SIGTTOU, SIG_IGN);
    bool ready = !plan->folder || chdir(plan->folder) == 0;
    for (int i = 0; ready && i < 3; i++)
        ready = dup2(fileno(plan->streams[i]), i) >= 0;
    /* Else the program would inherit, and keep, the locks that Ordo holds. The C library has
     * no wrapper for this call before version 2.34. */
    syscall(SYS_close_range, 3, ~0U, CLOSE_RANGE_CLOEXEC);
    if (ready)
        execvp(plan->arguments[0], plan->arguments);
    int error = errno;
    _exit(write(error_pipe, &error, sizeof error) > 0 ? CANNOT_START : 1);
}

/* Returns 0, or why the program did not start. */
static int start(const launch *plan, process *child)
{
    int error_pipe[2];
    if (pipe2(error_pipe, O_CLOEXEC) != 0)
        return errno;
    pid_t id = fork();
    if (id == 0)
        become_program(plan, error_pipe[1]);
    int error = id < 0 ? errno : 0;
    close(error_pipe[1]);
    if (id > 0) {
        *child = (process){id, getpid()};
        if (read(error_pipe[0], &error, sizeof error) <= 0)
            error = 0;
    }
    close(error_pipe[0]);
    return error;
}

static int process_close(lua_State *L)
{
    process *child = luaL_checkudata(L, 1, PROCESS);
    if (child->id && child->parent == getpid()) {
        kill(-child->id, SIGKILL);
        kill(child->id, SIGKILL);
        waitpid(child->id, NULL, 0);
    }
    child->id = 0;
    return 0;
}

static int process_start(lua_State *L)
{
    launch plan = {.folder = lua_isnil(L, 2) ? NULL : ordo_check_text(L, 2)};
    for (int i = 0; i < 3; i++) {
        luaL_Stream *stream = luaL_checkudata(L, 3 + i, LUA_FILEHANDLE);
        luaL_argcheck(L, stream->closef != NULL, 3 + i, "the file is closed");
        plan.streams[i] = stream->f;
    }
    plan.arguments = ordo_check_words(L, 1);
    if (!plan.arguments[0])
        ordo_fail(L, "no program is named");
    process *child = lua_newuserdatauv(L, sizeof *child, 0);
    *child = (process){0};
    luaL_setmetatable(L, PROCESS);

    fflush(NULL);
    int error = start(&plan, child);
    if (!error)
        return 1;
    errno = error;
    return luaL_fileresult(L, 0, NULL);
}

static void push_outcome(lua_State *L, int status, const struct rusage *usage)
{
    lua_newtable(L);
    lua_pushinteger(L, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    lua_setfield(L, -2, "code");
    lua_pushinteger(L, (lua_Integer)usage->ru_maxrss * 1024);
    lua_setfield(L, -2, "peak_memory");
}

static int process_wait(lua_State *L)
{
    process *child = luaL_checkudata(L, 1, PROCESS);
    luaL_argcheck(L, child->id, 1, "the process has ended");
    double seconds_left = luaL_checknumber(L, 2);
    for (long nap = SHORTEST_NAP_NS;; nap = nap < LONGEST_NAP_NS ? nap + nap / 4 : nap) {
        int status = 0;
        struct rusage usage;
        pid_t ended = wait4(child->id, &status, WNOHANG, &usage);
        if (ended < 0)
            return luaL_error(L, "cannot wait for a program: %s", strerror(errno));
        if (ended > 0) {
            child->id = 0;
            push_outcome(L, status, &usage);
            return 1;
        }
        if (ordo_interrupted())
            ordo_check_status(L, ORDO_INTERRUPTED);
        if (!(seconds_left > 0))
            return 0;
        nanosleep(&(struct timespec){.tv_nsec = nap}, NULL);
        seconds_left -= (double)nap / 1e9;
    }
}

static int process_id(lua_State *L)
{
    const process *child = luaL_checkudata(L, 1, PROCESS);
    lua_pushinteger(L, child->id);
    return 1;
}

int luaopen_ordo_core_process(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__close", process_close}, {"__gc", process_close}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"id", process_id}, {"kill", process_close}, {"wait", process_wait}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"start", process_start}, {NULL, NULL}};
    ordo_new_type(L, PROCESS, metamethods, methods);
    luaL_newlib(L, functions);
    return 1;
}
