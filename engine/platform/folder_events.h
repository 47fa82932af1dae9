/* The system's reports of changes in folders. A system need not have any, and those that do can miss some. */
#pragma once

#include "platform/clock.h"

#include <stdbool.h>

typedef struct FolderEvents FolderEvents;

typedef enum FolderEventKind {
    FOLDER_EVENT_WRITING, /* A writer may have more to write. Only from a system that also reports closing. */
    FOLDER_EVENT_CLOSED,  /* By a writer, which may have written nothing. */
    FOLDER_EVENT_CHANGED, /* Made, removed, renamed, or written by a writer of which nothing is known. */
    FOLDER_EVENT_TOUCHED, /* Its times or permissions, which says nothing of a writer. */
    FOLDER_EVENT_UNKNOWN, /* Anything may have changed: events were lost, or a folder has moved or gone. */
} FolderEventKind;

typedef struct FolderEvent {
    FolderEventKind kind;
    int watch;
    const char *name; /* Within the folder. It lasts until the next event. */
} FolderEvent;

enum { NO_WATCH = -1 };

typedef struct FolderWatch {
    int id;        /* The same for every path to one folder; or NO_WATCH. */
    bool complete; /* False if changes can go unreported, as those from another machine do. */
} FolderWatch;

/* NULL if the system has none to give. The other functions do not accept NULL. */
FolderEvents *folder_events_open(void);
void folder_events_close(FolderEvents *events);

/* A watch lasts until it has been released as often as it was given. */
FolderWatch folder_events_watch(FolderEvents *events, const char *folder);
void folder_events_release(FolderEvents *events, int watch);

/* False if none is waiting. */
bool folder_events_next(FolderEvents *events, FolderEvent *event);

/* For clock_wait_until: it has news when an event is waiting. */
WakeSource folder_events_wake_source(const FolderEvents *events);
