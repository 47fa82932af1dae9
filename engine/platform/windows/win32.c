#include "platform/windows/win32.h"

#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* CreateDirectory has the lowest limit, since it leaves room for a short name within the folder. */
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13, RETRY_MILLISECONDS = 2000, RETRY_PAUSE_MILLISECONDS = 5 };

enum { LARGEST_WRITE = 1 << 24 };

HANDLE win32_interruption;

wchar_t *win32_wide(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    if (!count) {
        errno = EILSEQ;
        return NULL;
    }
    wchar_t *wide = memory_zeroed((size_t)count, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *win32_utf8(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = memory_zeroed((size_t)size, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, size, NULL, NULL);
    return utf8;
}

char *win32_joined(const char *start, const char *end) {
    size_t size = strlen(start) + strlen(end) + 1;
    char *text = memory_zeroed(size, 1);
    snprintf(text, size, "%s%s", start, end);
    return text;
}

static wchar_t *with_long_prefix(const wchar_t *full) {
    bool is_share = full[0] == L'\\';
    wchar_t *path = memory_zeroed(wcslen(full) + sizeof "\\\\?\\UNC", sizeof *path);
    return wcscat(wcscpy(path, is_share ? L"\\\\?\\UNC" : L"\\\\?\\"), full + is_share);
}

wchar_t *win32_wide_path(const char *path) {
    wchar_t *wide = win32_wide(path);
    if (!wide) return NULL;
    DWORD room = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = memory_zeroed(room, sizeof *full);
    DWORD length = room ? GetFullPathNameW(wide, room, full, NULL) : 0;
    free(wide);
    bool is_plain = length && wcsncmp(full, L"\\\\?\\", 4) != 0 && wcsncmp(full, L"\\\\.\\", 4) != 0;
    if (length && length < room && (length <= LONGEST_PLAIN_PATH || !is_plain)) return full;
    wide = length && length < room ? with_long_prefix(full) : NULL;
    free(full);
    if (!wide) errno = ENOENT;
    return wide;
}

char *win32_utf8_path(const wchar_t *path) {
    bool is_share = wcsncmp(path, L"\\\\?\\UNC\\", 8) == 0;
    bool is_drive = wcsncmp(path, L"\\\\?\\", 4) == 0 && path[4] && path[5] == L':';
    char *text = win32_utf8(path + (is_share ? 6 : is_drive ? 4 : 0));
    if (is_share) text[0] = '/';
    if (text[0] >= 'a' && text[0] <= 'z' && text[1] == ':') text[0] += 'A' - 'a';
    for (char *slash = text; (slash = strchr(slash, '\\'));) *slash = '/';
    return text;
}

HANDLE win32_open(const char *path, DWORD access) {
    wchar_t *wide = win32_wide_path(path);
    if (!wide) return NULL;
    HANDLE file = CreateFileW(wide, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) win32_fail();
    free(wide);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

bool win32_write(HANDLE file, const char *bytes, size_t size) {
    for (DWORD count = 0; size > 0; bytes += count, size -= count)
        if (!WriteFile(file, bytes, size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE, &count, NULL))
            return win32_fail();
    return true;
}

char *win32_path_of(HANDLE file) {
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, FILE_NAME_NORMALIZED) + 1;
    wchar_t *wide = memory_zeroed(room, sizeof *wide);
    DWORD length = GetFinalPathNameByHandleW(file, wide, room, FILE_NAME_NORMALIZED);
    char *path = length && length < room ? win32_utf8_path(wide) : NULL;
    if (!path) win32_fail();
    free(wide);
    return path;
}

static int errno_of(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return EPIPE;
    case ERROR_INVALID_PARAMETER: return EINVAL;
    default: return EIO;
    }
}

bool win32_fail(void) {
    errno = errno_of(GetLastError());
    return false;
}

const char *win32_error_text(int number) {
    switch (number) {
    case EBUSY: return "Another program is using it";
    case EILSEQ: return "The name is not valid UTF-8";
    case ENAMETOOLONG: return "File name too long";
    case ENOMEM: return "Cannot allocate memory";
    case ESPIPE: return "Illegal seek";
    case EXDEV: return "Invalid cross-device link";
    default: return strerror(number);
    }
}

bool win32_should_retry(ULONGLONG *deadline) {
    if (errno != EBUSY && errno != EACCES) return false;
    if (*deadline == 0) *deadline = GetTickCount64() + RETRY_MILLISECONDS;
    Sleep(RETRY_PAUSE_MILLISECONDS);
    return GetTickCount64() < *deadline;
}
