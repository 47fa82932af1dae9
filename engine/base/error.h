/* How the core reports a failure: a false or NULL result, and a sentence for the user. */
#pragma once

#include <stdbool.h>

typedef struct Error {
    char message[1024];
} Error;

/* Writes the message and returns false, so that `return error_set(...)` fails in one line. */
__attribute__((format(printf, 2, 3))) bool error_set(Error *error, const char *format, ...);
