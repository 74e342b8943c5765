#include "engine/base/threads.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

static unsigned most_threads = 1;
static uint64_t entries_per_thread = ORDO_ENTRIES_PER_THREAD;

unsigned ordo_available_cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

void ordo_set_threads(unsigned most)
{
    most_threads = most < ORDO_MOST_THREADS ? most : ORDO_MOST_THREADS;
}

void ordo_set_entries_per_thread(uint64_t entries)
{
    entries_per_thread = entries;
}

bool ordo_is_large(uint64_t entries)
{
    return entries >= 2 * entries_per_thread;
}

unsigned ordo_parts_for(uint64_t entries)
{
    uint64_t worthwhile = entries / entries_per_thread;
    uint64_t parts = worthwhile < most_threads ? worthwhile : most_threads;
    return parts ? (unsigned)parts : 1;
}

typedef struct {
    ordo_status (*run)(void *job, ordo_part part);
    void *job;
    pthread_t thread;
    ordo_part part;
    ordo_status status;
    bool has_thread;
} task;

static void *run_task(void *opaque)
{
    task *own = opaque;
    own->status = own->run(own->job, own->part);
    return NULL;
}

/* A new thread inherits the blocked signals, so Ctrl-C stays with the caller's. */
static bool start_thread(task *own)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool started = pthread_create(&own->thread, NULL, run_task, own) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

ordo_status ordo_run_parts(unsigned count, ordo_status (*run)(void *job, ordo_part part), void *job)
{
    task tasks[ORDO_MOST_THREADS];
    for (unsigned i = 0; i < count; i++) {
        tasks[i] = (task){.run = run, .job = job, .part = {i, count}};
        tasks[i].has_thread = i > 0 && start_thread(&tasks[i]);
    }
    ordo_status status = ORDO_OK;
    for (unsigned i = 0; i < count; i++) {
        if (tasks[i].has_thread)
            pthread_join(tasks[i].thread, NULL);
        else
            run_task(&tasks[i]);
        status = status == ORDO_OK ? tasks[i].status : status;
    }
    return status;
}
