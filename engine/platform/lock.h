/* A mutex for data that lasts as long as the process. Zeroed, it is ready. */
#pragma once

typedef struct Lock {
    void *mutex;
} Lock;

void lock_acquire(Lock *lock);
void lock_release(Lock *lock);
