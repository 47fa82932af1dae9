/* A FileReader is a stdio stream, whose buffer serves the many small reads of an archive's directory. */
#include "platform/file_reader.h"

#include "platform/windows/c_library.h"
#include "platform/windows/win32.h"

#include <errno.h>
#include <io.h>

FileReader *file_reader_open(const char *path, Error *error) {
    FILE *file = windows_fopen(path, "rb");
    if (!file) win32_error(error);
    return (FileReader *)file;
}

void file_reader_close(FileReader *reader) {
    if (reader) windows_fclose((FILE *)reader);
}

uint64_t file_reader_size(FileReader *reader) {
    int64_t size = _filelengthi64(_fileno((FILE *)reader));
    return size > 0 ? (uint64_t)size : 0;
}

bool file_reader_read(FileReader *reader, uint64_t at, void *into, size_t size) {
    FILE *file = (FILE *)reader;
    if (at > INT64_MAX ||
        (windows_ftell(file) != (int64_t)at && windows_fseek(file, (int64_t)at, SEEK_SET) != 0))
        return false;
    return windows_fread(into, 1, size, file) == size;
}
