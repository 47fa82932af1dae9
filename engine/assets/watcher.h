/* Notices that the game's files have been saved: in place, by rename, or by delete and create.
 *
 * It looks at every file in turn, a few at each poll, which works on any system and in any folder. The
 * system's events, where there are some, tell it sooner, and tell it when a writer has finished. */
#pragma once

#include "platform/clock.h"

#include <stdbool.h>

typedef struct Watcher Watcher;

/* A file's save is over once it has not changed for this long. */
#define WATCHER_CLOSED_SECONDS 0.008 /* Its writer has closed it. */
#define WATCHER_POLLED_SECONDS 0.1   /* No event has told of it. */
#define WATCHER_OPEN_SECONDS 0.5     /* Its writer still has it open. */

/* Without `use_events` it does as on a system that has none. */
Watcher *watcher_create(bool use_events);
void watcher_destroy(Watcher *watcher);

/* Takes a normalised path, whose file need not exist yet. Once it has been added as `permanent`, it cannot be
 * removed. */
void watcher_add(Watcher *watcher, const char *path, bool permanent);
void watcher_remove(Watcher *watcher, const char *path);

/* Whether it has been added as permanent. */
bool watcher_is_permanent(const Watcher *watcher, const char *path);

/* A note, false at first, that a file's next change is the game's own doing. Only a watched file has one. */
void watcher_set_own_write(Watcher *watcher, const char *path, bool is_own);
bool watcher_is_own_write(const Watcher *watcher, const char *path);

/* Call it several times a second, with clock_now's time. Returns `now` if there are changes to take, or if
 * the game's folder has moved; else when there next may be, which is infinity if no save is under way. */
double watcher_poll(Watcher *watcher, double now);

/* The path of a file whose save a poll has found to be over, or NULL. It lasts until the file is removed. */
const char *watcher_take_change(Watcher *watcher);

/* For clock_wait_until: it has news when there is reason to poll at once. */
WakeSource watcher_wake_source(const Watcher *watcher);
