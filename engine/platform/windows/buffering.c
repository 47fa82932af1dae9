/* The C library's streams lose their place in a file that is both read and written, hide some errors, and
 * cannot be buffered by lines. So a file's FILE only names it, and has a Buffer here that does the work.
 * Pipes and the standard streams have none, but for the input of a console. */
#include "platform/windows/buffering.h"

#include "base/memory.h"
#include "platform/windows/c_library.h"
#include "platform/windows/console.h"
#include "platform/windows/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DESCRIPTORS = 2048, BUFFER_SIZE = 4096, LARGEST_TRANSFER = 1 << 24 };

/* It holds bytes that were read ahead, or bytes that are still to be written, and never both. */
typedef struct Buffer {
    HANDLE file;
    bool reads, writes, appends, is_console, has_failed, has_ended;
    int mode; /* As setvbuf's. */
    DWORD taken, filled, unwritten;
    char bytes[BUFFER_SIZE];
} Buffer;

static Buffer *buffers[MOST_DESCRIPTORS];

static void buffer_console_input(void) {
    static bool is_done;
    if (is_done) return;
    is_done = true;
    HANDLE input = _fileno(stdin) == 0 ? (HANDLE)_get_osfhandle(0) : INVALID_HANDLE_VALUE;
    if (!GetConsoleMode(input, &(DWORD){0})) return;
    buffers[0] = memory_zeroed(1, sizeof *buffers[0]);
    *buffers[0] = (Buffer){input, .reads = true, .is_console = true, .mode = _IOFBF};
}

static Buffer *buffer_of(FILE *stream) {
    if (stream == stdin) buffer_console_input();
    int descriptor = _fileno(stream);
    return descriptor >= 0 && descriptor < MOST_DESCRIPTORS ? buffers[descriptor] : NULL;
}

FILE *buffering_open(HANDLE file, const char *mode) {
    int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
    FILE *stream = descriptor >= 0 && descriptor < MOST_DESCRIPTORS ? _fdopen(descriptor, "rb") : NULL;
    if (!stream) {
        descriptor < 0 ? (void)CloseHandle(file) : (void)_close(descriptor);
        errno = EMFILE;
        return NULL;
    }
    Buffer *buffer = buffers[descriptor] = memory_zeroed(1, sizeof *buffer);
    buffer->file = file;
    buffer->reads = *mode == 'r' || strchr(mode, '+');
    buffer->writes = *mode != 'r' || strchr(mode, '+');
    buffer->appends = *mode == 'a';
    buffer->mode = _IOFBF;
    if (buffer->appends && !buffer->reads) SetFilePointer(file, 0, NULL, FILE_END);
    return stream;
}

static size_t fail(Buffer *buffer, int cause) {
    buffer->has_failed = true;
    errno = cause;
    return 0;
}

static bool write_through(Buffer *buffer, const char *bytes, size_t size) {
    if (size && buffer->appends) SetFilePointerEx(buffer->file, (LARGE_INTEGER){0}, NULL, FILE_END);
    return win32_write(buffer->file, bytes, size) || fail(buffer, errno);
}

/* Empties the buffer, and leaves the file where its user takes it to be. */
static bool settle(Buffer *buffer) {
    LARGE_INTEGER back = {.QuadPart = (LONGLONG)buffer->taken - buffer->filled};
    if (back.QuadPart && GetFileType(buffer->file) != FILE_TYPE_DISK) return true;
    if (back.QuadPart) SetFilePointerEx(buffer->file, back, NULL, FILE_CURRENT);
    size_t size = buffer->unwritten;
    buffer->taken = buffer->filled = buffer->unwritten = 0;
    return write_through(buffer, buffer->bytes, size);
}

static DWORD read_some(Buffer *buffer, void *into, size_t size) {
    DWORD count = 0;
    if (!buffer->reads) return (DWORD)fail(buffer, EBADF);
    if (!settle(buffer)) return 0;
    DWORD most = size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
    bool done = buffer->is_console ? console_read(buffer->file, into, most, &count)
                                   : ReadFile(buffer->file, into, most, &count, NULL);
    if (!done && GetLastError() == ERROR_INVALID_FUNCTION) return (DWORD)fail(buffer, EISDIR);
    if (!done && !win32_fail() && errno != EPIPE) return (DWORD)fail(buffer, errno);
    buffer->has_ended = count == 0;
    return count;
}

static bool fill(Buffer *buffer) {
    if (buffer->taken < buffer->filled) return true;
    DWORD count = read_some(buffer, buffer->bytes, buffer->mode == _IONBF ? 1 : BUFFER_SIZE);
    if (count) buffer->filled = count;
    return count > 0;
}

int windows_getc(FILE *stream) {
    Buffer *buffer = buffer_of(stream);
    if (!buffer) return getc(stream);
    return fill(buffer) ? (unsigned char)buffer->bytes[buffer->taken++] : EOF;
}

int windows_ungetc(int last_read, FILE *stream) {
    Buffer *buffer = buffer_of(stream);
    if (!buffer) return ungetc(last_read, stream);
    buffer->taken -= last_read != EOF;
    return last_read;
}

size_t windows_fread(void *into, size_t size, size_t count, FILE *stream) {
    Buffer *buffer = buffer_of(stream);
    if (!buffer) return fread(into, size, count, stream);
    size_t done = 0, wanted = size * count;
    for (size_t part = 1; part && done < wanted; done += part) {
        size_t left = wanted - done;
        if (buffer->taken == buffer->filled && (left >= BUFFER_SIZE || buffer->mode == _IONBF)) {
            part = read_some(buffer, (char *)into + done, left);
            continue;
        }
        part = fill(buffer) ? min(left, buffer->filled - buffer->taken) : 0;
        memcpy((char *)into + done, buffer->bytes + buffer->taken, part);
        buffer->taken += (DWORD)part;
    }
    return done / size;
}

/* The C library reports a pipe whose reader has gone as EINVAL. */
static void check_for_broken_pipe(FILE *stream) {
    if (_doserrno != ERROR_NO_DATA && _doserrno != ERROR_BROKEN_PIPE && _doserrno != ERROR_PIPE_NOT_CONNECTED)
        return;
    if (stream == stdout) signals_raise_termination(UNIX_SIGPIPE);
    errno = EPIPE;
}

int windows_fflush(FILE *stream) {
    for (int i = 0; !stream && i < MOST_DESCRIPTORS; i++)
        if (buffers[i] && buffers[i]->unwritten) settle(buffers[i]);
    Buffer *buffer = stream ? buffer_of(stream) : NULL;
    if (buffer) return settle(buffer) ? 0 : EOF;
    int result = fflush(stream);
    if (result != 0) check_for_broken_pipe(stream);
    return result;
}

static bool write_buffered(Buffer *buffer, const char *bytes, size_t size) {
    if (!buffer->writes) return fail(buffer, EBADF);
    if ((buffer->filled || size > BUFFER_SIZE - buffer->unwritten) && !settle(buffer)) return false;
    if (buffer->filled || size > BUFFER_SIZE) return write_through(buffer, bytes, size);
    memcpy(buffer->bytes + buffer->unwritten, bytes, size);
    buffer->unwritten += (DWORD)size;
    bool is_due = buffer->mode == _IONBF || (buffer->mode == _IOLBF && memchr(bytes, '\n', size));
    return !is_due || settle(buffer);
}

/* The standard output is written at the end of each line. */
size_t windows_fwrite(const void *bytes, size_t size, size_t count, FILE *stream) {
    Buffer *buffer = buffer_of(stream);
    if (buffer) return count && write_buffered(buffer, bytes, size * count) ? count : 0;
    size_t written = fwrite(bytes, size, count, stream);
    if (written < count) check_for_broken_pipe(stream);
    bool ends_line = stream == stdout && memchr(bytes, '\n', size * written);
    return ends_line && windows_fflush(stream) != 0 ? 0 : written;
}

int windows_fseek(FILE *stream, long long offset, int whence) {
    Buffer *buffer = buffer_of(stream);
    if (GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) == FILE_TYPE_PIPE) {
        errno = ESPIPE;
        return -1;
    }
    if (!buffer) return _fseeki64(stream, offset, whence);
    if (!settle(buffer)) return -1;
    if (SetFilePointerEx(buffer->file, (LARGE_INTEGER){.QuadPart = offset}, NULL, (DWORD)whence)) return 0;
    errno = EINVAL;
    return -1;
}

long long windows_ftell(FILE *stream) {
    const Buffer *buffer = buffer_of(stream);
    if (!buffer) return _ftelli64(stream);
    LARGE_INTEGER place = {0};
    SetFilePointerEx(buffer->file, place, &place, FILE_CURRENT);
    return place.QuadPart + buffer->taken + buffer->unwritten - buffer->filled;
}

/* The C library takes buffering by lines for full buffering, and a size below 2 for a fatal mistake. */
int windows_setvbuf(FILE *stream, char *bytes, int mode, __attribute__((unused)) size_t size) {
    Buffer *buffer = buffer_of(stream);
    if (!buffer) return setvbuf(stream, bytes, mode == _IOFBF ? _IOFBF : _IONBF, BUFSIZ);
    buffer->mode = mode;
    return settle(buffer) ? 0 : EOF;
}

int windows_ferror(FILE *stream) {
    return buffer_of(stream) ? buffer_of(stream)->has_failed : ferror(stream);
}

int windows_feof(FILE *stream) {
    return buffer_of(stream) ? buffer_of(stream)->has_ended : feof(stream);
}

void windows_clearerr(FILE *stream) {
    Buffer *buffer = buffer_of(stream);
    if (buffer) buffer->has_failed = buffer->has_ended = false;
    if (!buffer) clearerr(stream);
}

int windows_fclose(FILE *stream) {
    Buffer *buffer = buffer_of(stream);
    if (!buffer) return fclose(stream);
    bool is_whole = settle(buffer);
    int cause = errno;
    buffers[_fileno(stream)] = NULL;
    free(buffer);
    fclose(stream);
    errno = cause;
    return is_whole ? 0 : EOF;
}
