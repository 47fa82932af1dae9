/* The files of one ZIP archive. These mirror platform/filesystem.h; the root is "". */
#pragma once

#include "platform/filesystem.h"

bool archive_open(const char *path, Error *error);
void archive_close(void);

FileKind archive_kind(const char *path);
bool archive_read(const char *path, size_t limit, FileData *data, Error *error);
bool archive_list(const char *folder, FileNames *names, Error *error);
