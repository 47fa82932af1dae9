#include "platform/loop.h"

int loop_run(NextFrame (*frame)(void), int (*finish)(void)) {
    for (NextFrame next = frame(); next.goes_on; next = frame())
        if (next.time > 0) clock_wait_until(next.time, next.descriptor);
    return finish();
}

bool loop_follows_display(void) {
    return false;
}
