#include "platform/workers.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdbool.h>
#include <stdlib.h>

enum { STACK_SIZE = 1 << 20 };

struct Workers {
    SDL_mutex *lock;       /* Guards everything from `stage` on. */
    SDL_cond *stage_began; /* NULL in a pool of 1, which never waits. A system without threads has none. */
    SDL_Thread *threads[WORKERS_MOST_THREADS]; /* NULL where there is none. */
    const WorkStage *stage;
    size_t stages_left, tasks_taken, tasks_ended;
    void *context;
    int numbered;
    bool stopping;
};

static void wake_all(Workers *workers) {
    if (workers->stage_began) SDL_CondBroadcast(workers->stage_began);
}

static void leave_ended_stages(Workers *workers) {
    while (workers->stages_left && workers->tasks_ended == workers->stage->task_count) {
        workers->stage++;
        workers->stages_left--;
        workers->tasks_taken = workers->tasks_ended = 0;
        wake_all(workers);
    }
}

/* Runs one task, or waits for the next stage if there is none to take. Called with the lock held. */
static void run_next_task(Workers *workers, int thread) {
    const WorkStage *stage = workers->stage;
    if (!workers->stages_left || workers->tasks_taken == stage->task_count) {
        SDL_CondWait(workers->stage_began, workers->lock);
        return;
    }
    size_t task = workers->tasks_taken++;
    SDL_UnlockMutex(workers->lock);
    stage->run(workers->context, task, thread);
    SDL_LockMutex(workers->lock);
    workers->tasks_ended++;
    leave_ended_stages(workers);
}

static int work(void *pool) {
    Workers *workers = pool;
    SDL_LockMutex(workers->lock);
    int thread = ++workers->numbered;
    while (!workers->stopping) run_next_task(workers, thread);
    SDL_UnlockMutex(workers->lock);
    return 0;
}

/* If the system refuses a thread, the others do its share. SDL keeps signals away from its threads. */
Workers *workers_create(int thread_count) {
    Workers *workers = memory_zeroed(1, sizeof *workers);
    workers->lock = SDL_CreateMutex();
    workers->stage_began = thread_count > 1 ? SDL_CreateCond() : NULL;
    if (!workers->lock || (thread_count > 1 && !workers->stage_began)) memory_exhausted();
    for (int i = 0; i < SDL_min(thread_count, WORKERS_MOST_THREADS) - 1; i++)
        workers->threads[i] = SDL_CreateThreadWithStackSize(work, NULL, STACK_SIZE, workers);
    return workers;
}

void workers_destroy(Workers *workers) {
    if (!workers) return;
    workers_finish(workers);
    SDL_LockMutex(workers->lock);
    workers->stopping = true;
    wake_all(workers);
    SDL_UnlockMutex(workers->lock);
    for (int i = 0; i < WORKERS_MOST_THREADS; i++) SDL_WaitThread(workers->threads[i], NULL);
    SDL_DestroyCond(workers->stage_began);
    SDL_DestroyMutex(workers->lock);
    free(workers);
}

void workers_start(Workers *workers, const WorkStage *stages, size_t stage_count, void *context) {
    SDL_LockMutex(workers->lock);
    workers->stage = stages;
    workers->stages_left = stage_count;
    workers->context = context;
    leave_ended_stages(workers);
    SDL_UnlockMutex(workers->lock);
    wake_all(workers);
}

void workers_finish(Workers *workers) {
    SDL_LockMutex(workers->lock);
    while (workers->stages_left) run_next_task(workers, 0);
    SDL_UnlockMutex(workers->lock);
}
