/* Since Windows 10 1709, NTFS has the semantics of POSIX on request: a name is free at once, though the file
 * is still open. Elsewhere the request is refused, and the older one is made. */
#include "platform/windows/renaming.h"

#include "base/memory.h"
#include "platform/filesystem.h"
#include "platform/windows/c_library.h"

#include <stddef.h>

/* mingw-w64's headers number these two wrongly, or lack them. */
enum { DISPOSITION_INFO_EX = 21, RENAME_INFO_EX = 22 };

static bool set_information(HANDLE file, int kind, void *information, size_t size) {
    return SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)kind, information, (DWORD)size) ||
           win32_fail();
}

/* To wait would not help with these. */
static bool can_be_replaced(const wchar_t *path) {
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) return true;
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) errno = EISDIR;
    return !(attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY));
}

bool rename_open_file(HANDLE file, const char *path) {
    wchar_t *wide = win32_wide_path(path);
    if (!wide) return false;
    size_t length = wcslen(wide) * sizeof *wide, size = sizeof(FILE_RENAME_INFO) + length;
    FILE_RENAME_INFO *request = memory_zeroed(1, size);
    request->FileNameLength = (DWORD)length;
    memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), wide, length);
    bool done = false;
    ULONGLONG deadline = 0;
    do {
        request->Flags = FILE_RENAME_FLAG_REPLACE_IF_EXISTS | FILE_RENAME_FLAG_POSIX_SEMANTICS;
        done = set_information(file, RENAME_INFO_EX, request, size);
        request->Flags = FILE_RENAME_FLAG_REPLACE_IF_EXISTS;
        done = done || set_information(file, FileRenameInfo, request, size);
    } while (!done && can_be_replaced(wide) && win32_should_retry(&deadline));
    free(request);
    free(wide);
    return done;
}

bool remove_open_file(HANDLE file) {
    DWORD flags = FILE_DISPOSITION_FLAG_DELETE | FILE_DISPOSITION_FLAG_POSIX_SEMANTICS |
                  FILE_DISPOSITION_FLAG_IGNORE_READONLY_ATTRIBUTE;
    return set_information(file, DISPOSITION_INFO_EX, &flags, sizeof flags) ||
           set_information(file, FileDispositionInfo, &(FILE_DISPOSITION_INFO){TRUE},
                           sizeof(FILE_DISPOSITION_INFO));
}

/* A link itself, and not what it leads to. */
static HANDLE open_entry(const char *path) {
    wchar_t *wide = win32_wide_path(path);
    if (!wide) return NULL;
    HANDLE file = NULL;
    ULONGLONG deadline = 0;
    do {
        file = CreateFileW(wide, DELETE | SYNCHRONIZE, SHARE_ALL, NULL, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    } while (file == INVALID_HANDLE_VALUE && !win32_fail() && errno == EBUSY &&
             win32_should_retry(&deadline));
    free(wide);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

int windows_rename(const char *from, const char *to) {
    HANDLE file = open_entry(from);
    bool done = file && rename_open_file(file, to);
    if (file) CloseHandle(file);
    return done ? 0 : -1;
}

int windows_remove(const char *path) {
    HANDLE file = open_entry(path);
    bool done = file && remove_open_file(file);
    if (file) CloseHandle(file);
    return done ? 0 : -1;
}
