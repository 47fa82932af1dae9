/* The process's signals. */
#pragma once

/* From now on SIGINT, SIGTERM and SIGHUP are noted instead of ending the process.
 * A second one ends it all the same. */
void signals_catch_termination(void);

/* The number of the signal caught, or 0. */
int signals_termination(void);

/* Calls `tick`, in a signal handler on this thread, each time the thread has computed for `seconds`. */
void signals_tick_while_busy(double seconds, void (*tick)(void));

/* Writes to stderr and exits with status 1. Safe in a signal handler. */
_Noreturn void signals_exit_now(const char *message);
