#include "assets/text/glyphs.h"

#include "base/array.h"
#include "base/memo.h"
#include "base/memory.h"

#include <string.h>

/* Glyphs fill a page in rows. */
typedef struct Page {
    Bitmap bitmap;
    int row_top, row_right, row_bottom;
    uint32_t generation;
    uint64_t last_used;
    bool reserved; /* It holds glyphs that were drawn ahead of need. */
} Page;

static struct {
    Page pages[GLYPH_PAGE_LIMIT];
    size_t page_count;
    Page *open; /* Where new glyphs go. */
    Memo known; /* Indices of `glyphs`. */
    ARRAY(Glyph) glyphs;
    uint64_t scene;
} atlas;

void glyphs_next_scene(void) {
    atlas.scene++;
}

uint64_t glyphs_scene(void) {
    return atlas.scene;
}

size_t glyphs_page_count(void) {
    return atlas.page_count;
}

static size_t reserved_pages(void) {
    size_t count = 0;
    for (size_t i = 0; i < atlas.page_count; i++) count += atlas.pages[i].reserved;
    return count;
}

/* Once too many are reserved, the stalest of those goes first. */
static Page *stalest_page(void) {
    bool wants_reserved = reserved_pages() >= GLYPH_RESERVED_PAGES;
    Page *stalest = NULL;
    for (Page *page = atlas.pages; page < atlas.pages + atlas.page_count; page++) {
        if (atlas.scene - page->last_used <= GLYPH_SCENES_KEPT || (page->reserved && !wants_reserved))
            continue;
        if (!stalest || page->reserved > stalest->reserved ||
            (page->reserved == stalest->reserved && page->last_used < stalest->last_used))
            stalest = page;
    }
    return stalest;
}

static Page *empty_page(void) {
    size_t area = (size_t)GLYPH_PAGE_SIDE * GLYPH_PAGE_SIDE;
    size_t reserved = reserved_pages();
    bool has_enough = atlas.page_count - reserved >= GLYPH_USUAL_PAGES || reserved >= GLYPH_RESERVED_PAGES;
    Page *page = has_enough ? stalest_page() : NULL;
    if (page) {
        memset(page->bitmap.pixels, 0, area * sizeof(uint32_t));
        *page = (Page){.bitmap = page->bitmap, .generation = page->generation + 1};
    } else if (atlas.page_count < GLYPH_PAGE_LIMIT) {
        page = &atlas.pages[atlas.page_count++];
        page->bitmap = (Bitmap){.width = GLYPH_PAGE_SIDE,
                                .height = GLYPH_PAGE_SIDE,
                                .pixels = memory_zeroed(area, sizeof(uint32_t)),
                                .id = bitmap_new_id()};
    }
    return page;
}

static bool place_on(Page *page, Glyph *glyph) {
    bool new_row = page->row_right + glyph->width > GLYPH_PAGE_SIDE;
    int left = new_row ? 0 : page->row_right, top = new_row ? page->row_bottom : page->row_top;
    if (top + glyph->height > GLYPH_PAGE_SIDE) return false;
    page->row_top = top;
    page->row_right = left + glyph->width;
    if (top + glyph->height > page->row_bottom) page->row_bottom = top + glyph->height;
    page->bitmap.revision = bitmap_new_revision();
    glyph->page = &page->bitmap;
    glyph->x = (int16_t)left;
    glyph->y = (int16_t)top;
    glyph->page_index = (uint16_t)(page - atlas.pages);
    glyph->page_generation = page->generation;
    return true;
}

static bool place(Glyph *glyph) {
    if (atlas.open && place_on(atlas.open, glyph)) return true;
    Page *page = empty_page();
    if (!page) return false;
    atlas.open = page;
    return place_on(page, glyph);
}

/* A blank glyph gets a width of 0; one that found no room gets no page. */
static Glyph store(Raster raster) {
    Glyph glyph = {.width = (int16_t)raster.width,
                   .height = (int16_t)raster.height,
                   .left = (int16_t)raster.left,
                   .top = (int16_t)raster.top,
                   .has_color = raster.has_color};
    if (raster.width == 0 || !place(&glyph)) return glyph;
    for (int y = 0; y < raster.height; y++)
        memcpy(glyph_row(&glyph, y), raster.pixels + (ptrdiff_t)y * raster.width,
               raster.width * sizeof(uint32_t));
    return glyph;
}

static Glyph *add_glyph(uint64_t key) {
    MemoSlot *slot = memo_add(&atlas.known, key);
    array_resize(&atlas.glyphs, atlas.known.count);
    slot->index = atlas.glyphs.count - 1;
    return &atlas.glyphs.items[slot->index];
}

/* NULL if it must be drawn. */
static inline const Glyph *find(uint64_t key) {
    const MemoSlot *slot = memo_find(&atlas.known, key);
    if (!slot) return NULL;
    const Glyph *glyph = &atlas.glyphs.items[slot->index];
    if (!glyph->page) return glyph->width > 0 && stalest_page() ? NULL : glyph;
    return glyph->page_generation == atlas.pages[glyph->page_index].generation ? glyph : NULL;
}

static const Glyph *keep(uint64_t key, Raster raster) {
    const MemoSlot *slot = memo_find(&atlas.known, key);
    Glyph *glyph = slot ? &atlas.glyphs.items[slot->index] : add_glyph(key);
    *glyph = store(raster);
    return glyph;
}

static inline const Glyph *use(const Glyph *glyph) {
    if (!glyph->page) return NULL;
    atlas.pages[glyph->page_index].last_used = atlas.scene;
    return glyph;
}

const Glyph *glyph_get(const GlyphStyle *style, uint16_t id, int phase) {
    uint64_t key = glyph_key(style, id, phase);
    const Glyph *glyph = find(key);
    return use(glyph ? glyph : keep(key, raster_glyph(style, id, phase)));
}

const Glyph *glyph_get_made(uint64_t hash, Raster (*make)(const void *context), const void *context) {
    uint64_t key = hash | (uint64_t)1 << 63;
    const Glyph *glyph = find(key);
    return use(glyph ? glyph : keep(key, make(context)));
}

void glyph_reserve(const GlyphStyle *style, uint16_t id, int phase) {
    const Glyph *glyph = glyph_get(style, id, phase);
    if (glyph && reserved_pages() < GLYPH_RESERVED_PAGES) atlas.pages[glyph->page_index].reserved = true;
}
