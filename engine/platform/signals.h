/* The process's signals. */
#pragma once

/* From now on SIGINT, SIGTERM, SIGHUP and SIGPIPE are noted instead of ending the process.
 * A second one ends it all the same, except for SIGPIPE, which every later `print` raises again. */
void signals_catch_termination(void);

/* The number of the signal caught, or 0. */
int signals_termination(void);

/* Calls `tick`, in a signal handler on this thread, each time the thread has computed for `seconds`. On
 * Windows another thread calls it, while this one is suspended. */
void signals_tick_while_busy(double seconds, void (*tick)(void));

/* The part of that which differs from one Unix to the next: has SIGVTALRM sent at that interval. */
void signals_start_busy_timer(double seconds);

/* Writes to stderr and exits with status 1. Safe in a signal handler. */
_Noreturn void signals_exit_now(const char *message);
