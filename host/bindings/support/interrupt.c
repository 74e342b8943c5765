#include "bindings/support/interrupt.h"

#include <signal.h>

#include "bindings/support/fail.h"
#include "engine/base/status.h"

static lua_State *main_state;

static void raise_interrupt(lua_State *L, lua_Debug *frame)
{
    (void)frame;
    ordo_clear_interrupt();
    ordo_fail(L, "%s", ordo_strerror(ORDO_INTERRUPTED));
}

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    ordo_set_interrupted(true);
    /* Setting a hook is the one thing that Lua allows a signal handler to do. */
    lua_sethook(main_state, raise_interrupt, LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, 1);
}

void ordo_catch_interrupts(lua_State *L)
{
    /* No SA_RESTART: a blocked read must return, so that the error can be raised. */
    struct sigaction action = {.sa_handler = L ? on_interrupt : SIG_DFL, .sa_flags = SA_RESETHAND};
    if (L)
        main_state = L;
    sigaction(SIGINT, &action, NULL);
}

void ordo_clear_interrupt(void)
{
    lua_sethook(main_state, NULL, 0, 0);
    ordo_set_interrupted(false);
    ordo_catch_interrupts(main_state);
}
