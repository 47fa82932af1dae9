/* Writing files, and where the system keeps things. Errors give the cause alone. Release text with free(). */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct Bytes {
    const char *start;
    size_t size;
} Bytes;

/* Makes the parts, end to end, the file's contents. Whatever fails, and whenever the process or the power
 * dies, the file is the old one or the new one, whole. */
bool storage_replace(const char *path, const Bytes *parts, size_t count, bool executable, Error *error);

/* As storage_replace, for a path that the user gave: a link is followed, and a pipe or device is written to.
 */
bool storage_write(const char *path, Bytes bytes, Error *error);

/* Makes the folder, and those above it. */
bool storage_make_folders(const char *path, Error *error);

/* A file's name, to go before an extension, that no other text is given. The text has no slash, backslash or
 * control character. */
char *storage_file_name(const char *text);

/* Text that stays the same when the file or folder is moved within its disk, and is no other's; or NULL. */
char *storage_fingerprint(const char *path);

/* Where programs keep the user's data. NULL if the user has no home. */
char *storage_data_folder(void);

/* The running executable, or NULL. */
char *storage_program_path(void);
