#define _XOPEN_SOURCE 700
#include "platform/folder_handle.h"

#include "base/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC };

/* While it is open, no other folder can be given its inode. */
struct FolderHandle {
    int descriptor;
    struct stat status;
};

FolderHandle *folder_handle_open(const char *path) {
    FolderHandle *handle = memory_zeroed(1, sizeof *handle);
    handle->descriptor = open(path, FOLDER_FLAGS);
    if (handle->descriptor >= 0 && fstat(handle->descriptor, &handle->status) == 0) return handle;
    folder_handle_close(handle);
    return NULL;
}

void folder_handle_close(FolderHandle *handle) {
    if (handle && handle->descriptor >= 0) close(handle->descriptor);
    free(handle);
}

static bool is_at(const struct stat *wanted, int from, const char *path) {
    struct stat status;
    return fstatat(from, path, &status, AT_SYMLINK_NOFOLLOW) == 0 && status.st_dev == wanted->st_dev &&
           status.st_ino == wanted->st_ino;
}

bool folder_handle_is_at(const FolderHandle *handle, const char *path) {
    return is_at(&handle->status, AT_FDCWD, path);
}

/* The path of the folder if it is `path` or lies above it, with "" for the root; else NULL. */
static char *find_along(const struct stat *folder, const char *path) {
    char *above = memory_copy_string(path);
    while (!is_at(folder, AT_FDCWD, *above ? above : "/")) {
        char *slash = strrchr(above, '/');
        if (!slash) {
            free(above);
            return NULL;
        }
        *slash = '\0';
    }
    return above;
}

/* Climbs by "..", looking for each folder in its parent, until it meets what is left of the old path. */
static char *find(int folder, const struct stat *status, const char *old_path) {
    char *path = find_along(status, old_path);
    struct stat parent_status;
    if (path || fstatat(folder, "..", &parent_status, 0) != 0 || is_at(status, folder, "..")) return path;
    int parent = openat(folder, "..", FOLDER_FLAGS);
    DIR *listing = parent >= 0 ? fdopendir(parent) : NULL;
    if (!listing) {
        if (parent >= 0) close(parent);
        return NULL;
    }
    const struct dirent *entry = readdir(listing);
    while (entry && !is_at(status, parent, entry->d_name)) entry = readdir(listing);
    char *above = entry ? find(parent, &parent_status, old_path) : NULL;
    if (above) {
        size_t size = strlen(above) + strlen(entry->d_name) + 2;
        path = memory_zeroed(size, 1);
        snprintf(path, size, "%s/%s", above, entry->d_name);
    }
    free(above);
    closedir(listing);
    return path;
}

char *folder_handle_find(const FolderHandle *handle, const char *old_path) {
    struct stat status;
    if (fstat(handle->descriptor, &status) != 0 || status.st_nlink == 0) return NULL;
    char *path = find(handle->descriptor, &status, old_path), *real = path ? realpath(path, NULL) : NULL;
    free(path);
    return real;
}
