#define _XOPEN_SOURCE 700
#include "platform/signals.h"

#include <math.h>
#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

static void (*volatile on_tick)(void);

static void handle_tick(int number) {
    (void)number;
    on_tick();
}

/* This timer counts the time of all threads, so it ticks sooner while others are busy too. */
void signals_tick_while_busy(double seconds, void (*tick)(void)) {
    if (on_tick) return;
    on_tick = tick;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = handle_tick, .sa_flags = SA_RESTART}, NULL);
    struct timeval span = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){span, span}, NULL);
}
