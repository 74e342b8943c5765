/* ordo.core.foreground: runs one program in Ordo's place. It keeps Ordo's terminal, streams and
 * process group, and gets the signals that are sent to Ordo. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bindings/support/check.h"
#include "bindings/support/words.h"

enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127, KILLED_BY_SIGNAL = 128, CHUNK_BYTES = 1 << 16 };

/* Which of the program's streams Ordo reads. Each value is also the number of pipes. */
typedef enum { READ_NOTHING, READ_OUTPUT, READ_BOTH } capture;
static const char *const CAPTURES[] = {"nothing", "output", "both", NULL};

static const int PASSED_ON[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
#define PASSED_ON_COUNT (sizeof PASSED_ON / sizeof *PASSED_ON)

static struct sigaction before[PASSED_ON_COUNT];
static void (*interrupt_lua)(int);
static bool is_watching;
static volatile sig_atomic_t child, first_signal;
static struct pollfd pipes[READ_BOTH] = {{.fd = -1, .events = POLLIN},
                                         {.fd = -1, .events = POLLIN}};

static void on_signal(int number, siginfo_t *about, void *context)
{
    (void)context;
    int error = errno;
    if (!first_signal)
        first_signal = number;
    /* What the terminal sends goes to the whole group, so the program has it already. The
     * exception is a hang-up, which only the leader of a session gets. */
    bool has_it = about->si_code == SI_KERNEL && !(number == SIGHUP && getsid(0) == getpid());
    if (child && !has_it)
        kill(child, number);
    else if (!child && interrupt_lua)
        interrupt_lua(SIGINT);
    errno = error;
}

static void on_child_end(int number)
{
    (void)number;
}

static void catch_signals(void)
{
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < PASSED_ON_COUNT; i++) {
        if (!is_watching)
            sigaction(PASSED_ON[i], NULL, &before[i]);
        /* A signal that is ignored, as a hang-up is under nohup, stays ignored. */
        if (before[i].sa_handler == SIG_IGN)
            continue;
        if (PASSED_ON[i] == SIGINT && before[i].sa_handler != SIG_DFL)
            interrupt_lua = before[i].sa_handler;
        sigaction(PASSED_ON[i], &action, NULL);
    }
    is_watching = true;
    /* A handler makes the program's end cut a wait short. */
    action = (struct sigaction){.sa_handler = on_child_end, .sa_flags = SA_RESTART};
    sigaction(SIGCHLD, &action, NULL);
}

static int foreground_watch_signals(lua_State *L)
{
    (void)L;
    catch_signals();
    return 0;
}

static int foreground_signal(lua_State *L)
{
    if (first_signal)
        lua_pushinteger(L, first_signal);
    else
        lua_pushnil(L);
    return 1;
}

static _Noreturn void become_program(char **words, char **variables, const int *writing_ends,
                                     const sigset_t *mask)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i = 0; i < PASSED_ON_COUNT; i++)
        signal(PASSED_ON[i], before[i].sa_handler == SIG_IGN ? SIG_IGN : SIG_DFL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    for (char **variable = variables; *variable; variable++)
        putenv(*variable);
    if (writing_ends[0] >= 0)
        dup2(writing_ends[0], STDOUT_FILENO);
    if (writing_ends[1] >= 0) {
        dup2(writing_ends[1], STDERR_FILENO);
        /* Nobody would see a prompt, so none may wait for an answer. */
        int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
        if (nothing >= 0)
            dup2(nothing, STDIN_FILENO);
    }
    execvp(words[0], words);
    int error = errno;
    dprintf(STDERR_FILENO, "ordo: cannot run %s: %s\n", words[0], strerror(error));
    _exit(error == ENOENT ? NOT_FOUND : NOT_EXECUTABLE);
}

static void close_end(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static bool open_pipes(capture wanted, int *writing_ends)
{
    for (size_t i = 0; i < READ_BOTH && i < (size_t)wanted; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        pipes[i].fd = ends[0];
        writing_ends[i] = ends[1];
    }
    return true;
}

static int foreground_start(lua_State *L)
{
    capture wanted = (capture)luaL_checkoption(L, 3, "nothing", CAPTURES);
    char **words = ordo_check_words(L, 1);
    char **variables = ordo_check_words(L, 2);
    luaL_argcheck(L, words[0], 1, "no program is named");
    if (child)
        return luaL_error(L, "a program is in the foreground already");

    /* A signal must wait until it is known whom to pass it to. */
    sigset_t all;
    sigset_t mask;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &mask);
    catch_signals();
    fflush(NULL);
    int writing_ends[READ_BOTH] = {-1, -1};
    errno = EINTR;
    pid_t id = !first_signal && open_pipes(wanted, writing_ends) ? fork() : -1;
    if (id == 0)
        become_program(words, variables, writing_ends, &mask);
    int error = errno;
    for (size_t i = 0; i < READ_BOTH; i++) {
        close_end(&writing_ends[i]);
        if (id < 0)
            close_end(&pipes[i].fd);
    }
    child = id > 0 ? id : 0;
    sigprocmask(SIG_SETMASK, &mask, NULL);
    if (id < 0)
        ordo_fail(L, "cannot start %s: %s", words[0], strerror(error));
    return 0;
}

/* Pushes what a pipe holds now. That is bounded, since a daemon may go on writing to it. */
static void push_waiting_text(lua_State *L, int *descriptor)
{
    int capacity = *descriptor >= 0 ? fcntl(*descriptor, F_GETPIPE_SZ) : 0;
    size_t size = capacity > CHUNK_BYTES ? (size_t)capacity : CHUNK_BYTES;
    luaL_Buffer text;
    ssize_t length = 0;
    luaL_buffinit(L, &text);
    if (*descriptor >= 0)
        length = read(*descriptor, luaL_prepbuffsize(&text, size), size);
    if (length == 0)
        close_end(descriptor);
    luaL_pushresultsize(&text, length > 0 ? (size_t)length : 0);
}

static void push_ending(lua_State *L, int status)
{
    lua_newtable(L);
    lua_pushinteger(L,
                    WIFEXITED(status) ? WEXITSTATUS(status) : KILLED_BY_SIGNAL + WTERMSIG(status));
    lua_setfield(L, -2, "code");
    lua_pushboolean(L, first_signal != 0);
    lua_setfield(L, -2, "interrupted");
    if (WIFSIGNALED(status)) {
        lua_pushinteger(L, WTERMSIG(status));
        lua_setfield(L, -2, "signal");
    }
}

static int foreground_wait(lua_State *L)
{
    int milliseconds = (int)ordo_check_range(L, 1, 0, 1000, "the milliseconds");
    if (!child)
        return luaL_error(L, "no program is in the foreground");
    int status = 0;
    pid_t ended = waitpid(child, &status, WNOHANG);
    if (ended == 0) {
        poll(pipes, READ_BOTH, milliseconds);
        ended = waitpid(child, &status, WNOHANG);
    }
    int error = errno;
    if (ended != 0)
        child = 0;
    if (ended > 0)
        push_ending(L, status);
    else
        lua_pushnil(L);
    for (size_t i = 0; i < READ_BOTH; i++) {
        push_waiting_text(L, &pipes[i].fd);
        if (ended != 0)
            close_end(&pipes[i].fd);
    }
    if (ended < 0)
        return luaL_error(L, "cannot wait for a program: %s", strerror(error));
    return 1 + READ_BOTH;
}

static int foreground_die(lua_State *L)
{
    int number = (int)ordo_check_range(L, 1, 1, SIGRTMAX, "the signal");
    fflush(NULL);
    /* Ordo's core file would take the place of the program's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(number, SIG_DFL);
    raise(number);
    return 0;
}

int luaopen_ordo_core_foreground(lua_State *L)
{
    static const luaL_Reg functions[] = {{"die", foreground_die},
                                         {"signal", foreground_signal},
                                         {"start", foreground_start},
                                         {"wait", foreground_wait},
                                         {"watch_signals", foreground_watch_signals},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
