/* Lua's writing of numbers to a stream. */
#include "base/number_format.h"
#include "platform/windows/c_library.h"

#include <string.h>

enum { ROOM = 160 };

static int write_text(FILE *stream, const char *text) {
    return (int)windows_fwrite(text, 1, strlen(text), stream);
}

int windows_write_double(FILE *stream, const char *format, double number) {
    char text[ROOM];
    number_format(text, sizeof text, format, number);
    return write_text(stream, text);
}

int windows_write_integer(FILE *stream, const char *format, long long integer) {
    char text[ROOM];
    snprintf(text, sizeof text, format, integer);
    return write_text(stream, text);
}
