#include "assets/files.h"

#include "assets/archive.h"
#include "assets/path.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "platform/folder_handle.h"

#include <ctype.h>
#include <string.h>

typedef struct Source {
    FileKind (*kind)(const char *path);
    bool (*read)(const char *path, size_t limit, FileData *data, Error *error);
    bool (*list)(const char *folder, FileNames *names, Error *error);
} Source;

static const Source on_disk = {filesystem_kind, filesystem_read, filesystem_list};
static const Source in_archive = {archive_kind, archive_read, archive_list};

static const Source *source = &on_disk;
static char *root; /* The game's folder within the source. */
static char *archive_path;
static FolderHandle *held_folder; /* The root, if that is on disk. */
static char *mounted_path;        /* Where it was at first. */
static size_t moves;

/* A folder above the root that has been renamed, or NULLs. Files outside the game's folder are named by their
 * absolute paths, and those within this one keep the names that they had. */
static char *old_parent, *new_parent;

static const char *game_folder(void) {
    return root ? root : ".";
}

static void set_root(const Source *within, char *folder) {
    free(root);
    root = folder;
    source = within;
}

static void forget_parent(void) {
    free(old_parent);
    free(new_parent);
    old_parent = new_parent = NULL;
}

/* Climbs from the root's first path and its present one alike, to the highest folder that has gone. */
static void find_renamed_parent(void) {
    forget_parent();
    char *old = memory_copy_string(mounted_path), *now = memory_copy_string(root);
    for (char *old_end = NULL, *end = NULL;
         (old_end = strrchr(old, '/')) > old && (end = strrchr(now, '/')) > now;) {
        *old_end = *end = '\0';
        if (filesystem_kind(old) != FILE_MISSING) break;
        forget_parent();
        old_parent = memory_copy_string(old);
        new_parent = memory_copy_string(now);
    }
    free(old);
    free(now);
}

/* A path within the folder `from` becomes the like one within `to`. Frees the path if so. */
static char *rebase(char *path, const char *from, const char *to) {
    size_t length = from ? strlen(from) : 0;
    if (!from || strncmp(path, from, length) != 0 || path[length] != '/') return path;
    char *moved = path_join(to, path + length + 1);
    free(path);
    return moved;
}

void files_unmount(void) {
    forget_parent();
    archive_close();
    free(archive_path);
    archive_path = NULL;
    folder_handle_close(held_folder);
    held_folder = NULL;
    free(mounted_path);
    mounted_path = NULL;
    set_root(&on_disk, NULL);
}

/* Holds the folder at the path in place of one that is gone. Returns a copy of the path, or NULL. */
static char *hold_instead(const char *path) {
    FolderHandle *successor = folder_handle_open(path);
    if (!successor) return NULL;
    folder_handle_close(held_folder);
    held_folder = successor;
    return memory_copy_string(path);
}

void files_follow_folder(void) {
    if (!held_folder || folder_handle_is_at(held_folder, root)) return;
    char *path = folder_handle_find(held_folder, root);
    if (!path) path = hold_instead(root);
    if (!path) path = hold_instead(mounted_path);
    if (!path) return;
    moves += strcmp(path, root) != 0;
    set_root(&on_disk, path);
    find_renamed_parent();
}

size_t files_folder_moves(void) {
    return moves;
}

const char *files_origin(void) {
    files_follow_folder();
    return source == &on_disk ? root : archive_path;
}

bool files_mount_folder(const char *folder, Error *error) {
    Error cause;
    char *absolute = filesystem_absolute(folder, &cause);
    if (!absolute) return error_set(error, "cannot open '%s': %s", folder, cause.message);
    if (filesystem_kind(absolute) != FILE_FOLDER) {
        free(absolute);
        return error_set(error, "cannot open '%s': it is not a folder", folder);
    }
    files_unmount();
    set_root(&on_disk, absolute);
    held_folder = folder_handle_open(absolute);
    mounted_path = memory_copy_string(absolute);
    return true;
}

/* People zip a game's folder as often as its contents. macOS adds a folder of its own beside it. */
static char *archive_root(void) {
    FileNames names = {0};
    archive_list("", &names, &(Error){0});
    const char *only = "";
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.' && strcmp(names.items[i], "__MACOSX") != 0)
            only = names.items[i], count++;
    char *folder = memory_copy_string(count == 1 && archive_kind(only) == FILE_FOLDER ? only : "");
    file_names_free(&names);
    return folder;
}

bool files_mount_archive(const char *archive, Error *error) {
    Error cause = {"it is not a file"};
    files_unmount();
    archive_path = filesystem_absolute(archive, &cause);
    if (!archive_path || filesystem_kind(archive_path) != FILE_REGULAR || !archive_open(archive_path, &cause))
        return error_set(error, "cannot open '%s': %s", archive, cause.message);
    set_root(&in_archive, archive_root());
    /* A damaged name can hide the game's folder, and is then the better thing to report. */
    return files_exists("main.lua") || archive_check_names(&cause) ||
           error_set(error, "cannot open '%s': %s", archive, cause.message);
}

char *files_normalize(const char *path) {
    if (source != &on_disk || !root) return path_simplify(path);
    /* A relative path is not respelt, so that one with a backslash fails on every system. */
    char *joined = filesystem_root_length(path) ? filesystem_respell(path) : path_join(root, path);
    char *simple = path_simplify(joined);
    free(joined);
    simple = rebase(simple, old_parent, new_parent);
    size_t length = strlen(root) - (root[strlen(root) - 1] == '/');
    if (strncmp(simple, root, length) == 0 && simple[length] == '/')
        memmove(simple, simple + length + 1, strlen(simple + length));
    return rebase(simple, new_parent, old_parent);
}

/* The source's name for a path of the game. */
static char *locate(const char *path) {
    char *normal = files_normalize(path);
    if (source == &in_archive)
        for (char *part = normal; strncmp(part, "../", 3) == 0; part += 3) part[0] = part[1] = '^';
    char *located = path_join(game_folder(), normal);
    free(normal);
    return rebase(located, old_parent, new_parent);
}

char *files_disk_path(const char *path) {
    return source == &on_disk ? locate(path) : NULL;
}

FileStamp files_stamp(const char *path) {
    char *disk_path = files_disk_path(path);
    FileStamp stamp = disk_path ? filesystem_stamp(disk_path) : (FileStamp){0};
    free(disk_path);
    return stamp;
}

static FileKind kind_of(const char *path) {
    char *located = locate(path);
    FileKind kind = source->kind(located);
    free(located);
    return kind;
}

void files_list(const char *folder, FileNames *names) {
    char *located = locate(folder);
    source->list(located, names, &(Error){0});
    file_names_sort(names);
    free(located);
}

/* Extends `folder` with its entry called `name`, or else the nearest. Frees `folder`; NULL if none is near.
 */
static char *descend(char *folder, const char *name) {
    FileNames names = {0};
    files_list(folder, &names);
    const char *match = suggest_nearest(name, (const char *const *)names.items, names.count);
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], name) == 0) match = name;
    char *entry = match ? path_join(folder, match) : NULL;
    file_names_free(&names);
    free(folder);
    return entry;
}

/* The existing path that is most like a normalised one, spelt as its folders spell it; or NULL. */
static char *nearest_path(const char *normal) {
    char *parts = memory_copy_string(normal), *nearest = memory_copy_string(normal);
    size_t root_length = filesystem_root_length(normal);
    nearest[root_length] = '\0';
    for (char *part = strtok(parts + root_length, "/\\"); part && nearest; part = strtok(NULL, "/\\"))
        nearest = descend(nearest, part);
    free(parts);
    return nearest;
}

/* Listing folders is slow, so that waits for a sign that the source ignores case. */
static bool is_found_in_wrong_case(const char *normal) {
    if (source == &in_archive) return false;
    char *located = locate(normal);
    size_t root_length = filesystem_root_length(normal), length = strlen(located);
    Spelling spelling = filesystem_spelling(located, root_length ? root_length : length - strlen(normal));
    free(located);
    if (spelling != SPELLING_UNKNOWN) return spelling == SPELLING_INEXACT;
    char *flipped = memory_copy_string(normal);
    for (unsigned char *c = (unsigned char *)flipped; *c; c++)
        *c = (unsigned char)(isupper(*c) ? tolower(*c) : toupper(*c));
    char *nearest =
        strcmp(flipped, normal) != 0 && kind_of(flipped) != FILE_MISSING ? nearest_path(normal) : NULL;
    bool wrong = nearest && strcmp(nearest, normal) != 0;
    free(nearest);
    free(flipped);
    return wrong;
}

bool files_exists(const char *path) {
    files_follow_folder();
    char *normal = files_normalize(path);
    bool exists = kind_of(normal) == FILE_REGULAR && !is_found_in_wrong_case(normal);
    free(normal);
    return exists;
}

static void add_near_match(const char *normal, Error *cause) {
    char *nearest = nearest_path(normal);
    if (nearest && strcmp(nearest, normal) != 0 && kind_of(nearest) == FILE_REGULAR)
        error_set(cause, "there is no such file; did you mean '%s'?", nearest);
    free(nearest);
}

struct DetachedFile {
    char *path; /* On disk: its own, or its archive's. */
    bool is_packed;
    ArchiveItem item;
};

DetachedFile *files_detach(const char *path, uint64_t least_size, uint64_t *size) {
    if (!files_exists(path)) return NULL;
    DetachedFile file = {.is_packed = source == &in_archive};
    char *located = locate(path);
    *size = 0;
    if (!file.is_packed) *size = filesystem_stamp(located).size;
    if (file.is_packed && archive_find_item(located, &file.item)) *size = file.item.size;
    if (*size >= least_size && *size <= FILE_SIZE_LIMIT)
        file.path = memory_copy_string(file.is_packed ? archive_path : located);
    free(located);
    return file.path ? memcpy(memory_zeroed(1, sizeof file), &file, sizeof file) : NULL;
}

bool files_read_detached(DetachedFile *file, FileData *data, Error *error) {
    bool done = file->is_packed ? archive_read_item(file->path, file->item, FILE_SIZE_LIMIT, data, error)
                                : filesystem_read(file->path, FILE_SIZE_LIMIT, data, error);
    free(file->path);
    free(file);
    return done;
}

bool files_read(const char *path, FileData *data, Error *error) {
    files_follow_folder();
    Error cause = {"there is no such file"};
    char *normal = files_normalize(path), *located = locate(path);
    bool done = !is_found_in_wrong_case(normal) && source->read(located, FILE_SIZE_LIMIT, data, &cause);
    if (!done) {
        if (!files_exists(normal)) add_near_match(normal, &cause);
        error_set(error, "cannot read '%.500s': %s", path, cause.message);
    }
    free(located);
    free(normal);
    return done;
}
