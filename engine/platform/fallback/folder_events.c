/* None are ever opened, so the functions after the first are never called. */
#include "platform/folder_events.h"

#include <stddef.h>

#define UNUSED __attribute__((unused))

FolderEvents *folder_events_open(void) {
    return NULL;
}

void folder_events_close(UNUSED FolderEvents *events) {}

FolderWatch folder_events_watch(UNUSED FolderEvents *events, UNUSED const char *folder) {
    return (FolderWatch){NO_WATCH, false};
}

void folder_events_release(UNUSED FolderEvents *events, UNUSED int watch) {}

bool folder_events_next(UNUSED FolderEvents *events, UNUSED FolderEvent *event) {
    return false;
}

WakeSource folder_events_wake_source(UNUSED const FolderEvents *events) {
    return WAKE_NEVER;
}
