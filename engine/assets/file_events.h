/* Turns the system's events, which are about folders, into news of the game's files. */
#pragma once

#include "platform/clock.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct FileEvents FileEvents;

/* A name in a watched folder. */
typedef struct FolderEntry {
    int watch;
    uint32_t name_hash;
} FolderEntry;

/* Folders are watched, not files, since a save may replace the file. A link's target is edited in its own. */
typedef struct FileWatch {
    FolderEntry own, target;
} FileWatch;

typedef struct FileNews {
    bool changed;
    bool closed; /* Any writer from before has finished. */
    bool open;   /* One has begun since. */
} FileNews;

/* If not `enabled`, or if the system has no events, there is never any news. */
FileEvents *file_events_create(bool enabled);

/* Watches need not have been released. */
void file_events_destroy(FileEvents *events);

/* Sets `watch`, and returns whether the system can be expected to report every change of the file. Neither
 * the file nor its folder need exist. */
bool file_events_watch(FileEvents *events, const char *path, FileWatch *watch);
void file_events_release(FileEvents *events, const FileWatch *watch);

/* Takes in the waiting events in place of the last call's, and returns whether any is about a name. Sets
 * `lost_track` if files may have changed of which there is no news. */
bool file_events_gather(FileEvents *events, bool *lost_track);
FileNews file_events_about(const FileEvents *events, const FileWatch *watch);

WakeSource file_events_wake_source(const FileEvents *events);
