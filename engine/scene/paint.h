/* A colour as a script gave it. */
#pragma once

#include "base/color.h"
#include "scene/blob.h"

/* A colour, and the text that the script gave for it, or NULL if that was what color_to_hex writes. Unspelt,
 * a transparent one means "none". Packed, since padding would make every figure larger. */
typedef struct __attribute__((packed, aligned(4))) Paint {
    Blob *spelling;
    Color color;
} Paint;

/* Sets any paint from any CSS text. Recent spellings are shared, and not parsed again. */
bool paint_spell(Paint *paint, Store *store, const char *text, size_t length);

/* Sets a colour that came with no text. False when out of memory. */
bool paint_set_color(Paint *paint, Store *store, Color color);

/* Makes a colour of red, green, blue and alpha from 0 to 1, and returns 4; or else the first that is out of
 * range. One may stray by what rounds away, as a computed fade does. */
static inline int color_from_channels(const double channels[4], Color *color) {
    Color rgba = 0;
    for (int i = 0; i < 4; i++) {
        double level = channels[i] * 255 + 0.5;
        if (!(level >= 0 && level < 256)) return i;
        rgba = rgba << 8 | (Color)level;
    }
    *color = rgba >> 8 | rgba << 24;
    return 4;
}

/* `text` is followed by a NUL. False, with the paint as it was, if it is no colour or memory is short. */
static inline bool paint_set_text(Paint *paint, Store *store, const char *text, size_t length) {
    if (length != 7 || text[0] != '#' || paint->spelling) return paint_spell(paint, store, text, length);
    /* A lower-case #rrggbb has its digits tested and converted all at once, a byte each. */
    const uint64_t ONES = 0x0101010101010000U, HIGH = 0x80 * ONES;
    uint64_t digits = 0;
    memcpy(&digits, text, sizeof digits);
    digits = __builtin_bswap64(digits) << 8 & 0xff * ONES;
    uint64_t numerals = (digits + (0x80 - '0') * ONES) & ~(digits + (0x7f - '9') * ONES);
    uint64_t letters = (digits + (0x80 - 'a') * ONES) & ~(digits + (0x7f - 'f') * ONES);
    if (((numerals | letters) & ~digits & HIGH) != HIGH) return paint_spell(paint, store, text, length);
    uint64_t values = (digits & 15 * ONES) + (digits >> 6 & ONES) * 9, pairs = values | values >> 4;
    paint->color =
        COLOR_BLACK | (Color)((pairs >> 32 & 0xff0000) | (pairs >> 24 & 0xff00) | (pairs >> 16 & 0xff));
    return true;
}
