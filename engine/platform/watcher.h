/* Notices that files have been saved: in place, by rename, or by delete and create. */
#pragma once

#include "base/error.h"
#include "platform/clock.h"

typedef struct Watcher Watcher;

/* A save that touches several files is over once nothing has happened for this long. */
#define WATCHER_QUIET_SECONDS 0.008

/* NULL if the system cannot watch files. */
Watcher *watcher_create(Error *error);
void watcher_destroy(Watcher *watcher);

/* Watches a path on disk, which need not exist yet, under a name of the caller's. Adding it again notices a
 * new link. Once it has been added as `permanent`, it cannot be removed. */
void watcher_add(Watcher *watcher, const char *disk_path, const char *name, bool permanent);
void watcher_remove(Watcher *watcher, const char *name);

/* Takes in what has happened. Returns the time from which the changes so far count as settled; or infinity
 * if there are none, or while a writer still has a changed file open. */
double watcher_poll(Watcher *watcher);

/* The name of a file that has changed since it was last returned, or NULL. */
const char *watcher_take_change(Watcher *watcher);

/* For clock_wait_until: it has news when there is something to poll. */
WakeSource watcher_descriptor(const Watcher *watcher);
