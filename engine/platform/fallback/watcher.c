/* No watcher is ever made, so the functions after the first are never called. */
#include "platform/watcher.h"

#include <math.h>
#include <stddef.h>

#define UNUSED __attribute__((unused))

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
