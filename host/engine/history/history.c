#include "engine/history/history.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "engine/base/memory.h"

enum { FIRST_CAPACITY = 16 };
void ordo_build_forget_row(ordo_build *build, size_t row)
{
    build->verdicts[row] = ORDO_ABSENT;
    if (build->seconds)
        build->seconds[row] = ORDO_UNTIMED;
    if (build->microseconds)
        build->microseconds[row] = UINT32_MAX;
}

void ordo_result_merge(ordo_result *merged, ordo_result result)
{
    if (merged->verdict < ORDO_FAILED && result.verdict > merged->verdict)
        merged->verdict = result.verdict;
    if (result.seconds >= 0)
        merged->seconds = merged->seconds >= 0 ? merged->seconds + result.seconds : result.seconds;
}

static void free_build(ordo_build *build)
{
    if (!build->borrows_tests)
        ordo_free(build->tests);
    ordo_free(build->verdicts);
    ordo_free(build->seconds);
    ordo_free(build->microseconds);
}

/* Replaces a build by an unpacked copy with room for `capacity` rows. */
static ordo_status resize(ordo_build *build, size_t capacity)
{
    ordo_build copy = {
        .rows = build->rows,
        .capacity = capacity,
        .tests = ordo_allocate(capacity, sizeof *copy.tests),
        .verdicts = ordo_allocate(capacity, sizeof *copy.verdicts),
        .seconds = ordo_allocate(capacity, sizeof *copy.seconds),
    };
    if (!copy.tests || !copy.verdicts || !copy.seconds) {
        free_build(&copy);
        return ORDO_NO_MEMORY;
    }
    for (size_t row = 0; row < build->rows; row++) {
        ordo_result result = ordo_build_row(build, row);
        copy.tests[row] = result.test;
        copy.verdicts[row] = result.verdict;
        copy.seconds[row] = result.seconds;
    }
    free_build(build);
    *build = copy;
    return ORDO_OK;
}

static bool fits_microseconds(double seconds)
{
    double count = round(seconds * ORDO_MICROSECONDS);
    return seconds < 0 || (count < UINT32_MAX && count / ORDO_MICROSECONDS == seconds);
}

static ordo_status pack_seconds(ordo_build *build)
{
    bool timed = false;
    for (size_t row = 0; row < build->rows; row++) {
        if (!fits_microseconds(build->seconds[row]))
            return ORDO_OK;
        timed = timed || build->seconds[row] >= 0;
    }
    if (timed) {
        build->microseconds = ordo_allocate(build->rows, sizeof *build->microseconds);
        if (!build->microseconds)
            return ORDO_NO_MEMORY;
    }
    for (size_t row = 0; timed && row < build->rows; row++) {
        double seconds = build->seconds[row];
        build->microseconds[row] =
            seconds < 0 ? UINT32_MAX : (uint32_t)round(seconds * ORDO_MICROSECONDS);
    }
    ordo_free(build->seconds);
    build->seconds = NULL;
    return ORDO_OK;
}

static ordo_status pack(ordo_history *history, size_t number)
{
    ordo_build *build = &history->builds[number];
    if (build->packed || !build->rows)
        return ORDO_OK;
    ordo_status status = build->capacity > build->rows ? resize(build, build->rows) : ORDO_OK;
    if (status == ORDO_OK)
        status = pack_seconds(build);
    if (status != ORDO_OK)
        return status;
    build->packed = true;

    const ordo_build *before = number ? build - 1 : NULL;
    if (before && before->packed && before->rows == build->rows &&
        memcmp(before->tests, build->tests, build->rows * sizeof *build->tests) == 0) {
        ordo_free(build->tests);
        build->tests = before->tests;
        build->borrows_tests = true;
    }
    return ORDO_OK;
}

/* Once a packed build gets another row, the rows are not coming build by build, and packing waits
 * for the end. Later builds go first, since they may borrow from earlier ones. */
static ordo_status unpack_all(ordo_history *history)
{
    for (size_t number = history->count; number-- > 0;) {
        ordo_build *build = &history->builds[number];
        if (build->packed && resize(build, build->rows) != ORDO_OK)
            return ORDO_NO_MEMORY;
    }
    history->interleaved = true;
    return ORDO_OK;
}

ordo_status ordo_history_extend(ordo_history *history, size_t count)
{
    if (history->finished)
        return ORDO_BAD_INPUT;
    if (count <= history->count)
        return ORDO_OK;
    if (count > ORDO_MAX_BUILDS)
        return ORDO_TOO_LARGE;
    ordo_build *builds = ordo_grow(history->builds, &history->capacity, count, sizeof *builds);
    if (!builds)
        return ORDO_NO_MEMORY;
    memset(builds + history->count, 0, (count - history->count) * sizeof *builds);
    history->builds = builds;
    history->count = count;
    return ORDO_OK;
}

static ordo_status make_room(ordo_history *history, size_t number)
{
    ordo_status status = ordo_history_extend(history, number + 1);
    if (status != ORDO_OK)
        return status;
    ordo_build *build = &history->builds[number];
    size_t likely_rows = FIRST_CAPACITY;
    if (build->packed) {
        status = unpack_all(history);
    } else if (number != history->current && !history->interleaved) {
        likely_rows = history->builds[history->current].rows + 1;
        status = pack(history, history->current);
    }
    history->current = number;
    if (status == ORDO_OK && build->rows == build->capacity)
        status = resize(build, build->rows ? 2 * build->rows : likely_rows);
    return status;
}

ordo_status ordo_history_add(ordo_history *history, size_t build, ordo_result result)
{
    if (build >= ORDO_MAX_BUILDS || result.test >= ORDO_MAX_HISTORY_TESTS)
        return ORDO_TOO_LARGE;
    ordo_status status = make_room(history, build);
    if (status != ORDO_OK)
        return status;
    ordo_build *columns = &history->builds[build];
    bool timed = result.seconds >= 0 && result.seconds <= DBL_MAX;
    columns->tests[columns->rows] = result.test;
    columns->verdicts[columns->rows] = result.verdict;
    columns->seconds[columns->rows] = timed ? result.seconds : ORDO_UNTIMED;
    columns->rows++;
    history->rows++;
    if (result.test >= history->tests)
        history->tests = result.test + 1;
    return ORDO_OK;
}

static ordo_status find_repeats(ordo_history *history)
{
    uint32_t *last_seen_in = ordo_allocate_zeroed(history->tests, sizeof *last_seen_in);
    if (!last_seen_in)
        return ORDO_NO_MEMORY;
    for (uint32_t number = 1; number <= history->count; number++) {
        ordo_build *build = &history->builds[number - 1];
        if (build->borrows_tests) {
            build->repeats_tests = (build - 1)->repeats_tests;
            continue;
        }
        for (size_t row = 0; row < build->rows; row++) {
            build->repeats_tests |= last_seen_in[build->tests[row]] == number;
            last_seen_in[build->tests[row]] = number;
        }
    }
    ordo_free(last_seen_in);
    return ORDO_OK;
}

ordo_status ordo_history_finish(ordo_history *history, const uint32_t *order)
{
    if (history->finished)
        return ORDO_BAD_INPUT;
    for (size_t number = 0; number < history->count; number++)
        if (pack(history, number) != ORDO_OK)
            return ORDO_NO_MEMORY;
    if (find_repeats(history) != ORDO_OK)
        return ORDO_NO_MEMORY;
    if (order) {
        ordo_build *sorted = ordo_allocate(history->count, sizeof *sorted);
        if (!sorted)
            return ORDO_NO_MEMORY;
        for (size_t number = 0; number < history->count; number++)
            sorted[number] = history->builds[order[number]];
        ordo_free(history->builds);
        history->builds = sorted;
        history->capacity = history->count;
    }
    history->finished = true;
    return ORDO_OK;
}

size_t ordo_history_bytes(const ordo_history *history)
{
    size_t bytes = history->capacity * sizeof *history->builds;
    for (size_t number = 0; number < history->count; number++) {
        const ordo_build *build = &history->builds[number];
        size_t per_row = sizeof *build->verdicts;
        per_row += build->borrows_tests ? 0 : sizeof *build->tests;
        per_row += build->seconds ? sizeof *build->seconds : 0;
        per_row += build->microseconds ? sizeof *build->microseconds : 0;
        bytes += build->capacity * per_row;
    }
    return bytes;
}

void ordo_history_discard(ordo_history *history)
{
    for (size_t number = 0; number < history->count; number++)
        free_build(&history->builds[number]);
    ordo_free(history->builds);
    *history = (ordo_history){0};
}
