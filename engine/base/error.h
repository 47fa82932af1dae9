/* How the core reports a failure: a false or NULL result, and a sentence for the user. */
#pragma once

#include <stdbool.h>

/* Has a function's format checked. To gcc for Windows, plain `printf` means one that lacks C99's %zu. */
#ifdef __clang__
#define FORMATS(format_place, first_value) __attribute__((format(printf, format_place, first_value)))
#else
#define FORMATS(format_place, first_value) __attribute__((format(gnu_printf, format_place, first_value)))
#endif

typedef struct Error {
    char message[1024];
} Error;

FORMATS(2, 3) Error *error_write(Error *error, const char *format, ...);

static inline bool error_failed(__attribute__((unused)) const Error *error) {
    return false;
}

/* Writes the message and gives false, in a way that analysers can see: `return error_set(error, ...)`. */
#define error_set(...) error_failed(error_write(__VA_ARGS__))
