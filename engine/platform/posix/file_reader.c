/* A FileReader is a stdio stream, whose buffer serves the many small reads of an archive's directory. */
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
#include "platform/file_reader.h"

#include "platform/filesystem.h"

#include <stdio.h>

FileReader *file_reader_open(const char *path, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) filesystem_error(error);
    return (FileReader *)file;
}

void file_reader_close(FileReader *reader) {
    if (reader) fclose((FILE *)reader);
}

uint64_t file_reader_size(FileReader *reader) {
    off_t size = fseeko((FILE *)reader, 0, SEEK_END) == 0 ? ftello((FILE *)reader) : 0;
    return size > 0 ? (uint64_t)size : 0;
}

bool file_reader_read(FileReader *reader, uint64_t at, void *into, size_t size) {
    FILE *file = (FILE *)reader;
    if (at > INT64_MAX || (ftello(file) != (off_t)at && fseeko(file, (off_t)at, SEEK_SET) != 0)) return false;
    return fread(into, 1, size, file) == size;
}
