#define _XOPEN_SOURCE 700
#include "platform/signals.h"

#include <math.h>
#include <stddef.h>
#include <sys/time.h>

/* This timer counts the time of all threads, so it ticks sooner while others are busy too. */
void signals_start_busy_timer(double seconds) {
    struct timeval span = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){span, span}, NULL);
}
