/* Tells whether one of the game's files has changed since it was last looked at.
 *
 * Its stamp says so, except where a file system keeps whole seconds, or FAT's two: a second save of the same
 * size may then leave the stamp as it was. So until that tick is over, a small file's contents count too. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct FileVersion {
    uint64_t stamp_hash;
    uint32_t contents_hash;
    uint32_t tick_ends; /* In whole seconds of `now`; 0 once the stamp alone will do. */
} FileVersion;

/* `now` is clock_now's. */
FileVersion file_version_of(const char *path, double now);

/* Brings the version up to date, and returns whether the file has changed. */
bool file_version_update(FileVersion *version, const char *path, double now);
