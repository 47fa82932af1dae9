/* Reads the ZIP format (PKWARE's APPNOTE), with zlib to inflate and to check contents.
 *
 * Names have no checksum. But each is stored twice, in the directory and in the header before the contents,
 * so damage shows as a difference. The usual libraries will not do: PhysicsFS checks neither names nor
 * contents, libzip compares names only for all entries at once, and Debian's minizip misreads ZIP64. */
#pragma once

#include "platform/filesystem.h"

#include <stdint.h>
#include <stdio.h>

typedef struct ZipEntry {
    char *name;            /* In UTF-8, with '/' between folders. */
    size_t name_size;      /* As the archive spells it. */
    const uint8_t *record; /* In the directory. */
    uint64_t size, packed_size, header_at;
    uint64_t contents_at; /* 0 until the header has been checked. */
} ZipEntry;

typedef struct Zip {
    FILE *file;
    FileData directory;
    ARRAY(ZipEntry) entries;
} Zip;

/* Reads the directory of an archive, which may follow other bytes. Close it after a failure too. */
bool zip_open(Zip *zip, const char *path, Error *error);
void zip_close(Zip *zip);

/* The errors of these two name the entry. */
bool zip_check_header(const Zip *zip, ZipEntry *entry, Error *error);
bool zip_read(const Zip *zip, ZipEntry *entry, size_t limit, FileData *data, Error *error);
