#include "assets/archive.h"

#include "base/memory.h"

#include <physfs.h>

static bool archive_error(Error *error) {
    PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    switch (code) {
    case PHYSFS_ERR_UNSUPPORTED: return error_set(error, "it is not a whole ZIP archive, stored or deflated");
    case PHYSFS_ERR_BAD_PASSWORD: return error_set(error, "the archive is encrypted");
    case PHYSFS_ERR_BAD_FILENAME: return error_set(error, "it lies outside the packed game");
    case PHYSFS_ERR_OK:
    case PHYSFS_ERR_CORRUPT: return error_set(error, "the archive is damaged");
    default: return error_set(error, "%s", PHYSFS_getErrorByCode(code));
    }
}

bool archive_open(const char *path, Error *error) {
    archive_close();
    /* PhysicsFS insists on a folder for the program and one for the user, though neither is used here. */
    if (!PHYSFS_init(path)) return error_set(error, "archives cannot be read unless HOME names a folder");
    return PHYSFS_mount(path, NULL, 1) || archive_error(error);
}

void archive_close(void) {
    if (PHYSFS_isInit()) PHYSFS_deinit();
}

FileKind archive_kind(const char *path) {
    PHYSFS_Stat status;
    if (*path == '/' || !PHYSFS_stat(path, &status)) return FILE_MISSING;
    if (status.filetype == PHYSFS_FILETYPE_REGULAR) return FILE_REGULAR;
    return status.filetype == PHYSFS_FILETYPE_DIRECTORY ? FILE_FOLDER : FILE_SPECIAL;
}

static bool read_open_file(PHYSFS_File *file, size_t limit, FileData *data, Error *error) {
    FileData whole;
    if (!file_data_allocate(&whole, (unsigned long long)PHYSFS_fileLength(file), limit, error)) return false;
    if (PHYSFS_readBytes(file, whole.bytes, whole.size) != (PHYSFS_sint64)whole.size) {
        free(whole.bytes);
        return error_set(error, "the archive is damaged");
    }
    *data = whole;
    return true;
}

bool archive_read(const char *path, size_t limit, FileData *data, Error *error) {
    if (*path == '/') return error_set(error, "it lies outside the packed game");
    if (archive_kind(path) == FILE_FOLDER) return error_set(error, "it is a folder, not a file");
    PHYSFS_File *file = PHYSFS_openRead(path);
    if (!file) return archive_error(error);
    bool done = read_open_file(file, limit, data, error);
    PHYSFS_close(file);
    return done;
}

static PHYSFS_EnumerateCallbackResult add_name(void *names, const char *folder, const char *name) {
    (void)folder;
    *array_push((FileNames *)names) = memory_copy_string(name);
    return PHYSFS_ENUM_OK;
}

bool archive_list(const char *folder, FileNames *names, Error *error) {
    return PHYSFS_enumerate(folder, add_name, names) || archive_error(error);
}
