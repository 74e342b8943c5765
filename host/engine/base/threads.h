/* Splits one large job among threads, which all end before the call returns. A job's result must
 * not depend on the number of its parts. */
#ifndef ORDO_ENGINE_BASE_THREADS_H
#define ORDO_ENGINE_BASE_THREADS_H

#include <stdint.h>

#include "engine/base/status.h"

enum { ORDO_MOST_THREADS = 4, ORDO_ENTRIES_PER_THREAD = 1 << 20 };

typedef struct {
    unsigned index, count;
} ordo_part;

/* How many cores this process may use. */
unsigned ordo_available_cores(void);

/* The most threads that a job may use: 1 until it is set. */
void ordo_set_threads(unsigned most);

/* For tests: sets how many entries of a matrix make a thread worth starting. */
void ordo_set_entries_per_thread(uint64_t entries);

/* Whether so many entries would be worth a second thread, if there were one. */
bool ordo_is_large(uint64_t entries);

/* Into how many parts a pass over so many entries is best split. */
unsigned ordo_parts_for(uint64_t entries);

/* Where a part starts, and the one before it ends, when `items` are shared evenly. */
static inline uint32_t ordo_part_start(ordo_part part, uint32_t items)
{
    return (uint32_t)((uint64_t)items * part.index / part.count);
}

static inline uint32_t ordo_part_end(ordo_part part, uint32_t items)
{
    return ordo_part_start((ordo_part){part.index + 1, part.count}, items);
}

/* Returns the first failure, by part. A part whose thread cannot start runs on the caller's. */
ordo_status ordo_run_parts(unsigned count, ordo_status (*run)(void *job, ordo_part part),
                           void *job);

#endif
