#include "engine/history/summary.h"

static const ordo_result NO_RESULT = {.verdict = ORDO_ABSENT, .seconds = ORDO_UNTIMED};

/* Negative if the test has nothing to contribute. */
static inline double contribution(ordo_series series, const ordo_test_summary *test,
                                  ordo_result now)
{
    if (series == ORDO_SERIES_RECORDED)
        return now.seconds;
    if (series == ORDO_SERIES_SKIPPED && now.verdict != ORDO_ABSENT)
        return now.verdict == ORDO_SKIPPED;
    if (now.verdict < ORDO_PASSED)
        return -1;
    bool failed = now.verdict >= ORDO_FAILED;
    switch (series) {
    case ORDO_SERIES_RAN:
        return 1;
    case ORDO_SERIES_FAILED:
        return failed;
    case ORDO_SERIES_FLIPPED:
        return test->verdict != ORDO_ABSENT && failed != (test->verdict >= ORDO_FAILED);
    default:
        return now.seconds;
    }
}

static inline double reduced(const ordo_summary *summary, const ordo_test_summary *test,
                             double amount)
{
    double factor = summary->factor;
    switch (summary->reduction) {
    case ORDO_SUM:
        return test->value * factor + amount;
    case ORDO_AVERAGE:
        return test->seen ? test->value * (1 - factor) + amount * factor : amount;
    default:
        return amount > 0 ? (double)summary->builds : test->value;
    }
}

static inline void take_in_result(const ordo_summary *summary, ordo_test_summary *test,
                                  ordo_result now)
{
    double amount = contribution(summary->series, test, now);
    if (amount >= 0) {
        test->value = reduced(summary, test, amount);
        test->seen = true;
    }
    if (now.verdict >= ORDO_PASSED)
        test->verdict = now.verdict;
}

/* The build and the summary come by value, so that writing to `tests` cannot seem to change them.
 */
static void take_in(ordo_build build, ordo_summary summary, ordo_test_summary *tests)
{
    if (!build.repeats_tests) {
        for (size_t row = 0; row < build.rows; row++)
            take_in_result(&summary, &tests[build.tests[row]], ordo_build_row(&build, row));
        return;
    }
    for (size_t row = 0; row < build.rows; row++)
        ordo_result_merge(&tests[build.tests[row]].now, ordo_build_row(&build, row));
    for (size_t row = 0; row < build.rows; row++) {
        ordo_test_summary *test = &tests[build.tests[row]];
        take_in_result(&summary, test, test->now);
        test->now = NO_RESULT;
    }
}

ordo_status ordo_summarise(const ordo_history *history, size_t builds, ordo_summary *summary,
                           ordo_test_summary *tests)
{
    if (summary->builds == 0 || summary->builds > builds) {
        summary->builds = 0;
        for (uint32_t test = 0; test < history->tests; test++)
            tests[test] = (ordo_test_summary){.now = NO_RESULT};
    }
    while (summary->builds < builds) {
        if (ordo_interrupted())
            return ORDO_INTERRUPTED;
        const ordo_build *build = &history->builds[summary->builds++];
        take_in(*build, *summary, tests);
    }
    return ORDO_OK;
}
