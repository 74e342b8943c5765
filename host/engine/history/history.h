/* The results of a suite over many builds: for each build, columns of test, verdict and seconds.
 *
 * Tests are numbers from 0; their names, and what else is known of a build, stay with the caller.
 * Start from a zeroed ordo_history, add rows to the builds in any order, then finish it. */
#ifndef ORDO_ENGINE_HISTORY_H
#define ORDO_ENGINE_HISTORY_H

#include <stddef.h>
#include <stdint.h>

#include "engine/base/status.h"

/* Rising in gravity. Every code from ORDO_FAILED up is a kind of failure. */
enum { ORDO_ABSENT, ORDO_SKIPPED, ORDO_PASSED, ORDO_FAILED };

enum { ORDO_MAX_BUILDS = 10000000, ORDO_MAX_HISTORY_TESTS = 10000000 };

#define ORDO_UNTIMED (-1.0)
#define ORDO_MICROSECONDS 1e6 /* in a second */

typedef struct {
    uint32_t test;
    uint8_t verdict;
    double seconds; /* ORDO_UNTIMED if not known */
} ordo_result;

/* Once its rows are in, a build is packed: it shares the tests of the build before if they are
 * the same, and keeps times as whole microseconds if that loses nothing. */
typedef struct {
    size_t rows, capacity;
    uint32_t *tests;
    uint8_t *verdicts;
    double *seconds;        /* NULL if the times are in `microseconds`, or if there are none */
    uint32_t *microseconds; /* UINT32_MAX if not known */
    bool packed, borrows_tests;
    bool repeats_tests; /* whether a test stands on several rows; known once finished */
} ordo_build;

typedef struct {
    ordo_build *builds;
    size_t count, capacity;
    uint32_t tests; /* one past the largest test seen */
    size_t rows;    /* in all builds */
    size_t current; /* the build that got the last row */
    bool interleaved, finished;
} ordo_history;

/* Makes sure of `count` builds; the new ones are empty. */
ordo_status ordo_history_extend(ordo_history *history, size_t count);

/* Adds a row to a build, extending the history to it. A test may stand on several rows. Seconds
 * that are negative or not finite count as not known. Build after build takes least memory. */
ordo_status ordo_history_add(ordo_history *history, size_t build, ordo_result result);

/* Ends the adding. `order`, if not NULL, is a permutation of the builds, oldest first. */
ordo_status ordo_history_finish(ordo_history *history, const uint32_t *order);

/* Makes a row of a finished history say that its test was absent. A summary that has taken the
 * build in already keeps what it saw. */
void ordo_build_forget_row(ordo_build *build, size_t row);

static inline ordo_result ordo_build_row(const ordo_build *build, size_t row)
{
    ordo_result result = {build->tests[row], build->verdicts[row], ORDO_UNTIMED};
    if (build->seconds)
        result.seconds = build->seconds[row];
    else if (build->microseconds && build->microseconds[row] != UINT32_MAX)
        result.seconds = build->microseconds[row] / ORDO_MICROSECONDS;
    return result;
}

/* Takes `result` into `merged`: the graver verdict (of two failures, the first), and both times. */
void ordo_result_merge(ordo_result *merged, ordo_result result);

size_t ordo_history_bytes(const ordo_history *history);

/* Frees the builds and empties the history. */
void ordo_history_discard(ordo_history *history);

#endif
