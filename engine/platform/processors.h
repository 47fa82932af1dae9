#pragma once

/* How many threads should share heavy work: ENGINEJS_THREADS if it is set, or else the processors that this
 * process may use, up to 8. */
int useful_thread_count(void);
