/* Windows lets no folder be renamed while one within it is open. So only the topmost watched folders are
 * opened, each for the events of its whole tree. */
#include "platform/folder_events.h"

#include "base/array.h"
#include "base/memory.h"
#include "platform/filesystem.h"
#include "platform/windows/win32.h"

enum { BUFFER_SIZE = 1 << 16 }; /* The most that a network share takes. */

typedef struct Tree {
    char *path;
    HANDLE folder;
    size_t users;
    bool is_listening; /* While it is, `request` and `buffer` are the system's. */
    bool is_remote;
    OVERLAPPED request;
    _Alignas(DWORD) char buffer[BUFFER_SIZE];
} Tree;

typedef struct Watch {
    char *path; /* NULL for an id that is free. */
    Tree *tree;
    size_t users;
} Watch;

struct FolderEvents {
    HANDLE news; /* One event for all the trees. */
    ARRAY(Tree *) trees;
    ARRAY(Watch) watches; /* By id. */
    char *source;         /* The path of the tree whose events are in `buffer`; NULL once they are taken. */
    char *path;           /* Of the last event's file. */
    size_t at;
    _Alignas(DWORD) char buffer[BUFFER_SIZE];
};

FolderEvents *folder_events_open(void) {
    HANDLE news = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (!news) return NULL;
    FolderEvents *events = memory_zeroed(1, sizeof *events);
    events->news = news;
    return events;
}

/* A new request clears the event, which another tree may have set. */
static void listen_to(FolderEvents *events, Tree *tree) {
    tree->request = (OVERLAPPED){.hEvent = events->news};
    tree->is_listening = ReadDirectoryChangesW(tree->folder, tree->buffer, BUFFER_SIZE, TRUE,
                                               FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                                                   FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE,
                                               NULL, &tree->request, NULL);
    SetEvent(events->news);
}

static bool has_answer(const Tree *tree) {
    return tree->is_listening && *(const volatile ULONG_PTR *)&tree->request.Internal != STATUS_PENDING;
}

static void close_tree(Tree *tree) {
    CancelIoEx(tree->folder, &tree->request);
    while (tree->is_listening && !has_answer(tree)) SleepEx(1, TRUE);
    CloseHandle(tree->folder);
    free(tree->path);
    free(tree);
}

void folder_events_close(FolderEvents *events) {
    for (size_t i = 0; i < events->trees.count; i++) close_tree(events->trees.items[i]);
    for (size_t i = 0; i < events->watches.count; i++) free(events->watches.items[i].path);
    array_free(&events->trees);
    array_free(&events->watches);
    CloseHandle(events->news);
    free(events->source);
    free(events->path);
    free(events);
}

/* The tree that has the folder, which is opened if there is none. NULL if it cannot be. */
static Tree *tree_for(FolderEvents *events, const char *path) {
    for (size_t i = 0; i < events->trees.count; i++) {
        Tree *tree = events->trees.items[i];
        size_t length = strlen(tree->path);
        if (tree->is_listening && strncmp(path, tree->path, length) == 0) return tree;
    }
    wchar_t *wide = win32_wide_path(path);
    HANDLE folder = wide ? CreateFileW(wide, FILE_LIST_DIRECTORY, SHARE_ALL, NULL, OPEN_EXISTING,
                                       FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED, NULL)
                         : INVALID_HANDLE_VALUE;
    free(wide);
    if (folder == INVALID_HANDLE_VALUE) return NULL;
    Tree *tree = memory_zeroed(1, sizeof *tree);
    tree->path = memory_copy_string(path);
    tree->folder = folder;
    tree->is_remote = path[0] == '/'; /* A mapped drive's final path is its share's. */
    listen_to(events, tree);
    return *array_push(&events->trees) = tree;
}

/* The id of the folder whose path, with its last slash, is the first `length` bytes; or NO_WATCH. */
static int find_watch(const FolderEvents *events, const char *path, size_t length) {
    for (size_t id = 0; id < events->watches.count; id++) {
        const Watch *watch = &events->watches.items[id];
        if (watch->path && watch->tree->is_listening && strncmp(watch->path, path, length) == 0 &&
            !watch->path[length])
            return (int)id;
    }
    return NO_WATCH;
}

static int add_watch(FolderEvents *events, const char *path) {
    Tree *tree = tree_for(events, path);
    if (!tree) return NO_WATCH;
    size_t id = 0;
    while (id < events->watches.count && events->watches.items[id].path) id++;
    if (id == events->watches.count) (void)array_push(&events->watches);
    events->watches.items[id] = (Watch){memory_copy_string(path), tree, 0};
    tree->users++;
    return (int)id;
}

FolderWatch folder_events_watch(FolderEvents *events, const char *folder) {
    char *real = filesystem_absolute(folder, &(Error){0});
    if (!real) return (FolderWatch){NO_WATCH, false};
    char *path = win32_joined(real, real[strlen(real) - 1] == '/' ? "" : "/");
    int id = find_watch(events, path, strlen(path));
    if (id == NO_WATCH) id = add_watch(events, path);
    free(path);
    free(real);
    if (id == NO_WATCH) return (FolderWatch){NO_WATCH, false};
    Watch *watch = &events->watches.items[id];
    watch->users++;
    return (FolderWatch){id, watch->tree->is_listening && !watch->tree->is_remote};
}

void folder_events_release(FolderEvents *events, int watch) {
    Watch *found = &events->watches.items[watch];
    if (--found->users) return;
    free(found->path);
    found->path = NULL;
    if (--found->tree->users) return;
    Tree **place = events->trees.items;
    while (*place != found->tree) place++;
    *place = events->trees.items[--events->trees.count];
    close_tree(found->tree);
}

/* Takes a tree's events into the buffer. If there were too many for it, or the folder has gone, it leaves
 * `source` NULL. False if no tree has anything to say. */
static bool take_answer(FolderEvents *events) {
    ResetEvent(events->news);
    for (size_t i = 0; i < events->trees.count; i++) {
        Tree *tree = events->trees.items[i];
        if (!has_answer(tree)) continue;
        DWORD size = 0;
        bool goes_on = GetOverlappedResult(tree->folder, &tree->request, &size, FALSE) ||
                       GetLastError() == ERROR_NOTIFY_ENUM_DIR;
        if (goes_on && size) {
            memcpy(events->buffer, tree->buffer, size);
            events->source = memory_copy_string(tree->path);
            events->at = 0;
        }
        tree->is_listening = false;
        if (goes_on) listen_to(events, tree);
        return true;
    }
    return false;
}

/* Sets `path` from the next record in the buffer, and returns what happened there. */
static DWORD take_record(FolderEvents *events) {
    const FILE_NOTIFY_INFORMATION *record = (const void *)(events->buffer + events->at);
    wchar_t *wide = memory_zeroed(record->FileNameLength + sizeof *wide, 1);
    char *name = win32_utf8_path(memcpy(wide, record->FileName, record->FileNameLength));
    free(events->path);
    events->path = win32_joined(events->source, name);
    free(name);
    free(wide);
    events->at += record->NextEntryOffset;
    if (!record->NextEntryOffset) {
        free(events->source);
        events->source = NULL;
    }
    return record->Action;
}

/* Whether the path is that of a watched folder, or of one above it. */
static bool holds_a_watch(const FolderEvents *events, const char *path) {
    size_t length = strlen(path);
    for (size_t id = 0; id < events->watches.count; id++) {
        const char *watched = events->watches.items[id].path;
        if (watched && strncmp(watched, path, length) == 0 && watched[length] == '/') return true;
    }
    return false;
}

bool folder_events_next(FolderEvents *events, FolderEvent *event) {
    if (!events->source && !take_answer(events)) return false;
    *event = (FolderEvent){FOLDER_EVENT_UNKNOWN, NO_WATCH, ""};
    if (!events->source) return true;
    if (take_record(events) != FILE_ACTION_MODIFIED && holds_a_watch(events, events->path)) return true;
    const char *name = strrchr(events->path, '/') + 1;
    int watch = find_watch(events, events->path, (size_t)(name - events->path));
    *event = (FolderEvent){FOLDER_EVENT_CHANGED, watch, watch == NO_WATCH ? "" : name};
    return true;
}

WakeSource folder_events_wake_source(const FolderEvents *events) {
    return HandleToLong(events->news);
}
