#include "base/number_format.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRACTION_DIGITS = 13, EXPONENT_BIAS = 1023, ROOM = 160 };

typedef struct Conversion {
    bool left, zeros, alternate;
    const char *positive_sign;
    int width, precision; /* A precision of -1 is none. */
    char letter;
} Conversion;

static Conversion parse(const char *format) {
    size_t flags = strspn(++format, "-+ #0");
    char *rest = NULL;
    Conversion conversion = {
        .left = memchr(format, '-', flags),
        .zeros = memchr(format, '0', flags),
        .alternate = memchr(format, '#', flags),
        .positive_sign = memchr(format, '+', flags)   ? "+"
                         : memchr(format, ' ', flags) ? " "
                                                      : "",
        .width = (int)strtol(format + flags, &rest, 10),
    };
    conversion.precision = *rest == '.' ? (int)strtol(rest + 1, &rest, 10) : -1;
    conversion.letter = *rest;
    return conversion;
}

static int pad(char *text, size_t size, Conversion conversion, const char *prefix, const char *body) {
    int room = conversion.width - (int)(strlen(prefix) + strlen(body));
    if (room < 0) room = 0;
    bool zeros = conversion.zeros && !conversion.left;
    int length = snprintf(text, size, "%*s%s%.*d%s%*s", zeros || conversion.left ? 0 : room, "", prefix,
                          zeros ? room : 0, 0, body, conversion.left ? room : 0, "");
    for (char *c = text; *c && isupper((unsigned char)conversion.letter); c++)
        *c = (char)toupper((unsigned char)*c);
    return length;
}

/* What follows "0x": a leading 1, or 0 for a subnormal number, and the fraction rounded to even. */
static void write_hexadecimal(char body[ROOM], Conversion conversion, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    int field = (int)(bits >> 52 & 0x7ff), digits = FRACTION_DIGITS, precision = conversion.precision;
    uint64_t mantissa = (bits & ((1ULL << 52) - 1)) | (uint64_t)(field > 0) << 52;
    int exponent = mantissa ? (field ? field : 1) - EXPONENT_BIAS : 0;
    if (precision < 0) {
        for (; digits && !(mantissa & 15); digits--) mantissa >>= 4;
    } else if (precision < digits) {
        int dropped = 4 * (digits - precision);
        mantissa = (mantissa + (1ULL << (dropped - 1)) - 1 + (mantissa >> dropped & 1)) >> dropped;
        digits = precision;
    }
    snprintf(body, ROOM, "%d%s%.*llx%.*dp%+d", (int)(mantissa >> 4 * digits),
             digits || conversion.alternate ? "." : "", digits, mantissa & ((1ULL << 4 * digits) - 1),
             precision > digits ? precision - digits : 0, 0, exponent);
}

int number_format(char *text, size_t size, const char *format, double number) {
    Conversion conversion = parse(format);
    if (isfinite(number) && tolower((unsigned char)conversion.letter) != 'a')
        return snprintf(text, size, format, number);
    char prefix[sizeof "-0x"], body[ROOM];
    snprintf(prefix, sizeof prefix, "%s%s", signbit(number) ? "-" : conversion.positive_sign,
             isfinite(number) ? "0x" : "");
    if (isfinite(number)) write_hexadecimal(body, conversion, number);
    conversion.zeros &= isfinite(number) != 0;
    return pad(text, size, conversion, prefix, isnan(number) ? "nan" : isinf(number) ? "inf" : body);
}

int pointer_format(char *text, size_t size, const char *format, const void *pointer) {
    if (parse(format).letter == 's') return snprintf(text, size, format, pointer); /* Lua's "(null)". */
    char body[ROOM];
    snprintf(body, sizeof body, "%llx", (unsigned long long)(uintptr_t)pointer);
    return pad(text, size, parse(format), "0x", body);
}
