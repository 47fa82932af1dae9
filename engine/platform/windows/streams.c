#include "platform/windows/c_library.h"

#include "platform/filesystem.h"
#include "platform/windows/buffering.h"

/* A game may ask in every frame for a file that another program keeps to itself. */
enum { OPEN_WAIT_MILLISECONDS = 100 };

/* CREATE_ALWAYS would refuse a hidden file, so one that exists is opened and then emptied. */
static HANDLE open_file(const wchar_t *path, const char *mode) {
    DWORD access = strchr(mode, '+') ? GENERIC_READ | GENERIC_WRITE
                   : *mode == 'r'    ? GENERIC_READ
                                     : GENERIC_WRITE;
    HANDLE file =
        CreateFileW(path, access, SHARE_ALL, NULL, *mode == 'r' ? OPEN_EXISTING : OPEN_ALWAYS, 0, NULL);
    bool is_open = file != INVALID_HANDLE_VALUE;
    if (is_open && (*mode != 'w' || GetFileType(file) != FILE_TYPE_DISK || SetEndOfFile(file))) return file;
    win32_fail();
    if (is_open) CloseHandle(file);
    return NULL;
}

/* Unix opens a folder for reading, and then fails to read it. */
static HANDLE open_folder(const char *path, const char *mode) {
    if (*mode == 'r' && !strchr(mode, '+')) return win32_open(path, GENERIC_READ);
    errno = EISDIR;
    return NULL;
}

FILE *windows_fopen(const char *path, const char *mode) {
    wchar_t *wide = win32_wide_path(path);
    if (!wide) return NULL;
    HANDLE file = NULL;
    ULONGLONG deadline = GetTickCount64() + OPEN_WAIT_MILLISECONDS;
    while (!(file = open_file(wide, mode)) && errno == EBUSY && win32_should_retry(&deadline)) continue;
    int cause = errno;
    free(wide);
    if (!file && filesystem_kind(path) == FILE_FOLDER)
        file = open_folder(path, mode);
    else
        errno = cause;
    return file ? buffering_open(file, mode) : NULL;
}

static bool make_temporary(wchar_t path[MAX_PATH]) {
    wchar_t folder[MAX_PATH + 1];
    DWORD length = GetTempPathW(COUNT_OF(folder), folder);
    return (length && length < COUNT_OF(folder) && GetTempFileNameW(folder, L"lua", 0, path)) || win32_fail();
}

/* The C library's own would be at the top of the drive, where a user may not write. */
FILE *windows_tmpfile(void) {
    wchar_t path[MAX_PATH];
    if (!make_temporary(path)) return NULL;
    HANDLE file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (file != INVALID_HANDLE_VALUE) return buffering_open(file, "w+");
    win32_fail();
    DeleteFileW(path);
    return NULL;
}

/* It keeps its backslashes, since it is often for a command. */
bool windows_tmpname(char *path, size_t size) {
    wchar_t wide[MAX_PATH];
    return make_temporary(wide) && WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL);
}

const char *windows_strerror(int number) {
    return win32_error_text(number);
}
