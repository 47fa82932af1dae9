#include "platform/lock.h"

#include "base/memory.h"

#include <SDL.h>

void lock_acquire(Lock *lock) {
    if (!SDL_AtomicGetPtr(&lock->mutex)) {
        SDL_mutex *mutex = SDL_CreateMutex();
        if (!mutex) memory_exhausted();
        if (!SDL_AtomicCASPtr(&lock->mutex, NULL, mutex))
            SDL_DestroyMutex(mutex); /* Another thread was first. */
    }
    SDL_LockMutex(lock->mutex);
}

void lock_release(Lock *lock) {
    SDL_UnlockMutex(lock->mutex);
}
