#define _GNU_SOURCE
#include "platform/watcher.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/memory.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define RETRY_SECONDS 0.2
#define RELEASE_SECONDS 0.0004

/* Folders are watched, not files, since a save may replace the file. */
typedef struct WatchedFile {
    char *name;
    char *folder;
    const char *base; /* Within the allocation of `folder`. */
    uint64_t path_hash;
    int watch; /* -1 while the folder is missing. */
    bool permanent, changed, being_written;
} WatchedFile;

struct Watcher {
    int descriptor;
    ARRAY(WatchedFile) files;
    double last_event, next_retry;
};

Watcher *watcher_create(Error *error) {
    int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0) {
        error_write(error, "%s", strerror(errno));
        return NULL;
    }
    Watcher *watcher = memory_zeroed(1, sizeof *watcher);
    watcher->descriptor = descriptor;
    return watcher;
}

/* Closing an inotify descriptor that still has watches blocks for some 10 ms. Removing the watches first, and
 * giving the kernel a moment to free them, avoids that. */
void watcher_destroy(Watcher *watcher) {
    for (size_t i = 0; i < watcher->files.count; i++) {
        inotify_rm_watch(watcher->descriptor, watcher->files.items[i].watch);
        free(watcher->files.items[i].name);
        free(watcher->files.items[i].folder);
    }
    array_free(&watcher->files);
    clock_wait_until(clock_now() + RELEASE_SECONDS, WAKE_NEVER);
    close(watcher->descriptor);
    free(watcher);
}

static bool watch_folder(const Watcher *watcher, WatchedFile *file) {
    uint32_t events = IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_MOVE_SELF;
    file->watch =
        inotify_add_watch(watcher->descriptor, *file->folder ? file->folder : "/", events | IN_EXCL_UNLINK);
    return file->watch >= 0;
}

static void add_path(Watcher *watcher, const char *path, const char *name, bool permanent) {
    uint64_t hash = hash_bytes(path, strlen(path)) ^ hash_bytes(name, strlen(name));
    for (size_t i = 0; i < watcher->files.count; i++) {
        if (watcher->files.items[i].path_hash != hash) continue;
        watcher->files.items[i].permanent |= permanent;
        return;
    }
    char *folder = memory_copy_string(path), *slash = strrchr(folder, '/');
    *slash = '\0';
    WatchedFile *file = array_push(&watcher->files);
    *file = (WatchedFile){memory_copy_string(name), folder, slash + 1, hash, -1, permanent, false, false};
    watch_folder(watcher, file);
}

/* A link's target is edited in its own folder. */
void watcher_add(Watcher *watcher, const char *disk_path, const char *name, bool permanent) {
    if (!strchr(disk_path, '/')) return;
    add_path(watcher, disk_path, name, permanent);
    char *target = realpath(disk_path, NULL);
    if (target) add_path(watcher, target, name, permanent);
    free(target);
}

static bool is_watch_needed(const Watcher *watcher, int watch) {
    for (size_t i = 0; i < watcher->files.count; i++)
        if (watcher->files.items[i].watch == watch) return true;
    return false;
}

void watcher_remove(Watcher *watcher, const char *name) {
    for (size_t i = watcher->files.count; i-- > 0;) {
        WatchedFile file = watcher->files.items[i];
        if (file.permanent || strcmp(file.name, name) != 0) continue;
        watcher->files.items[i] = watcher->files.items[--watcher->files.count];
        if (!is_watch_needed(watcher, file.watch)) inotify_rm_watch(watcher->descriptor, file.watch);
        free(file.name);
        free(file.folder);
    }
}

static void note_event(Watcher *watcher, WatchedFile *file, const struct inotify_event *event) {
    bool overflowed = event->mask & IN_Q_OVERFLOW;
    if (!overflowed && file->watch != event->wd) return;
    if (event->mask & (IN_IGNORED | IN_MOVE_SELF)) {
        file->watch = -1;
        file->being_written = false;
    } else if (overflowed || (event->len && strcmp(event->name, file->base) == 0)) {
        /* A change of attributes, such as the time, says nothing of a writer. */
        if (!(event->mask & IN_ATTRIB)) file->being_written = event->mask & IN_MODIFY;
        file->changed = true;
        watcher->last_event = clock_now();
    }
}

static void read_events(Watcher *watcher) {
    _Alignas(struct inotify_event) char buffer[16384];
    for (ssize_t size = 0; (size = read(watcher->descriptor, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)(const void *)at;
            for (size_t i = 0; i < watcher->files.count; i++)
                note_event(watcher, &watcher->files.items[i], event);
            at += sizeof *event + event->len;
        }
    }
}

/* A folder may be deleted and made again, as a checkout does. */
static void find_missing_folders(Watcher *watcher) {
    watcher->next_retry = clock_now() + RETRY_SECONDS;
    for (size_t i = 0; i < watcher->files.count; i++) {
        WatchedFile *file = &watcher->files.items[i];
        if (file->watch >= 0 || !watch_folder(watcher, file)) continue;
        file->changed = true;
        watcher->last_event = clock_now();
    }
}

double watcher_poll(Watcher *watcher) {
    read_events(watcher);
    if (clock_now() >= watcher->next_retry) find_missing_folders(watcher);
    bool changed = false;
    for (size_t i = 0; i < watcher->files.count; i++) {
        if (watcher->files.items[i].being_written) return INFINITY;
        changed = changed || watcher->files.items[i].changed;
    }
    return changed ? watcher->last_event + WATCHER_QUIET_SECONDS : INFINITY;
}

const char *watcher_take_change(Watcher *watcher) {
    for (size_t i = 0; i < watcher->files.count; i++) {
        WatchedFile *file = &watcher->files.items[i];
        if (!file->changed) continue;
        file->changed = false;
        return file->name;
    }
    return NULL;
}

WakeSource watcher_descriptor(const Watcher *watcher) {
    return watcher->descriptor;
}
