#define _XOPEN_SOURCE 700

#include "platform/storage.h"

#include "base/memory.h"
#include "platform/filesystem.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h> /* flock, which every Unix has. The locks of POSIX itself cannot be put on a folder. */
#include <sys/stat.h>
#include <unistd.h>

/* One name for a folder, used under the folder's lock, so that killed writers do not pile files up. */
static const char PARTIAL_NAME[] = ".enginejs-partial";

static bool write_all(int file, Bytes bytes) {
    while (bytes.size > 0) {
        ssize_t count = write(file, bytes.start, bytes.size);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes = (Bytes){bytes.start + count, bytes.size - (size_t)count};
    }
    return true;
}

static bool write_partial(int folder, const Bytes *parts, size_t count, bool executable) {
    unlinkat(folder, PARTIAL_NAME, 0);
    int file =
        openat(folder, PARTIAL_NAME, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, executable ? 0777 : 0666);
    if (file < 0) return false;
    bool written = true;
    for (size_t i = 0; i < count && written; i++) written = write_all(file, parts[i]);
    written = written && fsync(file) == 0;
    return close(file) == 0 && written;
}

static int open_folder_of(const char *path) {
    char *copy = memory_copy_string(path);
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    return folder;
}

bool storage_replace(const char *path, const Bytes *parts, size_t count, bool executable, Error *error) {
    int folder = open_folder_of(path);
    if (folder < 0) return filesystem_error(error);
    while (flock(folder, LOCK_EX) != 0 && errno == EINTR) continue;
    bool done = write_partial(folder, parts, count, executable) &&
                renameat(folder, PARTIAL_NAME, AT_FDCWD, path) == 0;
    if (done) {
        fsync(folder);
    } else {
        filesystem_error(error);
        unlinkat(folder, PARTIAL_NAME, 0);
    }
    close(folder);
    return done;
}

bool storage_write(const char *path, Bytes bytes, Error *error) {
    if (filesystem_kind(path) == FILE_SPECIAL) {
        int file = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
        bool written = (file >= 0 && write_all(file, bytes)) || filesystem_error(error);
        if (file >= 0) close(file);
        return written;
    }
    char *target = realpath(path, NULL);
    bool written = target && access(target, W_OK) != 0
                       ? filesystem_error(error)
                       : storage_replace(target ? target : path, &bytes, 1, false, error);
    free(target);
    return written;
}

bool storage_make_folders(const char *path, Error *error) {
    if (filesystem_kind(path) == FILE_FOLDER) return true;
    char *copy = memory_copy_string(path);
    const char *parent = dirname(copy);
    bool made = strlen(parent) >= strlen(path) || storage_make_folders(parent, error);
    free(copy);
    if (!made || mkdir(path, 0777) == 0) return made;
    return (errno == EEXIST && filesystem_kind(path) == FILE_FOLDER) || filesystem_error(error);
}

char *storage_file_name(const char *text) {
    return memory_copy_string(text);
}

/* The XDG Base Directory Specification has a relative path ignored. */
static const char *path_in_environment(const char *name) {
    const char *path = getenv(name);
    return path && *path == '/' ? path : NULL;
}

char *storage_data_folder(void) {
    const char *data = path_in_environment("XDG_DATA_HOME"), *home = path_in_environment("HOME");
    if (data) return memory_copy_string(data);
    const struct passwd *user = home ? NULL : getpwuid(getuid());
    if (user) home = user->pw_dir;
    if (!home) return NULL;
    size_t size = strlen(home) + sizeof "/.local/share";
    char *folder = memory_zeroed(size, 1);
    snprintf(folder, size, "%s/.local/share", home);
    return folder;
}
