#define _XOPEN_SOURCE 700

#include "platform/filesystem.h"

#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

size_t filesystem_root_length(const char *path) {
    return *path == '/';
}

char *filesystem_respell(const char *path) {
    return memory_copy_string(path);
}

Spelling filesystem_spelling(const char *path, size_t from) {
    (void)path, (void)from;
    return SPELLING_UNKNOWN;
}

FileKind filesystem_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return FILE_MISSING;
    if (S_ISREG(status.st_mode)) return FILE_REGULAR;
    return S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
}

static uint64_t nanoseconds_of(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* The time of the last change of status, unlike that of modification, cannot be set back by a copy. But not
 * every file system keeps it. */
FileStamp filesystem_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (FileStamp){0};
    return (FileStamp){status.st_ino, (uint64_t)status.st_size, nanoseconds_of(status.st_mtim),
                       nanoseconds_of(status.st_ctim)};
}

bool filesystem_has_writer(const char *path) {
    (void)path;
    return false;
}

bool filesystem_is_absent(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

char *filesystem_absolute(const char *path, Error *error) {
    char *absolute = realpath(path, NULL);
    if (!absolute) filesystem_error(error);
    return absolute;
}

static bool read_open_file(int file, size_t limit, FileData *data, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0) return filesystem_error(error);
    if (S_ISDIR(status.st_mode)) return error_set(error, "it is a folder, not a file");
    if (!S_ISREG(status.st_mode)) return error_set(error, "it is a pipe or a device, not a file");
    FileData whole;
    if (!file_data_allocate(&whole, (unsigned long long)status.st_size, limit, error)) return false;
    size_t done = 0;
    while (done < whole.size) {
        ssize_t count = read(file, whole.bytes + done, whole.size - done);
        if (count == 0) break; /* It has just been cut short, as by an editor that saves in place. */
        if (count > 0) done += (size_t)count;
        if (count < 0 && errno != EINTR) {
            filesystem_error(error);
            free(whole.bytes);
            return false;
        }
    }
    whole.bytes[done] = '\0';
    *data = (FileData){whole.bytes, done};
    return true;
}

bool filesystem_read(const char *path, size_t limit, FileData *data, Error *error) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0) return filesystem_error(error);
    bool done = read_open_file(file, limit, data, error);
    close(file);
    return done;
}

bool filesystem_list(const char *folder, FileNames *names, Error *error) {
    DIR *listing = opendir(folder);
    if (!listing) return filesystem_error(error);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            *array_push(names) = memory_copy_string(entry->d_name);
    closedir(listing);
    return true;
}
