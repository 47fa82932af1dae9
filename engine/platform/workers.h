/* A pool of threads that works through numbered tasks while its owner does something else. */
#pragma once

#include <stddef.h>

enum { WORKERS_MOST_THREADS = 64 };

/* `run` is called once for each task from 0 to `task_count` - 1, in any order. `thread` is below the pool's
 * thread count, and no two running tasks share it. */
typedef struct WorkStage {
    void (*run)(void *context, size_t task, int thread);
    size_t task_count;
} WorkStage;

typedef struct Workers Workers;

/* The owner's thread is one of `thread_count`, so a pool of 1 starts none. */
Workers *workers_create(int thread_count);
void workers_destroy(Workers *workers);

/* Starts the stages, each after the one before it has ended. They must stay valid until workers_finish. */
void workers_start(Workers *workers, const WorkStage *stages, size_t stage_count, void *context);

/* Joins in, and returns once every task has ended. */
void workers_finish(Workers *workers);
