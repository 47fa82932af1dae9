#define _POSIX_C_SOURCE 200809L
#include "platform/clock.h"

#include <stdbool.h>
#include <sys/select.h>
#include <time.h>

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

uint64_t clock_calendar_seconds(void) {
    return (uint64_t)time(NULL);
}

void clock_wait_until(double time, WakeSource wake) {
    double seconds = time - clock_now();
    if (seconds <= 0) return;
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    fd_set readable;
    FD_ZERO(&readable);
    bool can_wake = wake >= 0 && wake < FD_SETSIZE;
    if (can_wake) FD_SET(wake, &readable);
    pselect(can_wake ? wake + 1 : 0, &readable, NULL, NULL, &span, NULL);
}
