/* A thread that adds one to a counter at short intervals, for a sampling profiler. */
#pragma once

#include <stdatomic.h>

typedef struct Ticker Ticker;

/* The interval is `seconds`, or as near as the system can sleep. NULL if the system gives no thread. */
Ticker *ticker_start(atomic_uint *counter, double seconds);

/* The counter is left alone once this returns. Takes NULL. */
void ticker_stop(Ticker *ticker);
