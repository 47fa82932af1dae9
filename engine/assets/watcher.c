#include "assets/watcher.h"

#include "assets/file_events.h"
#include "assets/file_version.h"
#include "assets/files.h"
#include "assets/path_table.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

/* Each file is looked at once a round, unless that would take more than a share of the time: a small one
 * while events can be relied on, so that a still scene stays cheap. One poll looks for at most a slice. */
#define ROUND_SECONDS 0.15
#define SLICE_SECONDS 0.002
#define SHARE_WITH_EVENTS 0.001
#define SHARE_WITHOUT_EVENTS 0.05

/* While events are relied on, a round of many files is slow. So every other look is at one of the first
 * files, a game's main scripts, whose save soon shows if events do not come. */
enum { FIRST_FILES = 48 };

/* Files that are saved together are taken together. So a file that has just begun to change holds back those
 * that are ready, though not for ever. One that goes on changing holds back nothing. */
#define JOINING_SECONDS 0.15
#define LONGEST_HOLD_SECONDS 0.5

typedef struct File {
    FileVersion version;
    FileWatch watch;
    uint32_t index;  /* In `files`. */
    uint32_t change; /* 1 + its index in `changes`, or 0. */
    bool permanent, is_own_write;
    bool needs_polling; /* Events cannot be relied on for it. */
    char path[];
} File;

/* A save that has yet to be taken. */
typedef struct Change {
    File *file;
    double began, latest;
    double writer_seen; /* When the system last said that the file was open for writing. */
    bool reported;      /* By an event. */
    bool missed;        /* It was not, and the system gave no excuse. */
    bool open, ready;
} Change;

struct Watcher {
    FileEvents *events;
    ARRAY(File *) files;
    PathTable by_path;
    ARRAY(Change) changes;
    size_t needing_polling;
    size_t next;        /* The file to look at. */
    size_t first_turn;  /* Likewise among the first files, counted twice over. */
    size_t hurried;     /* Looks to be made without waiting for their turn. */
    double looks_due;   /* By the pace of a round. */
    double time_credit; /* Seconds that looking may take. */
    double polled_at;
    size_t folder_moves;
};

Watcher *watcher_create(bool use_events) {
    Watcher *watcher = memory_zeroed(1, sizeof *watcher);
    watcher->events = file_events_create(use_events);
    watcher->polled_at = clock_now();
    watcher->folder_moves = files_folder_moves();
    return watcher;
}

void watcher_destroy(Watcher *watcher) {
    for (size_t i = 0; i < watcher->files.count; i++) {
        path_table_remove(&watcher->by_path, watcher->files.items[i]->path, NULL);
        free(watcher->files.items[i]);
    }
    path_table_free(&watcher->by_path);
    array_free(&watcher->files);
    array_free(&watcher->changes);
    file_events_destroy(watcher->events);
    free(watcher);
}

static void set_needs_polling(Watcher *watcher, File *file, bool needs_polling) {
    watcher->needing_polling = watcher->needing_polling - file->needs_polling + needs_polling;
    file->needs_polling = needs_polling;
}

void watcher_add(Watcher *watcher, const char *path, bool permanent) {
    File *file = path_table_find(&watcher->by_path, path, NULL);
    if (!file) {
        size_t size = strlen(path) + 1;
        file = memory_zeroed(1, sizeof *file + size);
        memcpy(file->path, path, size);
        file->index = (uint32_t)watcher->files.count;
        *array_push(&watcher->files) = file;
        path_table_add(&watcher->by_path, file->path, NULL, file);
        files_follow_folder();
        set_needs_polling(watcher, file, !file_events_watch(watcher->events, path, &file->watch));
        file->version = file_version_of(path, clock_now());
    }
    file->permanent |= permanent;
}

bool watcher_is_permanent(const Watcher *watcher, const char *path) {
    const File *file = path_table_find(&watcher->by_path, path, NULL);
    return file && file->permanent;
}

void watcher_set_own_write(Watcher *watcher, const char *path, bool is_own) {
    File *file = path_table_find(&watcher->by_path, path, NULL);
    if (file) file->is_own_write = is_own;
}

bool watcher_is_own_write(const Watcher *watcher, const char *path) {
    const File *file = path_table_find(&watcher->by_path, path, NULL);
    return file && file->is_own_write;
}

static void drop_change(Watcher *watcher, File *file) {
    Change last = watcher->changes.items[--watcher->changes.count];
    watcher->changes.items[file->change - 1] = last;
    last.file->change = file->change;
    file->change = 0;
}

void watcher_remove(Watcher *watcher, const char *path) {
    File *file = path_table_find(&watcher->by_path, path, NULL);
    if (!file || file->permanent) return;
    if (file->change) drop_change(watcher, file);
    set_needs_polling(watcher, file, false);
    file_events_release(watcher->events, &file->watch);
    path_table_remove(&watcher->by_path, path, NULL);
    File *last = watcher->files.items[--watcher->files.count];
    watcher->files.items[last->index = file->index] = last;
    free(file);
}

static Change *change_of(const Watcher *watcher, const File *file) {
    return file->change ? &watcher->changes.items[file->change - 1] : NULL;
}

static Change *note_change(Watcher *watcher, File *file) {
    if (!file->change) {
        *array_push(&watcher->changes) =
            (Change){.file = file, .began = watcher->polled_at, .writer_seen = -INFINITY};
        file->change = (uint32_t)watcher->changes.count;
    }
    Change *change = change_of(watcher, file);
    change->latest = watcher->polled_at;
    change->ready = false;
    return change;
}

static bool update_version(const Watcher *watcher, File *file) {
    return file_version_update(&file->version, file->path, watcher->polled_at);
}

static void take_events(Watcher *watcher) {
    bool lost_track = false;
    bool any = file_events_gather(watcher->events, &lost_track);
    if (lost_track) watcher->hurried = watcher->files.count;
    if (!any) return;
    for (size_t i = 0; i < watcher->files.count; i++) {
        File *file = watcher->files.items[i];
        FileNews news = file_events_about(watcher->events, &file->watch);
        if (!news.changed && !(news.closed && (file->change || update_version(watcher, file)))) continue;
        Change *change = note_change(watcher, file);
        change->reported = true;
        change->missed = false;
        change->open = news.open || (change->open && !news.closed);
    }
}

/* A change that no event told of may be one of many, so all the other files are looked at soon. */
static void look_at(Watcher *watcher, File *file) {
    const Change *known = change_of(watcher, file);
    if ((known && known->reported) || !update_version(watcher, file)) return;
    Change *change = note_change(watcher, file);
    if (known) return;
    change->missed = !watcher->hurried;
    watcher->hurried = watcher->files.count;
}

static bool relies_on_events(const Watcher *watcher) {
    return !watcher->needing_polling && !watcher->hurried;
}

static void look_at_next(Watcher *watcher) {
    if (relies_on_events(watcher) && watcher->files.count > FIRST_FILES && ++watcher->first_turn % 2) {
        look_at(watcher, watcher->files.items[watcher->first_turn / 2 % FIRST_FILES]);
        return;
    }
    if (watcher->next >= watcher->files.count) watcher->next = 0;
    bool is_hurried = watcher->hurried > 0;
    look_at(watcher, watcher->files.items[watcher->next++]);
    watcher->hurried -= is_hurried;
    watcher->looks_due = fmax(watcher->looks_due - 1, 0);
}

static void look_at_some(Watcher *watcher, double elapsed) {
    double count = (double)watcher->files.count;
    double share = relies_on_events(watcher) ? SHARE_WITH_EVENTS : SHARE_WITHOUT_EVENTS;
    watcher->looks_due = fmin(watcher->looks_due + count * elapsed / ROUND_SECONDS, count);
    /* A look during which the process was kept waiting must not put off the next for long. */
    double credit = fmax(watcher->time_credit, -share * ROUND_SECONDS);
    watcher->time_credit = fmin(credit + share * elapsed, SLICE_SECONDS);
    if (!watcher->files.count || watcher->time_credit <= 0 || !(watcher->hurried || watcher->looks_due >= 1))
        return;
    double deadline = clock_now() + watcher->time_credit;
    do {
        look_at_next(watcher);
        watcher->time_credit = deadline - clock_now();
    } while (watcher->time_credit > 0 && (watcher->hurried || watcher->looks_due >= 1));
}

static double end_of(const Change *change) {
    double quiet = !change->reported ? WATCHER_POLLED_SECONDS
                   : change->open    ? WATCHER_OPEN_SECONDS
                                     : WATCHER_CLOSED_SECONDS;
    if (change->writer_seen < change->latest) return change->latest + quiet;
    return fmin(change->writer_seen + WATCHER_CLOSED_SECONDS, change->latest + WATCHER_OPEN_SECONDS);
}

/* For a system whose events do not tell when a writer closes the file. */
static void look_for_writer(Change *change, double now) {
    char *path = end_of(change) <= now && !change->ready ? files_disk_path(change->file->path) : NULL;
    if (path && filesystem_has_writer(path)) change->writer_seen = now;
    free(path);
}

/* Marks the saves that are over as ready, unless they are held back. Returns as watcher_poll does. */
static double settle(Watcher *watcher, double now) {
    double first_end = INFINITY, next_end = INFINITY, held_until = 0;
    for (size_t i = 0; i < watcher->changes.count; i++) {
        Change *change = &watcher->changes.items[i];
        look_for_writer(change, now);
        double end = end_of(change);
        first_end = fmin(first_end, end);
        if (end > now) next_end = fmin(next_end, end);
        if (end > now || (!change->reported && watcher->hurried))
            held_until = fmax(held_until, change->began + JOINING_SECONDS);
    }
    if (first_end > now) return first_end;
    held_until = fmin(held_until, first_end + LONGEST_HOLD_SECONDS);
    if (held_until > now) return fmin(held_until, next_end);
    bool any_ready = false;
    for (size_t i = 0; i < watcher->changes.count; i++) {
        Change *change = &watcher->changes.items[i];
        if (end_of(change) <= now) look_at(watcher, change->file); /* Its turn may not have come again. */
        change->ready = end_of(change) <= now;
        any_ready |= change->ready;
    }
    return any_ready ? now : fmin(next_end, now + WATCHER_POLLED_SECONDS);
}

double watcher_poll(Watcher *watcher, double now) {
    double elapsed = fmax(now - watcher->polled_at, 0);
    watcher->polled_at = now;
    take_events(watcher);
    look_at_some(watcher, elapsed);
    double due = settle(watcher, now);
    size_t moves = watcher->folder_moves;
    watcher->folder_moves = files_folder_moves();
    return watcher->folder_moves == moves ? due : now;
}

const char *watcher_take_change(Watcher *watcher) {
    for (size_t i = watcher->changes.count; i-- > 0;) {
        Change change = watcher->changes.items[i];
        if (!change.ready) continue;
        File *file = change.file;
        drop_change(watcher, file);
        files_follow_folder();
        /* It may now be in another folder, or be a link to one. If not, and its events failed, they will
         * again. */
        FileWatch old = file->watch;
        bool reliable = file_events_watch(watcher->events, file->path, &file->watch);
        bool failed = !change.reported && (change.missed || file->needs_polling) &&
                      memcmp(&old, &file->watch, sizeof old) == 0;
        set_needs_polling(watcher, file, !reliable || failed);
        file_events_release(watcher->events, &old);
        update_version(watcher, file);
        return file->path;
    }
    return NULL;
}

WakeSource watcher_wake_source(const Watcher *watcher) {
    return file_events_wake_source(watcher->events);
}
