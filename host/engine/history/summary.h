/* A number for each test that sums up its past, kept up to date as builds are taken in. */
#ifndef ORDO_ENGINE_SUMMARY_H
#define ORDO_ENGINE_SUMMARY_H

#include "engine/history/history.h"

/* What one run of a test contributes. A skipped test did not run, and contributes nothing. */
typedef enum {
    ORDO_SERIES_RAN,      /* 1 */
    ORDO_SERIES_FAILED,   /* 1 or 0 */
    ORDO_SERIES_FLIPPED,  /* 1 if it passed after a failure or failed after a pass, else 0 */
    ORDO_SERIES_SECONDS,  /* its time, if that is known */
    ORDO_SERIES_RECORDED, /* the same, but skipped tests count */
    ORDO_SERIES_SKIPPED,  /* 0, but a skipped test contributes 1 */
} ordo_series;

typedef enum {
    ORDO_SUM,     /* value * factor + x */
    ORDO_AVERAGE, /* the first x, and then value * (1 - factor) + x * factor */
    ORDO_LATEST,  /* the last build, from 1, in which x was above 0 */
} ordo_reduction;

typedef struct {
    double value;
    bool seen;       /* whether anything has contributed */
    uint8_t verdict; /* of its last run */
    ordo_result now; /* its rows in the build being taken in; otherwise absent and untimed */
} ordo_test_summary;

typedef struct {
    ordo_series series;
    ordo_reduction reduction;
    double factor;
    size_t builds; /* taken in so far; start from 0 */
} ordo_summary;

/* Makes `tests`, a slot for each of the history's, sum up its first `builds` builds. Going forward
 * costs only the builds in between, and going back starts again. A test's rows in one build count
 * as one run. Returns ORDO_OK or ORDO_INTERRUPTED. */
ordo_status ordo_summarise(const ordo_history *history, size_t builds, ordo_summary *summary,
                           ordo_test_summary *tests);

#endif
