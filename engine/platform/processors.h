#pragma once

/* How many processors this process may run on, or 0 if the system does not say. */
int allowed_processor_count(void);

/* How many threads should share heavy work: ENGINEJS_THREADS if it is set, or else the processors that this
 * process may use, up to 8. */
int useful_thread_count(void);
