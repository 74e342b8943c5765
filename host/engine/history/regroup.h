/* A history of other tests: classes in the place of their methods, say. */
#ifndef ORDO_ENGINE_REGROUP_H
#define ORDO_ENGINE_REGROUP_H

#include "engine/history/history.h"

/* Group g merges the tests members[starts[g]] up to members[starts[g + 1]], each taking an equal
 * part of its time to every group that it is in if `divide` is set, and all of it otherwise. */
typedef struct {
    uint32_t count;
    const uint32_t *starts, *members;
    bool divide;
} ordo_test_groups;

/* Fills and finishes the empty `regrouped` with the first `builds` builds, a row for each group
 * that has a result. The caller discards it, on failure too. */
ordo_status ordo_history_regroup(const ordo_history *history, size_t builds,
                                 ordo_test_groups groups, ordo_history *regrouped);

#endif
