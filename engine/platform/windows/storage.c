#include "platform/storage.h"

#include "base/hash.h"
#include "base/memory.h"
#include "platform/filesystem.h"
#include "platform/windows/renaming.h"

#include <shlobj.h>
#include <stdio.h>

/* One name for a folder, so that killed writers do not pile files up. To have it open is to hold the lock. */
static const char PARTIAL_NAME[] = ".enginejs-partial";

enum { LONGEST_PATH = 32768 };

/* How much of a respelt path names its folder, with the slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    size_t length = slash ? (size_t)(slash - path) + 1 : 0, root = filesystem_root_length(path);
    return length > root ? length : root;
}

/* The delete fails while another writer has the file, and the create then does too. */
static HANDLE create_partial(const char *beside) {
    char *path = filesystem_respell(beside);
    size_t length = folder_length(path);
    path = memory_resize(path, length + sizeof PARTIAL_NAME, 1);
    memcpy(path + length, PARTIAL_NAME, sizeof PARTIAL_NAME);
    wchar_t *wide = win32_wide_path(path);
    free(path);
    if (!wide) return NULL;
    HANDLE file = NULL;
    ULONGLONG deadline = 0;
    do {
        DeleteFileW(wide);
        file = CreateFileW(wide, GENERIC_WRITE | DELETE, FILE_SHARE_READ, NULL, CREATE_NEW, 0, NULL);
        if (file != INVALID_HANDLE_VALUE) break;
        win32_fail();
        if (errno == EEXIST) errno = EBUSY;
    } while ((errno == EBUSY || GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES) &&
             win32_should_retry(&deadline));
    free(wide);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

bool storage_replace(const char *path, const Bytes *parts, size_t count,
                     __attribute__((unused)) bool executable, Error *error) {
    HANDLE file = create_partial(path);
    if (!file) return win32_error(error);
    bool done = true;
    for (size_t i = 0; i < count && done; i++) done = win32_write(file, parts[i].start, parts[i].size);
    done = done && (FlushFileBuffers(file) || win32_fail()) && rename_open_file(file, path);
    if (done) {
        FlushFileBuffers(file); /* Its new name too. */
    } else {
        win32_error(error);
        remove_open_file(file);
    }
    CloseHandle(file);
    return done;
}

bool storage_write(const char *path, Bytes bytes, Error *error) {
    if (filesystem_kind(path) == FILE_SPECIAL) {
        HANDLE file = win32_open(path, GENERIC_WRITE);
        bool written = (file && win32_write(file, bytes.start, bytes.size)) || win32_error(error);
        if (file) CloseHandle(file);
        return written;
    }
    char *target = filesystem_absolute(path, &(Error){0});
    bool written = storage_replace(target ? target : path, &bytes, 1, false, error);
    free(target);
    return written;
}

static bool make_folder(const char *path, Error *error) {
    wchar_t *wide = win32_wide_path(path);
    bool made = (wide && (CreateDirectoryW(wide, NULL) || win32_fail())) || win32_error(error);
    free(wide);
    return made || filesystem_kind(path) == FILE_FOLDER;
}

bool storage_make_folders(const char *path, Error *error) {
    if (filesystem_kind(path) == FILE_FOLDER) return true;
    char *folder = filesystem_respell(path);
    bool made = true;
    for (char *slash = folder + filesystem_root_length(folder); made && (slash = strchr(slash, '/'));) {
        *slash = '\0';
        made = filesystem_kind(folder) == FILE_FOLDER || make_folder(folder, error);
        *slash++ = '/';
    }
    made = made && make_folder(folder, error);
    free(folder);
    return made;
}

/* Whatever follows its first dot, such a name is a device's. */
static bool is_reserved(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    size_t length = strcspn(name, ".");
    while (length && name[length - 1] == ' ') length--;
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (strlen(devices[i]) == length && strncmp(name, devices[i], length) == 0) return true;
    bool is_port = strncmp(name, "com", 3) == 0 || strncmp(name, "lpt", 3) == 0;
    return is_port && (length == 4 || (length == 5 && name[3] == '\xc2'));
}

static bool has_capitals(const wchar_t *name) {
    for (; *name; name++)
        if (IsCharUpperW(*name)) return true;
    return false;
}

/* A name that Windows would refuse, or take for another, is told apart by a hash after a tilde. */
char *storage_file_name(const char *text) {
    static const char forbidden[] = "<>:\"|?*~";
    wchar_t *wide = win32_wide(text);
    bool is_utf8 = wide != NULL;
    bool is_plain = is_utf8 && !has_capitals(wide) && !strpbrk(text, forbidden) && !is_reserved(text);
    free(wide);
    if (is_plain) return memory_copy_string(text);
    size_t length = strlen(text), size = length + sizeof "~0123456789abcdef";
    char *name = memory_zeroed(size, 1);
    snprintf(name, size, "%s~%016llx", text, (unsigned long long)hash_bytes(text, length));
    for (char *c = name; c < name + length; c++)
        if (*c == '.' || strchr(forbidden, *c) || (!is_utf8 && (unsigned char)*c > 127)) *c = '_';
    return name;
}

/* FAT numbers a file by where it lies. A share or a virtual machine's folder may number it in any way, and
 * still call itself NTFS. */
static bool has_lasting_index(HANDLE file) {
    wchar_t system[MAX_PATH + 1] = L"";
    GetVolumeInformationByHandleW(file, NULL, 0, NULL, NULL, NULL, system, COUNT_OF(system));
    if (wcscmp(system, L"NTFS") != 0 && wcscmp(system, L"ReFS") != 0) return false;
    char *path = win32_path_of(file);
    bool is_local = path && path[0] && path[1] == ':' &&
                    GetDriveTypeA((char[]){path[0], ':', '\\', '\0'}) != DRIVE_REMOTE;
    free(path);
    return is_local;
}

char *storage_fingerprint(const char *path) {
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES);
    if (!file) return NULL;
    BY_HANDLE_FILE_INFORMATION status = {0};
    bool is_known = has_lasting_index(file) && GetFileInformationByHandle(file, &status);
    CloseHandle(file);
    uint64_t index = (uint64_t)status.nFileIndexHigh << 32 | status.nFileIndexLow;
    if (!is_known || index == 0 || index == UINT64_MAX)
        return NULL; /* The last is for one that does not fit. */
    char text[32];   /* NTFS does not give a number twice: its top 16 bits count the uses of the rest. */
    snprintf(text, sizeof text, "%08lx %08lx%08lx", status.dwVolumeSerialNumber, status.nFileIndexHigh,
             status.nFileIndexLow);
    return memory_copy_string(text);
}

/* The variable is for a launcher or a test, as XDG_DATA_HOME is on Unix. */
char *storage_data_folder(void) {
    const wchar_t *chosen = _wgetenv(L"ENGINEJS_DATA_HOME");
    char *folder = chosen ? win32_utf8_path(chosen) : NULL;
    if (folder && filesystem_root_length(folder)) return folder;
    free(folder);
    wchar_t *known = NULL;
    bool found = SUCCEEDED(SHGetKnownFolderPath(&FOLDERID_RoamingAppData, KF_FLAG_CREATE, NULL, &known));
    folder = found ? win32_utf8_path(known) : NULL;
    CoTaskMemFree(known);
    return folder;
}

char *storage_program_path(void) {
    wchar_t *wide = memory_zeroed(LONGEST_PATH, sizeof *wide);
    char *given = GetModuleFileNameW(NULL, wide, LONGEST_PATH) ? win32_utf8_path(wide) : NULL;
    char *path = given ? filesystem_absolute(given, &(Error){0}) : NULL;
    free(given);
    free(wide);
    return path;
}
