/* A hold on a folder itself, by which it is found again after it, or one above it, has been renamed. */
#pragma once

#include <stdbool.h>

typedef struct FolderHandle FolderHandle;

/* NULL if there is no such folder, or it cannot be opened. */
FolderHandle *folder_handle_open(const char *path);

/* Accepts NULL. */
void folder_handle_close(FolderHandle *handle);

bool folder_handle_is_at(const FolderHandle *handle, const char *path);

/* Its absolute path, given an earlier one. NULL if it has been deleted, or cannot be found. Release with
 * free(). */
char *folder_handle_find(const FolderHandle *handle, const char *old_path);
