#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

Error *error_write(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error;
}
