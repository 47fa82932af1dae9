#include "platform/folder_handle.h"

#include "base/memory.h"
#include "platform/windows/win32.h"

#include <stdlib.h>

struct FolderHandle {
    HANDLE folder;
    BY_HANDLE_FILE_INFORMATION status;
};

FolderHandle *folder_handle_open(const char *path) {
    FolderHandle *handle = memory_zeroed(1, sizeof *handle);
    handle->folder = win32_open(path, 0);
    if (handle->folder && GetFileInformationByHandle(handle->folder, &handle->status) &&
        handle->status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return handle;
    folder_handle_close(handle);
    return NULL;
}

void folder_handle_close(FolderHandle *handle) {
    if (handle && handle->folder) CloseHandle(handle->folder);
    free(handle);
}

bool folder_handle_is_at(const FolderHandle *handle, const char *path) {
    HANDLE other = win32_open(path, 0);
    if (!other) return false;
    BY_HANDLE_FILE_INFORMATION status;
    bool is_same = GetFileInformationByHandle(other, &status) &&
                   status.dwVolumeSerialNumber == handle->status.dwVolumeSerialNumber &&
                   status.nFileIndexHigh == handle->status.nFileIndexHigh &&
                   status.nFileIndexLow == handle->status.nFileIndexLow;
    CloseHandle(other);
    return is_same;
}

/* A deleted folder still has a path, at which it cannot be opened. */
char *folder_handle_find(const FolderHandle *handle, __attribute__((unused)) const char *old_path) {
    char *path = win32_path_of(handle->folder);
    if (path && folder_handle_is_at(handle, path)) return path;
    free(path);
    return NULL;
}
