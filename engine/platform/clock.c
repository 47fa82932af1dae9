#define _GNU_SOURCE
#include "platform/clock.h"

#include <poll.h>
#include <time.h>

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_wait_until(double time, int descriptor) {
    double seconds = time - clock_now();
    if (seconds <= 0) return;
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    ppoll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, &span, NULL);
}
