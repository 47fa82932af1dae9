/* The two things about a ZIP file that libzip cannot tell; files_test.c shows both.
 *
 * Where it starts. libzip opens no archive that was simply appended to a program.
 *
 * Whether a name is damaged. Names have no checksum, but each is stored twice: in the directory's record, and
 * in the header before the contents. libzip compares the two only under ZIP_CHECKCONS, which also refuses
 * sound archives, such as those that zip streams or writes as ZIP64. */
#pragma once

#include "platform/file_reader.h"

typedef struct ZipHeaders {
    FileReader *file;
    uint64_t start;       /* Of the archive, in the file. */
    uint64_t next_record; /* In the file. */
} ZipHeaders;

typedef struct ZipRecord {
    uint64_t at, header_at; /* In the file. */
    size_t name_size;       /* As the archive spells it. */
} ZipRecord;

/* Fills in the rest from `file`. False if that does not end as an archive does. */
bool zip_headers_find(ZipHeaders *headers);

/* Steps through the directory, in the order of libzip's indices. */
bool zip_headers_next(ZipHeaders *headers, ZipRecord *record);

/* How the entry's header differs from its record; NULL if they agree. */
const char *zip_headers_compare(const ZipHeaders *headers, const ZipRecord *record);
