/* Renaming and removing files as Unix does, as far as the file system allows. Failure sets errno. */
#pragma once

#include "platform/windows/win32.h"

/* `file` is open with DELETE access. A file at `path` is replaced in one step. */
bool rename_open_file(HANDLE file, const char *path);
bool remove_open_file(HANDLE file);
