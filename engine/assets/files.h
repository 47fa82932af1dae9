/* The game's files: a folder, or an archive. One game is mounted in a process. */
#pragma once

#include "platform/filesystem.h"

enum { FILE_SIZE_LIMIT = 512 << 20 };

/* Both replace what was mounted, which at first is the working directory. Later changes of the working
 * directory do not matter. An archive is a ZIP file, which may follow other bytes, such as a program. */
bool files_mount_folder(const char *folder, Error *error);
bool files_mount_archive(const char *archive, Error *error);

/* Paths start at the game's folder. In a folder they may also be absolute. They may climb with "..", which an
 * archive spells "^^". Names match in exact case, whatever the file system does. */
bool files_exists(const char *path);

/* The error names the path and the cause, and for a missing file the near match. */
bool files_read(const char *path, FileData *data, Error *error);

/* Appends the names in a folder, which may be "", and sorts them. One that cannot be read has none. */
void files_list(const char *folder, FileNames *names);

/* A file that any thread may read, once. */
typedef struct DetachedFile DetachedFile;

/* NULL for a file of less than `least_size`, and for one that files_read would refuse at once. */
DetachedFile *files_detach(const char *path, uint64_t least_size, uint64_t *size);

/* Also frees the file. The error gives the cause alone. */
bool files_read_detached(DetachedFile *file, FileData *data, Error *error);

/* One spelling for all ways to name the same file ("./a//b.png" is "a/b.png"). Release with free(). */
char *files_normalize(const char *path);

/* Where the file is on disk, or NULL for an archive. Release with free(). */
char *files_disk_path(const char *path);

/* All zeros in an archive, whose files never change. */
FileStamp files_stamp(const char *path);

/* Goes on with the mounted folder if it, or one above it, has been renamed, and not with what has taken its
 * path. If it has been deleted, a new one at its last path or its first takes over. files_exists, files_read
 * and files_origin do this themselves. */
void files_follow_folder(void);

/* How often that has changed the folder's path. */
size_t files_folder_moves(void);

/* The absolute path of the mounted folder or archive, or NULL. It lasts until the next call of any of these.
 */
const char *files_origin(void);

void files_unmount(void);
