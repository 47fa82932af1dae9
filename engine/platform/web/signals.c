#include "platform/signals.h"

/* Nothing can interrupt a page's script. The browser itself offers to stop one that is stuck. */
void signals_start_busy_timer(double seconds) {
    (void)seconds;
}
