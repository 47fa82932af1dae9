/* What linux/ provides, as far as POSIX can. */
#define _XOPEN_SOURCE 700
#include "platform/paging.h"
#include "platform/signals.h"
#include "platform/storage.h"
#include "platform/watcher.h"
#include "platform/window.h"

#include <math.h>
#include <signal.h>
#include <sys/time.h>

#define UNUSED __attribute__((unused))

void prefer_huge_pages(UNUSED void *memory, UNUSED size_t size) {}
void return_free_pages(void) {}

bool desktop_may_have_gpu(void) {
    return true;
}

char *storage_fingerprint(UNUSED const char *path) {
    return NULL;
}

char *storage_program_path(void) {
    return NULL;
}

static void (*volatile on_tick)(void);

static void handle_tick(int number) {
    (void)number;
    on_tick();
}

/* This timer counts the time of all threads, so it ticks sooner while others are busy too. */
void signals_tick_while_busy(double seconds, void (*tick)(void)) {
    if (on_tick) return;
    on_tick = tick;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = handle_tick, .sa_flags = SA_RESTART}, NULL);
    struct timeval span = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){span, span}, NULL);
}

/* No watcher is ever made, so the functions after the first are never called. */
Watcher *watcher_create(Error *error) {
    error_write(error, "this system does not report changes to files");
    return NULL;
}

void watcher_destroy(UNUSED Watcher *watcher) {}
void watcher_add(UNUSED Watcher *watcher, UNUSED const char *disk_path, UNUSED const char *name,
                 UNUSED bool permanent) {}
void watcher_remove(UNUSED Watcher *watcher, UNUSED const char *name) {}

double watcher_poll(UNUSED Watcher *watcher) {
    return INFINITY;
}

const char *watcher_take_change(UNUSED Watcher *watcher) {
    return NULL;
}

WakeSource watcher_descriptor(UNUSED const Watcher *watcher) {
    return WAKE_NEVER;
}
