/* enginejs.exe is a console program. A packed game is the same program marked as a graphical one, to which
 * Windows gives no console, and only those standard streams that its starter has redirected. */
#include "platform/process.h"

#include "base/memory.h"
#include "platform/windows/c_library.h"
#include "platform/windows/win32.h"

#include <SDL_hints.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

enum { MOST_STREAMS = 2048, LONGEST_MESSAGE = 2000, FIRST_SIGNAL_STATUS = 129 };

static UINT old_code_page;
static DWORD main_thread;

/* The file that takes the standard error if nothing else does. */
static HANDLE unseen_errors;

static HANDLE handle_of(FILE *stream) {
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(_fileno(stream));
}

static bool is_connected(FILE *stream) {
    return GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN;
}

/* Gives a standard stream its usual descriptor, with a copy of another. freopen fails for one that has none.
 */
static bool connect_to(FILE *stream, int descriptor) {
    int usual = stream == stdin ? 0 : stream == stdout ? 1 : 2;
    if (descriptor < 0 || _dup2(descriptor, usual) != 0) return false;
    stream->_file = usual;
    return true;
}

static bool connect_to_device(FILE *stream, const char *device) {
    int descriptor = _open(device, _O_RDWR);
    bool is_done = connect_to(stream, descriptor);
    if (descriptor >= 0 && descriptor != _fileno(stream)) _close(descriptor);
    return is_done;
}

static void collect_errors(void) {
    FILE *file = windows_tmpfile();
    if (file && connect_to(stderr, _fileno(file))) unseen_errors = handle_of(file);
}

static void connect_streams(void) {
    bool has_input = is_connected(stdin), has_output = is_connected(stdout), has_error = is_connected(stderr);
    if (!has_output || !has_error) AttachConsole(ATTACH_PARENT_PROCESS);
    /* A shell does not wait for a graphical program, and goes on reading the keyboard itself. */
    if (!has_input) connect_to_device(stdin, "NUL");
    if (!has_output && !connect_to_device(stdout, "CONOUT$")) connect_to_device(stdout, "NUL");
    if (!has_error && !connect_to_device(stderr, "CONOUT$") && connect_to_device(stderr, "NUL"))
        collect_errors();
    SetStdHandle(STD_ERROR_HANDLE, handle_of(stderr));
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ); /* windows_fwrite flushes each line. */
    setvbuf(stderr, NULL, _IONBF, 0);
}

static void tidy_up(void) {
    if (GetCurrentThreadId() == main_thread) windows_fflush(NULL);
    if (old_code_page) SetConsoleOutputCP(old_code_page);
}

/* The C library's words are in the system's code page, which is UTF-8 only since Windows 10 1903. */
static char **utf8_words(char **given) {
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide) return given;
    char **words = (char **)memory_zeroed((size_t)count + 1, sizeof *words);
    for (int i = 0; i < count; i++) words[i] = win32_utf8(wide[i]);
    LocalFree((void *)wide);
    return words;
}

static void end_for_lack_of_memory(void) {
    process_end(EXIT_FAILURE);
}

char **process_begin(char **words) {
    SetErrorMode(SEM_FAILCRITICALERRORS); /* A drive with no disk in it is an error, and not a dialogue. */
    main_thread = GetCurrentThreadId();
    _setmaxstdio(MOST_STREAMS);
    connect_streams();
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(tidy_up);
    memory_on_exhausted = end_for_lack_of_memory;
    /* SDL unloads this when it has done with gamepads, while in wine a thread is still running its code. */
    LoadLibraryExW(L"xinput1_4.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    /* Windows and the pointer are then measured in points, as on other systems, and drawn in pixels. */
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    return utf8_words(words);
}

/* It shows the last whole lines that fit, and allocates nothing. */
static void show_errors(void) {
    static char text[LONGEST_MESSAGE + 1];
    static wchar_t message[LONGEST_MESSAGE + 1], program[MAX_PATH];
    LARGE_INTEGER size = {0};
    GetFileSizeEx(unseen_errors, &size);
    bool is_cut = size.QuadPart > LONGEST_MESSAGE;
    DWORD count = 0;
    SetFilePointerEx(unseen_errors, (LARGE_INTEGER){.QuadPart = is_cut ? size.QuadPart - LONGEST_MESSAGE : 0},
                     NULL, FILE_BEGIN);
    if (!ReadFile(unseen_errors, text, LONGEST_MESSAGE, &count, NULL) || !count) return;
    const char *line_end = is_cut ? strchr(text, '\n') : NULL;
    MultiByteToWideChar(CP_UTF8, 0, line_end && line_end[1] ? line_end + 1 : text, -1, message,
                        LONGEST_MESSAGE + 1);
    GetModuleFileNameW(NULL, program, MAX_PATH - 1);
    const wchar_t *slash = wcsrchr(program, L'\\');
    MessageBoxW(NULL, message, slash ? slash + 1 : program, MB_ICONERROR | MB_SETFOREGROUND);
}

void process_end(int status) {
    tidy_up();
    if (unseen_errors && status != EXIT_SUCCESS && status < FIRST_SIGNAL_STATUS) show_errors();
}

void process_exit_now(int status) {
    process_end(status);
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    _Exit(status);
}
