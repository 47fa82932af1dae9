/* libzip's functions. The library is loaded when an archive is first opened: with the OpenSSL that it brings,
 * it would add a millisecond to the start of every game. */
#pragma once

#include "base/error.h"

#include <zip.h>

// clang-format off
#define LIBZIP_FUNCTIONS(X) \
    X(source_file_create) X(source_free) X(open_from_source) X(discard) X(get_num_entries) X(get_name) \
    X(stat_index) X(file_get_external_attributes) X(fopen_index) X(fread) X(fclose) X(file_get_error) \
    X(error_init) X(error_code_zip) X(error_strerror) X(error_fini)
// clang-format on

typedef struct LibzipFunctions {
#define LIBZIP_DECLARE(name) __typeof__(zip_##name) *(name);
    LIBZIP_FUNCTIONS(LIBZIP_DECLARE)
#undef LIBZIP_DECLARE
} LibzipFunctions;

/* Valid once libzip_load has succeeded. */
extern LibzipFunctions libzip;

bool libzip_load(Error *error);
