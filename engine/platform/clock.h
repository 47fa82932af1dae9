#pragma once

/* Seconds since some fixed moment. Never goes back. */
double clock_now(void);

/* Sleeps until clock_now reaches `time`, a signal comes, or `descriptor` (unless -1) can be read. */
void clock_wait_until(double time, int descriptor);
