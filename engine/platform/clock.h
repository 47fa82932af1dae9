/* Real time, and waiting for it. */
#pragma once

/* Seconds since some fixed moment. Never goes back. */
double clock_now(void);

/* Names something that can cut a wait short, such as a watcher. Only the system's own code knows what the
 * number means. */
typedef int WakeSource;

enum { WAKE_NEVER = -1 };

/* Sleeps until clock_now reaches `time`, a signal comes, or `wake` has news. */
void clock_wait_until(double time, WakeSource wake);
