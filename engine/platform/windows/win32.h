/* What the files of this folder share: the Win32 API, and its text, paths and errors in the engine's terms.
 * A function that fails sets errno. Release text with free(). */
#pragma once

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <stdbool.h>
#include <windows.h>

/* As on Unix, a file that the engine has open can still be written, renamed and removed by others. */
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* NULL unless the text is valid UTF-8. */
wchar_t *win32_wide(const char *text);
char *win32_utf8(const wchar_t *text);

char *win32_joined(const char *start, const char *end);

/* For the API: absolute, and in the form that has no limit on its length if it needs that. Or NULL. */
wchar_t *win32_wide_path(const char *path);

/* From the API, as the engine spells paths: "C:/a/b" or "//server/share/b". */
char *win32_utf8_path(const wchar_t *path);

/* An existing file or folder; or NULL. With no access, it gets in the way of no other program. */
HANDLE win32_open(const char *path, DWORD access);

bool win32_write(HANDLE file, const char *bytes, size_t size);

/* Where the file or folder is now, without links and in the case that the disk has; or NULL. */
char *win32_path_of(HANDLE file);

/* Sets errno from GetLastError(), and is false. */
bool win32_fail(void);

/* As strerror, in the words that Linux has. */
const char *win32_error_text(int number);

/* Sets the Error from errno, and is false. */
#define win32_error(error) error_set(error, "%s", win32_error_text(errno))

/* Virus scanners and indexers open a file for a moment after each change. If the last call may have failed
 * for that, waits a little and is true, until `*deadline`: a tick count, or 0 for two seconds from now. */
bool win32_should_retry(ULONGLONG *deadline);

/* The event that is set for good once the process has been asked to end; NULL until it listens for that. */
extern HANDLE win32_interruption;
