#include "platform/loop.h"

#include "platform/web/browser.h"

static NextFrame (*next_frame)(void);
static int (*finish_run)(void);

bool browser_frame(void) {
    if (next_frame().goes_on) return true;
    browser_end(finish_run());
    return false;
}

int loop_run(NextFrame (*frame)(void), int (*finish)(void)) {
    next_frame = frame;
    finish_run = finish;
    browser_start_loop();
    return 0;
}

bool loop_follows_display(void) {
    return true;
}
