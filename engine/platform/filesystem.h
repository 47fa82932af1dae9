/* The operating system's files. Errors give the cause alone: callers know best what to call the file. */
#pragma once

#include "base/array.h"
#include "base/error.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

typedef enum FileKind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct FileData {
    char *bytes; /* Followed by a NUL. Release with free(). */
    size_t size;
} FileData;

typedef ARRAY(char *) FileNames;

/* How many bytes the path's root takes, such as "/", or on Windows "C:/" or "//server/share/". 0 for a
 * relative path. */
size_t filesystem_root_length(const char *path);

/* A path that the user gave, as the engine spells it: on Windows, with slashes and any root in full. Release
 * with free(). */
char *filesystem_respell(const char *path);

typedef enum Spelling { SPELLING_UNKNOWN, SPELLING_EXACT, SPELLING_INEXACT } Spelling;

/* Whether the parts of a respelt path that exist, from the offset `from`, are named just as on the disk. Not
 * every system can tell without a listing of each folder. */
Spelling filesystem_spelling(const char *path, size_t from);

/* Follows links. */
FileKind filesystem_kind(const char *path);

/* What tells one version of a file from the next, without reading it. All zeros for a missing file. */
typedef struct FileStamp {
    uint64_t inode, size, modified_nanoseconds, changed_nanoseconds;
} FileStamp;

/* Follows links. */
FileStamp filesystem_stamp(const char *path);

static inline bool file_stamps_equal(FileStamp a, FileStamp b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Whether a program has the file open for writing, or may be about to. False on a system that cannot tell. */
bool filesystem_has_writer(const char *path);

/* True only if nothing is there: what cannot be looked at, for want of permission say, may be. */
bool filesystem_is_absent(const char *path);

/* Without links, "." or "..". NULL on failure; release with free(). */
char *filesystem_absolute(const char *path, Error *error);

/* Reads a regular file of at most `limit` bytes. Never waits on a pipe or a device. */
bool filesystem_read(const char *path, size_t limit, FileData *data, Error *error);

/* Adds the names of the folder's entries, in no particular order. */
bool filesystem_list(const char *folder, FileNames *names, Error *error);

/* Makes room for a file's `size` bytes and the NUL, unless that is over the limit. */
bool file_data_allocate(FileData *data, unsigned long long size, size_t limit, Error *error);

/* Sets the error from errno, and is false. */
#define filesystem_error(error) error_set(error, "%s", strerror(errno))

void file_names_sort(FileNames *names);
void file_names_free(FileNames *names);
