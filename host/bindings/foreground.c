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

enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 };

static const int PASSED_ON[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
#define PASSED_ON_COUNT (sizeof PASSED_ON / sizeof *PASSED_ON)

static struct sigaction before[PASSED_ON_COUNT];
static volatile sig_atomic_t child, signalled;

static void pass_on(int number, siginfo_t *about, void *context)
{
    (void)context;
    int error = errno;
    signalled = true;
    /* What the terminal sends goes to the whole group, so the program has it already. The
     * exception is a hang-up, which only the leader of a session gets. */
    bool has_it = about->si_code == SI_KERNEL && !(number == SIGHUP && getsid(0) == getpid());
    if (child && !has_it)
        kill(child, number);
    errno = error;
}

static void on_child_end(int number)
{
    (void)number;
}

static void catch_signals(void)
{
    struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < PASSED_ON_COUNT; i++)
        sigaction(PASSED_ON[i], &action, &before[i]);
    /* A handler makes the program's end cut a wait short. */
    action = (struct sigaction){.sa_handler = on_child_end, .sa_flags = SA_RESTART};
    sigaction(SIGCHLD, &action, NULL);
}

static void release_signals(void)
{
    child = 0;
    for (size_t i = 0; i < PASSED_ON_COUNT; i++)
        sigaction(PASSED_ON[i], &before[i], NULL);
}

static _Noreturn void become_program(char **words, char **variables, const char *output,
                                     const sigset_t *mask)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (size_t i = 0; i < PASSED_ON_COUNT; i++)
        signal(PASSED_ON[i], before[i].sa_handler == SIG_IGN ? SIG_IGN : SIG_DFL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    for (char **variable = variables; *variable; variable++)
        putenv(*variable);
    if (output)
        dup2(open(output, O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
    execvp(words[0], words);
    int error = errno;
    dprintf(STDERR_FILENO, "ordo: cannot run %s: %s\n", words[0], strerror(error));
    _exit(error == ENOENT ? NOT_FOUND : NOT_EXECUTABLE);
}

static int foreground_start(lua_State *L)
{
    const char *output = lua_isnoneornil(L, 3) ? NULL : ordo_check_text(L, 3);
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
    signalled = false;
    catch_signals();
    fflush(NULL);
    pid_t id = fork();
    if (id == 0)
        become_program(words, variables, output, &mask);
    int error = errno;
    if (id > 0)
        child = id;
    else
        release_signals();
    sigprocmask(SIG_SETMASK, &mask, NULL);
    if (id < 0)
        ordo_fail(L, "cannot start %s: %s", words[0], strerror(error));
    return 0;
}

static int foreground_wait(lua_State *L)
{
    int milliseconds = (int)ordo_check_range(L, 1, 0, 1000, "the milliseconds");
    if (!child)
        return luaL_error(L, "no program is in the foreground");
    int status = 0;
    pid_t ended = waitpid(child, &status, WNOHANG);
    if (ended == 0) {
        poll(NULL, 0, milliseconds);
        ended = waitpid(child, &status, WNOHANG);
    }
    if (ended == 0)
        return 0;
    int error = errno;
    release_signals();
    if (ended < 0)
        return luaL_error(L, "cannot wait for a program: %s", strerror(error));

    lua_newtable(L);
    lua_pushinteger(L, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    lua_setfield(L, -2, "code");
    lua_pushboolean(L, signalled);
    lua_setfield(L, -2, "interrupted");
    if (WIFSIGNALED(status)) {
        lua_pushinteger(L, WTERMSIG(status));
        lua_setfield(L, -2, "signal");
    }
    return 1;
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
                                         {"start", foreground_start},
                                         {"wait", foreground_wait},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
