#define _POSIX_C_SOURCE 200809L
#include "base/workers.h"

#include "base/memory.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>

enum { STACK_SIZE = 1 << 20 };

struct Workers {
    pthread_mutex_t lock; /* Guards everything from `stage` on. */
    pthread_cond_t stage_began;
    pthread_t threads[WORKERS_MOST_THREADS];
    int started;
    const WorkStage *stage;
    size_t stages_left, tasks_taken, tasks_ended;
    void *context;
    int numbered;
    bool stopping;
};

static void leave_ended_stages(Workers *workers) {
    while (workers->stages_left && workers->tasks_ended == workers->stage->task_count) {
        workers->stage++;
        workers->stages_left--;
        workers->tasks_taken = workers->tasks_ended = 0;
        pthread_cond_broadcast(&workers->stage_began);
    }
}

/* Runs one task, or waits for the next stage if there is none to take. Called with the lock held. */
static void take_turn(Workers *workers, int thread) {
    const WorkStage *stage = workers->stage;
    if (!workers->stages_left || workers->tasks_taken == stage->task_count) {
        pthread_cond_wait(&workers->stage_began, &workers->lock);
        return;
    }
    size_t task = workers->tasks_taken++;
    pthread_mutex_unlock(&workers->lock);
    stage->run(workers->context, task, thread);
    pthread_mutex_lock(&workers->lock);
    workers->tasks_ended++;
    leave_ended_stages(workers);
}

static void *work(void *pool) {
    Workers *workers = pool;
    pthread_mutex_lock(&workers->lock);
    int thread = ++workers->numbered;
    while (!workers->stopping) take_turn(workers, thread);
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

/* Signals are left to the owner's thread. If the system refuses a thread, the others do its share. */
static void start_threads(Workers *workers, int count) {
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (workers->started < count &&
           pthread_create(&workers->threads[workers->started], &attributes, work, workers) == 0)
        workers->started++;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

Workers *workers_create(int thread_count) {
    Workers *workers = memory_zeroed(1, sizeof *workers);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->stage_began, NULL);
    start_threads(workers, (thread_count < WORKERS_MOST_THREADS ? thread_count : WORKERS_MOST_THREADS) - 1);
    return workers;
}

void workers_destroy(Workers *workers) {
    if (!workers) return;
    workers_finish(workers);
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->stage_began);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->started; i++) pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->stage_began);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

void workers_start(Workers *workers, const WorkStage *stages, size_t stage_count, void *context) {
    pthread_mutex_lock(&workers->lock);
    workers->stage = stages;
    workers->stages_left = stage_count;
    workers->context = context;
    leave_ended_stages(workers);
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->stage_began);
}

void workers_finish(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    while (workers->stages_left) take_turn(workers, 0);
    pthread_mutex_unlock(&workers->lock);
}
