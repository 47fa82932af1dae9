#include "platform/thread.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>

enum { STACK_SIZE = 1 << 20 };

struct Thread {
    SDL_Thread *thread;
    SDL_sem *ended;
    void (*run)(void *context);
    void *context;
};

static int work(void *self) {
    Thread *thread = self;
    thread->run(thread->context);
    SDL_SemPost(thread->ended);
    return 0;
}

static void free_thread(Thread *thread) {
    SDL_WaitThread(thread->thread, NULL);
    if (thread->ended) SDL_DestroySemaphore(thread->ended);
    free(thread);
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Thread *thread = memory_zeroed(1, sizeof *thread);
    *thread = (Thread){.ended = SDL_CreateSemaphore(0), .run = run, .context = context};
    if (thread->ended) thread->thread = SDL_CreateThreadWithStackSize(work, NULL, STACK_SIZE, thread);
    if (thread->thread) return thread;
    free_thread(thread);
    return NULL;
}

bool thread_finish(Thread *thread, double seconds) {
    if (SDL_SemWaitTimeout(thread->ended, (Uint32)SDL_clamp(seconds * 1000, 0, 1e6)) != 0) return false;
    free_thread(thread);
    return true;
}
