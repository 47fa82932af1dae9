#include "platform/windows/c_library.h"

#include "platform/filesystem.h"
#include "platform/windows/signals.h"
#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>

static FILE *stream_of(HANDLE file, const char *mode) {
    bool updates = strchr(mode, '+') != NULL;
    int access = updates ? _O_RDWR : *mode == 'r' ? _O_RDONLY : _O_WRONLY;
    int descriptor =
        _open_osfhandle((intptr_t)file, access | _O_BINARY | _O_NOINHERIT | (*mode == 'a' ? _O_APPEND : 0));
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, (char[]){*mode, 'b', updates ? '+' : 0, 0});
    if (stream) {
        if (*mode == 'a' && !updates) _fseeki64(stream, 0, SEEK_END);
        return stream;
    }
    descriptor < 0 ? (void)CloseHandle(file) : (void)_close(descriptor);
    errno = EMFILE;
    return NULL;
}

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
    ULONGLONG deadline = 0;
    while (!(file = open_file(wide, mode)) && errno == EBUSY && win32_should_retry(&deadline)) continue;
    int cause = errno;
    free(wide);
    if (!file && filesystem_kind(path) == FILE_FOLDER)
        file = open_folder(path, mode);
    else
        errno = cause;
    return file ? stream_of(file, mode) : NULL;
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
    if (file != INVALID_HANDLE_VALUE) return stream_of(file, "w+");
    win32_fail();
    DeleteFileW(path);
    return NULL;
}

/* It keeps its backslashes, since it is often for a command. */
bool windows_tmpname(char *path, size_t size) {
    wchar_t wide[MAX_PATH];
    return make_temporary(wide) && WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)size, NULL, NULL);
}

/* Windows takes buffering by lines for full buffering, and a size below 2 for a fatal mistake. */
int windows_setvbuf(FILE *stream, char *buffer, int mode, __attribute__((unused)) size_t size) {
    return setvbuf(stream, buffer, mode == _IOFBF ? _IOFBF : _IONBF, BUFSIZ);
}

/* The C library reports a pipe whose reader has gone as EINVAL. */
static void check_for_broken_pipe(FILE *stream) {
    if (_doserrno != ERROR_NO_DATA && _doserrno != ERROR_BROKEN_PIPE && _doserrno != ERROR_PIPE_NOT_CONNECTED)
        return;
    if (stream == stdout) signals_raise_termination(UNIX_SIGPIPE);
    errno = EPIPE;
}

int windows_fflush(FILE *stream) {
    int result = fflush(stream);
    if (result != 0) check_for_broken_pipe(stream);
    return result;
}

/* The standard output is written at the end of each line. */
size_t windows_fwrite(const void *bytes, size_t size, size_t count, FILE *stream) {
    size_t written = fwrite(bytes, size, count, stream);
    if (written < count) check_for_broken_pipe(stream);
    bool ends_line = stream == stdout && memchr(bytes, '\n', size * written);
    return ends_line && windows_fflush(stream) != 0 ? 0 : written;
}

const char *windows_strerror(int number) {
    return win32_error_text(number);
}
