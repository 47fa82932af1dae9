/* The game's files: a folder, or an archive. One game is mounted in a process. */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct FileData {
    char *bytes; /* Followed by a NUL. Release with free(). */
    size_t size;
} FileData;

/* Both replace what was mounted. Later changes of the working directory do not matter. */
bool files_mount_folder(const char *folder, Error *error);
bool files_mount_archive(const char *archive, Error *error);

/* Paths start at the game's folder. In a folder they may also be absolute or climb with "..". */
bool files_exists(const char *path);

/* The error names the path and the cause. */
bool files_read(const char *path, FileData *data, Error *error);

/* One spelling for all ways to name the same file ("./a//b.png" is "a/b.png"). Release with free(). */
char *files_normalize(const char *path);

/* Where the file is on disk, or NULL for an archive. Release with free(). */
char *files_disk_path(const char *path);
