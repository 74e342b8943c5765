#include "engine/base/status.h"

#include <stdatomic.h>

static atomic_bool stop_requested;

const char *ordo_strerror(ordo_status status)
{
    switch (status) {
    case ORDO_OK:
        return "no error";
    case ORDO_NO_MEMORY:
        return "not enough memory";
    case ORDO_INTERRUPTED:
        return "interrupted!";
    case ORDO_TOO_LARGE:
        return "the input is past a size limit";
    case ORDO_BAD_INPUT:
        return "the input is malformed";
    case ORDO_NO_SCORE:
        return "there is nothing to score";
    }
    return "unknown status";
}

void ordo_set_interrupted(bool requested)
{
    atomic_store_explicit(&stop_requested, requested, memory_order_relaxed);
}

bool ordo_interrupted(void)
{
    return atomic_load_explicit(&stop_requested, memory_order_relaxed);
}
