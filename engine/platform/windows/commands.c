/* The C library's own would open a console window for each command of a game that has none. */
#include "platform/windows/c_library.h"

#include "base/array.h"
#include "base/memory.h"
#include "platform/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

typedef struct Child {
    FILE *stream;
    HANDLE process;
} Child;

static ARRAY(Child) children;

const char *windows_getenv(const char *name) {
    static char *value;
    wchar_t *wide_name = win32_wide(name);
    DWORD room = wide_name ? GetEnvironmentVariableW(wide_name, NULL, 0) : 0;
    wchar_t *wide = memory_zeroed(room, sizeof *wide);
    if (room) GetEnvironmentVariableW(wide_name, wide, room);
    free(value);
    value = room ? win32_utf8(wide) : NULL;
    free(wide);
    free(wide_name);
    return value;
}

/* With /s, cmd.exe takes off the outer quotes and leaves the rest alone. */
static wchar_t *command_line(const char *command) {
    const char *shell = windows_getenv("ComSpec");
    if (!shell) shell = "cmd.exe";
    size_t size = strlen(shell) + strlen(command) + sizeof "\"\" /d /s /c \"\"";
    char *line = memory_zeroed(size, 1);
    snprintf(line, size, "\"%s\" /d /s /c \"%s\"", shell, command);
    wchar_t *wide = win32_wide(line);
    free(line);
    return wide;
}

static HANDLE inheritable_copy(HANDLE handle) {
    HANDLE self = GetCurrentProcess(), copy = NULL;
    return DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS) ? copy : NULL;
}

/* The process, or NULL. `pipe`, if any, takes the place of the standard stream numbered `replaced`. */
static HANDLE start(const char *command, HANDLE pipe, int replaced) {
    wchar_t *line = command_line(command);
    if (!line) return NULL;
    windows_fflush(NULL);
    FILE *standard[] = {stdin, stdout, stderr};
    HANDLE handles[3];
    for (int i = 0; i < 3; i++)
        handles[i] = inheritable_copy(i == replaced ? pipe : (HANDLE)_get_osfhandle(_fileno(standard[i])));
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = handles[0],
                            .hStdOutput = handles[1],
                            .hStdError = handles[2]};
    PROCESS_INFORMATION child = {0};
    DWORD flags = GetConsoleCP() ? 0 : CREATE_NO_WINDOW;
    if (CreateProcessW(NULL, line, NULL, NULL, TRUE, flags, NULL, NULL, &startup, &child))
        CloseHandle(child.hThread);
    else
        win32_fail();
    for (int i = 0; i < 3; i++)
        if (handles[i]) CloseHandle(handles[i]);
    free(line);
    return child.hProcess;
}

/* Lua takes any errno for the failure of the call itself. */
static int finish(HANDLE process) {
    DWORD status = 1;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    errno = 0;
    return (int)status;
}

int windows_system(const char *command) {
    if (!command) return 1;
    HANDLE process = start(command, NULL, -1);
    return process ? finish(process) : -1;
}

FILE *windows_popen(const char *command, const char *mode) {
    bool reads = *mode == 'r';
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], NULL, 0)) {
        win32_fail();
        return NULL;
    }
    HANDLE ours = ends[!reads], theirs = ends[reads];
    int descriptor =
        _open_osfhandle((intptr_t)ours, _O_NOINHERIT | (reads ? _O_RDONLY | _O_TEXT : _O_WRONLY | _O_BINARY));
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, reads ? "rt" : "wb");
    if (!stream) descriptor < 0 ? (void)CloseHandle(ours) : (void)_close(descriptor);
    HANDLE process = stream ? start(command, theirs, reads) : NULL;
    CloseHandle(theirs);
    if (process) return (*array_push(&children) = (Child){stream, process}).stream;
    int cause = errno;
    if (stream) fclose(stream);
    errno = cause;
    return NULL;
}

int windows_pclose(FILE *stream) {
    Child *child = children.items;
    while (child->stream != stream) child++;
    HANDLE process = child->process;
    *child = children.items[--children.count];
    fclose(stream);
    return finish(process);
}
