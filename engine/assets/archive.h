/* The files of one ZIP archive. These mirror platform/filesystem.h; the root is "". */
#pragma once

#include "platform/filesystem.h"

/* Reads the archive's directory, and leaves each entry to be checked when it is needed. */
bool archive_open(const char *path, Error *error);
void archive_close(void);

/* Checks the name of every entry, which takes a seek for each. The error names the entry. */
bool archive_check_names(Error *error);

/* `handler` is told of an entry that is damaged or cannot be read, before the function that met it returns.
 * The error names the archive and the entry. */
void archive_on_bad_entry(void (*handler)(const Error *error));

/* A path is missing only if no damaged name can have been that path. */
FileKind archive_kind(const char *path);
bool archive_read(const char *path, size_t limit, FileData *data, Error *error);
bool archive_list(const char *folder, FileNames *names, Error *error);

/* Enough to read one file without the open archive. */
typedef struct ArchiveItem {
    uint64_t archive_start, index, size;
} ArchiveItem;

/* False where archive_read would fail before it unpacks anything. */
bool archive_find_item(const char *path, ArchiveItem *item);

/* Opens the archive at `path` for this alone, so any thread may call it. */
bool archive_read_item(const char *path, ArchiveItem item, size_t limit, FileData *data, Error *error);
