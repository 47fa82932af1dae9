#include "platform/ticker.h"

#include "base/memory.h"
#include "platform/clock.h"

#include <SDL.h>
#include <stdbool.h>
#include <stdlib.h>

struct Ticker {
    SDL_Thread *thread;
    atomic_uint *counter;
    double seconds;
    atomic_bool stopping;
};

static int tick(void *data) {
    Ticker *ticker = data;
    while (!atomic_load(&ticker->stopping)) {
        clock_wait_until(clock_now() + ticker->seconds, WAKE_NEVER);
        atomic_fetch_add(ticker->counter, 1);
    }
    return 0;
}

Ticker *ticker_start(atomic_uint *counter, double seconds) {
    Ticker *ticker = memory_zeroed(1, sizeof *ticker);
    ticker->counter = counter;
    ticker->seconds = seconds;
    ticker->thread = SDL_CreateThread(tick, "ticker", ticker);
    if (ticker->thread) return ticker;
    free(ticker);
    return NULL;
}

void ticker_stop(Ticker *ticker) {
    if (!ticker) return;
    atomic_store(&ticker->stopping, true);
    SDL_WaitThread(ticker->thread, NULL);
    free(ticker);
}
