/* Turns one glyph into pixels, with FreeType. */
#pragma once

#include "assets/text/font.h"

enum {
    GLYPH_PHASES = 4,
    GLYPH_LARGEST_SIZE = 320,   /* In pixels. Larger text is this, enlarged. */
    GLYPH_LARGEST_OUTLINE = 63, /* In pixels. */
    RASTER_LARGEST_SIDE = 512,  /* The rest of a larger glyph is cut off. */
};

typedef struct GlyphStyle {
    Font *font;
    int quarter_pixels; /* The em's height. */
    int outline;        /* Above 0, the result is all that lies within so many pixels of the glyph. */
    bool is_crisp;      /* Each pixel is wholly in or out. */
} GlyphStyle;

/* A glyph has a clear pixel all round, which lets its edge fade out when it is turned or scaled. */
typedef struct Raster {
    uint32_t *pixels;  /* As a Bitmap's. White unless it `has_color`. */
    int width, height; /* 0 for a blank glyph. */
    int left, top;     /* From the pen's pixel on the baseline. */
    bool has_color;
} Raster;

/* `phase` is the pen's offset in its pixel, below GLYPH_PHASES. The pixels are valid until the next call. */
Raster raster_glyph(const GlyphStyle *style, uint16_t id, int phase);
