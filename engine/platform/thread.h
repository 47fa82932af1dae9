/* One piece of work on a thread of its own. */
#pragma once

#include <stdbool.h>

typedef struct Thread Thread;

/* NULL if the system gives no thread, as a browser does not. */
Thread *thread_start(void (*run)(void *context), void *context);

/* Waits up to that long for it to end. Once this has returned true, the thread is freed. */
bool thread_finish(Thread *thread, double seconds);
