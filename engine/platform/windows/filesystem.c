#include "platform/filesystem.h"

#include "base/memory.h"
#include "platform/windows/win32.h"

/* Windows counts tenths of a microsecond from 1601. */
static const int64_t UNIX_EPOCH = 116444736000000000;

enum { LARGEST_READ = 1 << 24 };

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

size_t filesystem_root_length(const char *path) {
    char letter = (char)(path[0] | ('a' - 'A'));
    if (letter >= 'a' && letter <= 'z' && path[1] == ':') return 2 + is_separator(path[2]);
    if (!is_separator(path[0])) return 0;
    if (!is_separator(path[1])) return 1;
    size_t length = 2;
    for (int part = 0; part < 2; part++) { /* The server and the share. */
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

char *filesystem_respell(const char *path) {
    wchar_t *wide = filesystem_root_length(path) ? win32_wide_path(path) : win32_wide(path);
    char *respelt = wide ? win32_utf8_path(wide) : memory_copy_string(path);
    free(wide);
    return respelt;
}

static bool is_last_part_exact(const char *path, const char *part) {
    wchar_t *wide = win32_wide_path(path), *name = win32_wide(part);
    WIN32_FIND_DATAW found;
    HANDLE search = wide && name ? FindFirstFileW(wide, &found) : INVALID_HANDLE_VALUE;
    bool is_exact = search == INVALID_HANDLE_VALUE || wcscmp(found.cFileName, name) == 0 ||
                    wcscmp(found.cAlternateFileName, name) == 0;
    if (search != INVALID_HANDLE_VALUE) FindClose(search);
    free(name);
    free(wide);
    return is_exact;
}

Spelling filesystem_spelling(const char *path, size_t from) {
    char *start = memory_copy_string(path);
    bool is_exact = true;
    for (size_t end = from; is_exact && path[from]; from = end + (path[end] != '\0')) {
        end = from + strcspn(path + from, "/");
        start[end] = '\0';
        is_exact = is_last_part_exact(start, start + from);
        start[end] = path[end];
    }
    free(start);
    return is_exact ? SPELLING_EXACT : SPELLING_INEXACT;
}

static FileKind kind_of(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION status;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &status))
        return FILE_SPECIAL;
    return status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

/* Such as NUL, CON and named pipes. To open one can be to use it up. */
static bool is_device(const char *path) {
    wchar_t *wide = win32_wide_path(path);
    bool found = wide && wcsncmp(wide, L"\\\\.\\", 4) == 0 && !(wide[4] && wide[5] == L':' && wide[6]);
    free(wide);
    return found;
}

FileKind filesystem_kind(const char *path) {
    if (is_device(path)) return FILE_SPECIAL;
    HANDLE file = win32_open(path, 0);
    if (!file) return FILE_MISSING;
    FileKind kind = kind_of(file);
    CloseHandle(file);
    return kind;
}

static uint64_t nanoseconds_of(LARGE_INTEGER time) {
    return time.QuadPart ? (uint64_t)(time.QuadPart - UNIX_EPOCH) * 100 : 0;
}

/* It asks the file itself: what a folder's listing says can lag behind a writer. */
FileStamp filesystem_stamp(const char *path) {
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES);
    if (!file) return (FileStamp){0};
    BY_HANDLE_FILE_INFORMATION status = {0};
    FILE_BASIC_INFO times = {0};
    GetFileInformationByHandle(file, &status);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    return (FileStamp){(uint64_t)status.nFileIndexHigh << 32 | status.nFileIndexLow,
                       (uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow,
                       nanoseconds_of(times.LastWriteTime), nanoseconds_of(times.ChangeTime)};
}

/* A file that has a writer cannot be opened on the condition that it has none. That keeps writers out
 * for a moment, so it is not tried on an empty file, which an editor may be about to open again and fill. */
bool filesystem_has_writer(const char *path) {
    if (filesystem_stamp(path).size == 0) return filesystem_kind(path) == FILE_REGULAR;
    wchar_t *wide = win32_wide_path(path);
    if (!wide) return false;
    HANDLE file =
        CreateFileW(wide, GENERIC_READ, SHARE_ALL & ~FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    bool has_writer = file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION;
    if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
    free(wide);
    return has_writer;
}

bool filesystem_is_absent(const char *path) {
    wchar_t *wide = win32_wide_path(path);
    bool exists = wide && (GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES || win32_fail());
    bool is_absent = !exists && (errno == ENOENT || errno == ENOTDIR || errno == EILSEQ);
    free(wide);
    return is_absent;
}

/* Some drivers, as of RAM disks, cannot give a file's final path. */
char *filesystem_absolute(const char *path, Error *error) {
    HANDLE file = win32_open(path, 0);
    if (!file) {
        win32_error(error);
        return NULL;
    }
    char *absolute = win32_path_of(file);
    CloseHandle(file);
    wchar_t *full = absolute ? NULL : win32_wide_path(path);
    if (full) absolute = win32_utf8_path(full);
    free(full);
    if (!absolute) win32_error(error);
    return absolute;
}

static bool read_open_file(HANDLE file, size_t limit, FileData *data, Error *error) {
    FileKind kind = kind_of(file);
    if (kind == FILE_FOLDER) return error_set(error, "it is a folder, not a file");
    if (kind != FILE_REGULAR) return error_set(error, "it is a pipe or a device, not a file");
    LARGE_INTEGER size;
    if (!GetFileSizeEx(file, &size)) return win32_fail() || win32_error(error);
    FileData whole;
    if (!file_data_allocate(&whole, (unsigned long long)size.QuadPart, limit, error)) return false;
    size_t done = 0;
    /* Nothing more comes if it has just been cut short, as by an editor that saves in place. */
    for (DWORD count = 1; count && done < whole.size; done += count) {
        size_t left = whole.size - done;
        if (!ReadFile(file, whole.bytes + done, left < LARGEST_READ ? (DWORD)left : LARGEST_READ, &count,
                      NULL)) {
            win32_fail();
            free(whole.bytes);
            return win32_error(error);
        }
    }
    whole.bytes[done] = '\0';
    *data = (FileData){whole.bytes, done};
    return true;
}

/* An editor may keep others out of a file while it saves. */
bool filesystem_read(const char *path, size_t limit, FileData *data, Error *error) {
    if (is_device(path)) return error_set(error, "it is a pipe or a device, not a file");
    HANDLE file = NULL;
    for (ULONGLONG deadline = 0; !(file = win32_open(path, GENERIC_READ));)
        if (errno != EBUSY || !win32_should_retry(&deadline)) return win32_error(error);
    bool done = read_open_file(file, limit, data, error);
    CloseHandle(file);
    return done;
}

bool filesystem_list(const char *folder, FileNames *names, Error *error) {
    char *pattern = win32_joined(folder, "/*");
    wchar_t *wide = win32_wide_path(pattern);
    free(pattern);
    if (!wide) return win32_error(error);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(wide, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) win32_fail();
    int cause = errno;
    free(wide);
    if (search == INVALID_HANDLE_VALUE) {
        FileKind kind = filesystem_kind(folder);
        errno = kind == FILE_REGULAR ? ENOTDIR : cause;
        return (kind == FILE_FOLDER && cause == ENOENT) || win32_error(error); /* A drive has no "." */
    }
    do {
        if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0)
            *array_push(names) = win32_utf8(found.cFileName);
    } while (FindNextFileW(search, &found));
    FindClose(search);
    return true;
}
