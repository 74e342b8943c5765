#include "engine/search/crossover.h"

#include <stdbool.h>
#include <string.h>

static void mark(const uint32_t *tests, size_t first, size_t end, bool value, uint8_t *marks)
{
    for (size_t i = first; i < end; i++)
        marks[tests[i]] = value;
}

/* Fills the child's positions from `first` to just before `end`, and returns where `from` is then.
 * Every test is written, and kept only if it is wanted, since a branch would be a guess. */
static const uint32_t *fill(const uint32_t *from, const uint8_t *wanted, size_t first, size_t end,
                            uint32_t *child)
{
    while (first < end) {
        uint32_t test = *from++;
        child[first] = test;
        first += wanted[test];
    }
    return from;
}

void ordo_cross_in_order(const ordo_crossing *crossing, uint8_t *scratch, uint32_t *child)
{
    const ordo_crossing task = *crossing;
    /* Marking the fewer tests will do. */
    bool few_are_kept = task.end - task.first < task.tests / 2;
    uint8_t *remains = memset(scratch, few_are_kept, task.tests);
    if (few_are_kept) {
        mark(task.kept, task.first, task.end, false, remains);
    } else {
        mark(task.kept, 0, task.first, true, remains);
        mark(task.kept, task.end, task.tests, true, remains);
    }
    memcpy(child + task.first, task.kept + task.first, (task.end - task.first) * sizeof *child);
    fill(fill(task.other, remains, 0, task.first, child), remains, task.end, task.tests, child);
}

void ordo_cross_by_swaps(const ordo_crossing *crossing, uint32_t *scratch, uint32_t *child)
{
    uint32_t *position_of = scratch;
    for (size_t position = 0; position < crossing->tests; position++) {
        child[position] = crossing->other[position];
        position_of[child[position]] = (uint32_t)position;
    }
    for (size_t position = crossing->first; position < crossing->end; position++) {
        uint32_t test = crossing->kept[position];
        uint32_t displaced = child[position];
        child[position_of[test]] = displaced;
        position_of[displaced] = position_of[test];
        child[position] = test;
    }
}
