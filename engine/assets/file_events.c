#include "assets/file_events.h"

#include "assets/files.h"
#include "base/hash.h"
#include "base/memory.h"
#include "platform/folder_events.h"

#include <string.h>

/* So that a writer that is faster than we are cannot keep us reading. */
enum { GATHER_LIMIT = 1 << 15 };

typedef struct Report {
    FolderEntry entry;
    uint32_t order;
    FileNews news;
} Report;

struct FileEvents {
    FolderEvents *system;
    ARRAY(Report) reports; /* One for each entry, sorted. */
};

FileEvents *file_events_create(bool enabled) {
    FileEvents *events = memory_zeroed(1, sizeof *events);
    events->system = enabled ? folder_events_open() : NULL;
    return events;
}

void file_events_destroy(FileEvents *events) {
    if (events->system) folder_events_close(events->system);
    array_free(&events->reports);
    free(events);
}

static FolderEntry entry_of(int watch, const char *name) {
    uint64_t hash = hash_bytes(name, strlen(name));
    return (FolderEntry){watch, (uint32_t)(hash ^ hash >> 32)};
}

/* Where the file's folder is missing, the nearest above it is watched for the next to be made. Cuts `path`.
 */
static bool watch_entry(FileEvents *events, char *path, FolderEntry *entry) {
    for (char *slash = NULL; (slash = strrchr(path, '/'));) {
        FolderEntry named = entry_of(NO_WATCH, slash + 1);
        slash[1] = '\0'; /* The slash stays, since a root needs it. */
        if (filesystem_kind(path) != FILE_FOLDER) {
            *slash = '\0';
            continue;
        }
        FolderWatch watch = folder_events_watch(events->system, path);
        *entry = (FolderEntry){watch.id, named.name_hash};
        return watch.complete;
    }
    return false;
}

bool file_events_watch(FileEvents *events, const char *path, FileWatch *watch) {
    *watch = (FileWatch){{NO_WATCH, 0}, {NO_WATCH, 0}};
    char *own = events->system ? files_disk_path(path) : NULL;
    if (!own) return false;
    char *target = filesystem_absolute(own, &(Error){0});
    bool complete = !target || strcmp(target, own) == 0 || watch_entry(events, target, &watch->target);
    complete &= watch_entry(events, own, &watch->own);
    free(target);
    free(own);
    return complete;
}

void file_events_release(FileEvents *events, const FileWatch *watch) {
    if (watch->own.watch != NO_WATCH) folder_events_release(events->system, watch->own.watch);
    if (watch->target.watch != NO_WATCH) folder_events_release(events->system, watch->target.watch);
}

static int compare_entries(const void *first, const void *second) {
    const FolderEntry *a = first, *b = second;
    if (a->name_hash != b->name_hash) return a->name_hash < b->name_hash ? -1 : 1;
    return (a->watch > b->watch) - (a->watch < b->watch);
}

static int compare_reports(const void *first, const void *second) {
    const Report *a = first, *b = second;
    int by_entry = compare_entries(&a->entry, &b->entry);
    return by_entry ? by_entry : (a->order > b->order) - (a->order < b->order);
}

static FileNews combine(FileNews earlier, FileNews later) {
    return (FileNews){earlier.changed || later.changed, earlier.closed || later.closed,
                      later.open || (earlier.open && !later.closed)};
}

static void merge_reports(FileEvents *events) {
    Report *reports = events->reports.items;
    qsort(reports, events->reports.count, sizeof *reports, compare_reports);
    size_t last = 0;
    for (size_t i = 1; i < events->reports.count; i++) {
        if (compare_entries(&reports[last].entry, &reports[i].entry) == 0)
            reports[last].news = combine(reports[last].news, reports[i].news);
        else
            reports[++last] = reports[i];
    }
    events->reports.count = last + 1;
}

bool file_events_gather(FileEvents *events, bool *lost_track) {
    static const FileNews news[] = {
        [FOLDER_EVENT_WRITING] = {.changed = true, .open = true},
        [FOLDER_EVENT_CLOSED] = {.closed = true},
        [FOLDER_EVENT_CHANGED] = {.changed = true, .closed = true},
        [FOLDER_EVENT_TOUCHED] = {.changed = true},
    };
    if (events->reports.count) array_free(&events->reports);
    FolderEvent event;
    for (uint32_t i = 0; events->system && i < GATHER_LIMIT && folder_events_next(events->system, &event);
         i++) {
        if (event.kind == FOLDER_EVENT_UNKNOWN)
            *lost_track = true;
        else if (*event.name)
            *array_push(&events->reports) = (Report){entry_of(event.watch, event.name), i, news[event.kind]};
    }
    if (events->reports.count) merge_reports(events);
    return events->reports.count > 0;
}

static FileNews news_of(const FileEvents *events, const FolderEntry *entry) {
    if (entry->watch == NO_WATCH || !events->reports.count) return (FileNews){0};
    const Report *found =
        bsearch(entry, events->reports.items, events->reports.count, sizeof *found, compare_entries);
    return found ? found->news : (FileNews){0};
}

FileNews file_events_about(const FileEvents *events, const FileWatch *watch) {
    return combine(news_of(events, &watch->own), news_of(events, &watch->target));
}

WakeSource file_events_wake_source(const FileEvents *events) {
    return events->system ? folder_events_wake_source(events->system) : WAKE_NEVER;
}
