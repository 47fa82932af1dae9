/* Scalable fonts. Measures are in ems, so that text lays out the same at every size and zoom. */
#pragma once

#include "base/error.h"
#include "base/memo.h"

typedef struct Font {
    uint32_t id; /* Unique to this font's present content, so it changes on a reload. */
    double ascent, line_height;
    Memo kerning, advances;
    struct FontFaces *faces;
} Font;

/* A TrueType or OpenType file, as an asset of the cache; NULL on failure. */
Font *font_get(const char *path, Error *error);

/* `font`, or for NULL the built-in one, which is opened on first use. */
Font *font_or_default(Font *font);

/* How far the pen moves. A character that the font lacks is taken from the built-in one, here and below. */
double font_advance(Font *font, uint32_t character);

/* What to add to the pen between two characters. */
double font_kerning(Font *font, uint32_t before, uint32_t after);

typedef struct GlyphRequest {
    uint32_t character;
    int quarter_pixels; /* The em's height. */
    int stretch;        /* How many times wider than usual to draw it. */
    int outline; /* In pixels. Above 0, the result is the band that far either side of the glyph's edge. */
} GlyphRequest;

/* How much of each pixel a glyph covers. */
typedef struct Coverage {
    const uint8_t *values; /* Valid until the font next draws or reloads. */
    int width, height, pitch;
    int pen_x, pen_y; /* Where the pen stands on the baseline. */
} Coverage;

/* False for a glyph with nothing to draw. */
bool font_draw(Font *font, GlyphRequest request, Coverage *coverage);
