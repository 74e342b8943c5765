#include "engine/history/regroup.h"

#include "engine/base/memory.h"

static const ordo_result NO_RESULT = {.verdict = ORDO_ABSENT, .seconds = ORDO_UNTIMED};

typedef struct {
    ordo_result result;
    uint32_t groups; /* how many it is in */
} member;

static ordo_result merged_group(ordo_test_groups groups, uint32_t group, const member *tests)
{
    ordo_result merged = NO_RESULT;
    merged.test = group;
    for (uint32_t i = groups.starts[group]; i < groups.starts[group + 1]; i++) {
        member test = tests[groups.members[i]];
        if (groups.divide)
            test.result.seconds /= test.groups;
        ordo_result_merge(&merged, test.result);
    }
    return merged;
}

static ordo_status regroup_build(const ordo_build *build, size_t number, ordo_test_groups groups,
                                 member *tests, ordo_history *regrouped)
{
    for (size_t row = 0; row < build->rows; row++)
        ordo_result_merge(&tests[build->tests[row]].result, ordo_build_row(build, row));
    ordo_status status = ordo_interrupted() ? ORDO_INTERRUPTED : ORDO_OK;
    for (uint32_t group = 0; group < groups.count && status == ORDO_OK; group++) {
        ordo_result merged = merged_group(groups, group, tests);
        if (merged.verdict != ORDO_ABSENT || merged.seconds >= 0)
            status = ordo_history_add(regrouped, number, merged);
    }
    for (size_t row = 0; row < build->rows; row++)
        tests[build->tests[row]].result = NO_RESULT;
    return status;
}

ordo_status ordo_history_regroup(const ordo_history *history, size_t builds,
                                 ordo_test_groups groups, ordo_history *regrouped)
{
    member *tests = ordo_allocate(history->tests, sizeof *tests);
    if (!tests)
        return ORDO_NO_MEMORY;
    for (uint32_t test = 0; test < history->tests; test++)
        tests[test] = (member){.result = NO_RESULT};
    for (uint32_t i = 0; i < groups.starts[groups.count]; i++)
        tests[groups.members[i]].groups++;

    ordo_status status = ordo_history_extend(regrouped, builds);
    for (size_t number = 0; number < builds && status == ORDO_OK; number++)
        status = regroup_build(&history->builds[number], number, groups, tests, regrouped);
    ordo_free(tests);
    return status == ORDO_OK ? ordo_history_finish(regrouped, NULL) : status;
}
