/* Drawn glyphs, packed into a bounded set of pages that the whole process shares. */
#pragma once

#include "assets/bitmap.h"
#include "assets/font.h"

enum {
    GLYPH_PAGE_SIDE = 512,
    GLYPH_PHASES = 4,
    GLYPH_LARGEST_SIZE = 320,   /* In pixels. Larger text is this, enlarged. */
    GLYPH_LARGEST_OUTLINE = 63, /* In pixels. */
    /* Past the first count, pages that have not been drawn lately are reused. A page takes 1 MiB. */
    GLYPH_USUAL_PAGES = 8,
    GLYPH_RESERVED_PAGES = 64, /* Besides those, for glyph_reserve. */
    GLYPH_PAGE_LIMIT = 128,
};

/* How a run of glyphs is drawn. */
typedef struct GlyphStyle {
    Font *font;
    int quarter_pixels; /* The em's height. */
    int outline;
    bool phased; /* Glyphs can start between two pixels, which keeps small text evenly spaced. */
} GlyphStyle;

typedef struct Glyph {
    const Bitmap *page;                   /* White, with the coverage as its alpha. */
    int16_t x, y, width, height;          /* In the page. */
    int16_t left, top;                    /* From the pen's pixel on the baseline. */
    uint32_t page_index, page_generation; /* It is stale once its page is cleared for reuse. */
} Glyph;

/* `phase` is the pen's offset in its pixel, below GLYPH_PHASES, and is 0 unless the style is phased. Returns
 * NULL for a blank glyph, or when every page is in use. The result is valid until the next call. */
const Glyph *glyph_get(const GlyphStyle *style, uint32_t character, int phase);

/* Draws a glyph ahead of need, and keeps its page from reuse until too many are kept so. */
void glyph_reserve(const GlyphStyle *style, uint32_t character, int phase);

/* Call it for each scene composed. A page keeps its pixels for several scenes after its last use, so draw
 * lists that are still being drawn stay right. */
void glyphs_next_scene(void);

size_t glyphs_page_count(void);
