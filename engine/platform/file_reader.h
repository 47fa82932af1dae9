/* A file that stays open, to be read in pieces. Errors give the cause alone. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct FileReader FileReader;

FileReader *file_reader_open(const char *path, Error *error);

/* Accepts NULL. */
void file_reader_close(FileReader *reader);

/* 0 if it cannot be told. */
uint64_t file_reader_size(FileReader *reader);

/* False unless all `size` bytes from the offset `at` were read. */
bool file_reader_read(FileReader *reader, uint64_t at, void *into, size_t size);
