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

/* Sets a colour that came with no text. False when out of memory. */
bool paint_set_color(Paint *paint, Store *store, Color color);

/* Makes a colour of red, green, blue and alpha from 0 to 1, and returns 4; or else the first that is out of
 * range. One may stray by what rounds away, as a computed fade does. */
static inline int color_from_channels(const double channels[4], Color *color) {
    Color rgba = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        double level = channels[i] * 255 + 0.5;
        if (!(level >= 0 && level < 256)) return i;
        rgba = rgba << 8 | (Color)level;
    }
    *color = rgba >> 8 | rgba << 24;
    return 4;
}

/* The rest of paint_read. */
const KnownColor *paint_learn(Store *store, KnownColor *known, const char *text, size_t length);

/* Reads CSS text, which is followed by a NUL. NULL if it is no colour, or memory is short. The result holds
 * until the next call. A text is known again by its address alone, so it must stay as it is until
 * paint_forget_texts. */
static inline const KnownColor *paint_read(Store *store, const char *text, size_t length) {
    KnownColor *known =
        &store
             ->known_colors[(uint64_t)(uintptr_t)text * 0x9e3779b97f4a7c15U >> (64 - STORE_KNOWN_COLOR_BITS)];
    return __builtin_expect(known->text == text, 1) ? known : paint_learn(store, known, text, length);
}

void paint_forget_texts(Store *store);

static inline void paint_set(Paint *paint, Blob *spelling, Color color) {
    Blob *old = paint->spelling;
    paint->spelling = spelling;
    paint->color = color;
    if (spelling) spelling->object.references++;
    if (old && old->object.references > 1)
        old->object.references--; /* No script has a handle to a blob, so there is no more to do. */
    else if (old)
        object_release(old);
}

/* False, with the paint as it was, where paint_read fails. */
static inline bool paint_set_text(Paint *paint, Store *store, const char *text, size_t length) {
    const KnownColor *known = paint_read(store, text, length);
    if (known) paint_set(paint, known->spelling, known->color);
    return known != NULL;
}
