/* Drawn glyphs, packed into a bounded set of pages that the whole process shares. */
#pragma once

#include "assets/bitmap.h"
#include "assets/text/raster.h"

enum {
    GLYPH_PAGE_SIDE = RASTER_LARGEST_SIDE,
    /* Past the first count, pages that have not been drawn lately are reused. A page takes 1 MiB. */
    GLYPH_USUAL_PAGES = 8,
    GLYPH_RESERVED_PAGES = 64, /* Besides those, for glyph_reserve. */
    GLYPH_PAGE_LIMIT = 128,
    /* A frame is a few scenes (the game, then overlays), and a renderer may be a frame behind. */
    GLYPH_SCENES_KEPT = 12,
};

/* A Raster in a page. */
typedef struct Glyph {
    const Bitmap *page;
    int16_t x, y, width, height;
    int16_t left, top;
    uint16_t page_index;
    bool has_color;
    uint32_t page_generation; /* It is stale once its page is cleared for reuse. */
} Glyph;

static inline uint32_t *glyph_row(const Glyph *glyph, int y) {
    return glyph->page->pixels + (ptrdiff_t)(glyph->y + y) * GLYPH_PAGE_SIDE + glyph->x;
}

/* Tells glyphs apart. The id is the low 16 bits, and the phase is above them. */
static inline uint64_t glyph_key(const GlyphStyle *style, uint16_t id, int phase) {
    uint64_t key = (uint64_t)(style->font->id & 0x7ffffff) << 11 | (uint64_t)style->quarter_pixels;
    key = ((key << 6 | (uint64_t)style->outline) << 1 | style->is_crisp) << 2 | (uint64_t)phase;
    return key << 16 | id;
}

/* What raster_glyph gives. NULL for a blank glyph, or when every page is in use. The result is valid until
 * the next call. */
const Glyph *glyph_get(const GlyphStyle *style, uint16_t id, int phase);

/* Likewise for any small picture, which is known by a hash of all that it depends on. */
const Glyph *glyph_get_made(uint64_t hash, Raster (*make)(const void *context), const void *context);

/* Draws a glyph ahead of need, and keeps its page from reuse until too many are kept so. */
void glyph_reserve(const GlyphStyle *style, uint16_t id, int phase);

/* Call it for each scene composed. A page keeps its pixels for several scenes after its last use, so draw
 * lists that are still being drawn stay right. */
void glyphs_next_scene(void);

/* How many there have been. */
uint64_t glyphs_scene(void);

size_t glyphs_page_count(void);
