/* Real time, and waiting for it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Seconds since some fixed moment. Never goes back. */
double clock_now(void);

/* Whole seconds since 1970, by the clock that stamps files. */
uint64_t clock_calendar_seconds(void);

/* Names something that can cut a wait short, such as a watcher. Only the system's own code knows what the
 * number means. */
typedef int WakeSource;

enum { WAKE_NEVER = -1 };

/* Sleeps until clock_now reaches `time`, a signal comes, or `wake` has news. */
void clock_wait_until(double time, WakeSource wake);

/* For work that asks now and then whether to stop. `deadline` points to a double: a time of clock_now(). */
static inline bool clock_has_passed(void *deadline) {
    return clock_now() > *(double *)deadline;
}
