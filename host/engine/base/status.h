/* How engine calls end, and how a long one is asked to stop. */
#ifndef ORDO_ENGINE_BASE_STATUS_H
#define ORDO_ENGINE_BASE_STATUS_H

#include <stdbool.h>

typedef enum {
    ORDO_OK,
    ORDO_NO_MEMORY,
    ORDO_INTERRUPTED,
    ORDO_TOO_LARGE,
    ORDO_BAD_INPUT,
    ORDO_NO_SCORE, /* nothing is detected or covered, so the score is undefined */
} ordo_status;

const char *ordo_strerror(ordo_status status);

/* Sets or clears the request to stop. Safe in a signal handler. */
void ordo_set_interrupted(bool requested);

/* Long loops poll this and return ORDO_INTERRUPTED. */
bool ordo_interrupted(void);

#endif
