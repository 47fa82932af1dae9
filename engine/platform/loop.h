/* The process's main loop, which on some systems belongs to the system. */
#pragma once

#include "platform/clock.h"

#include <stdbool.h>

typedef struct NextFrame {
    bool goes_on;
    double time;           /* When to call again, by clock_now; 0 for at once. */
    WakeSource descriptor; /* Call sooner if this has news, as when a file has been saved. */
} NextFrame;

/* Calls `frame` until it says to stop, and ends the process with the status that `finish` then gives. main()
 * returns this function's result: in a browser it comes at once, and the calls later. */
int loop_run(NextFrame (*frame)(void), int (*finish)(void));

/* Whether `frame` is called once for each refresh of the display, whatever time it asks for. */
bool loop_follows_display(void);
