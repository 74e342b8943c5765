#include "engine/history/summary.h"

static const ordo_result NO_RESULT = {.verdict = ORDO_ABSENT, .seconds = ORDO_UNTIMED};

/* Negative if the test has nothing to contribute. */
static double contribution(ordo_series series, const ordo_test_summary *test)
{
    if (series == ORDO_SERIES_RECORDED)
        return test->now.seconds;
    if (series == ORDO_SERIES_SKIPPED && test->now.verdict != ORDO_ABSENT)
        return test->now.verdict == ORDO_SKIPPED;
    if (test->now.verdict < ORDO_PASSED)
        return -1;
    bool failed = test->now.verdict >= ORDO_FAILED;
    switch (series) {
    case ORDO_SERIES_RAN:
        return 1;
    case ORDO_SERIES_FAILED:
        return failed;
    case ORDO_SERIES_FLIPPED:
        return test->verdict != ORDO_ABSENT && failed != (test->verdict >= ORDO_FAILED);
    default:
        return test->now.seconds;
    }
}

static double reduced(const ordo_summary *summary, const ordo_test_summary *test, double amount)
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

static void take_in(const ordo_build *build, const ordo_summary *summary, ordo_test_summary *tests)
{
    for (size_t row = 0; row < build->rows; row++)
        ordo_result_merge(&tests[build->tests[row]].now, ordo_build_row(build, row));
    for (size_t row = 0; row < build->rows; row++) {
        ordo_test_summary *test = &tests[build->tests[row]];
        double amount = contribution(summary->series, test);
        if (amount >= 0) {
            test->value = reduced(summary, test, amount);
            test->seen = true;
        }
        if (test->now.verdict >= ORDO_PASSED)
            test->verdict = test->now.verdict;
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
        take_in(build, summary, tests);
    }
    return ORDO_OK;
}
