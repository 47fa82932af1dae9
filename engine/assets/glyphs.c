#include "assets/glyphs.h"

#include "base/array.h"
#include "base/memory.h"

#include <string.h>

/* A frame is a few scenes (the game, then overlays), and a renderer may be a frame behind. */
enum { SCENES_KEPT = 12 };

/* A clear pixel all round lets a turned or scaled glyph's edge fade out. */
enum { MARGIN = 1 };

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
        if (atlas.scene - page->last_used <= SCENES_KEPT || (page->reserved && !wants_reserved)) continue;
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
    glyph->page_index = (uint32_t)(page - atlas.pages);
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

/* The covered part of a drawing, measured from its pen. Empty if `right` is not past `left`. */
typedef struct Ink {
    int left, top, right, bottom;
} Ink;

static Ink ink_of(const Coverage *coverage) {
    Ink ink = {coverage->width, coverage->height, 0, 0};
    for (int y = 0; y < coverage->height; y++)
        for (int x = 0; x < coverage->width; x++)
            if (coverage->values[y * coverage->pitch + x])
                ink = (Ink){x < ink.left ? x : ink.left, y < ink.top ? y : ink.top,
                            x < ink.right ? ink.right : x + 1, y + 1};
    return (Ink){ink.left - coverage->pen_x, ink.top - coverage->pen_y, ink.right - coverage->pen_x,
                 ink.bottom - coverage->pen_y};
}

/* Each pixel is the mean of `stretch` columns of the drawing, which is first moved right by `phase`. */
static void copy_to_page(const Glyph *glyph, const Coverage *coverage, int stretch, int phase) {
    for (int y = MARGIN; y < glyph->height - MARGIN; y++) {
        const uint8_t *row =
            coverage->values + (ptrdiff_t)(coverage->pen_y + glyph->top + y) * coverage->pitch;
        uint32_t *pixels = glyph->page->pixels + (ptrdiff_t)(glyph->y + y) * GLYPH_PAGE_SIDE + glyph->x;
        for (int x = MARGIN; x < glyph->width - MARGIN; x++) {
            int first = coverage->pen_x + (glyph->left + x) * stretch - phase, sum = stretch / 2;
            for (int column = first; column < first + stretch; column++)
                if (column >= 0 && column < coverage->width) sum += row[column];
            pixels[x] = (uint32_t)(sum / stretch) * 0x01010101U;
        }
    }
}

static int floor_divide(int number, int divisor) {
    return (number < 0 ? number - divisor + 1 : number) / divisor;
}

static int16_t page_span(int length) {
    return (int16_t)(length + 2 * MARGIN < GLYPH_PAGE_SIDE ? length + 2 * MARGIN : GLYPH_PAGE_SIDE);
}

/* A blank glyph gets a width of 0; one that found no room gets no page. */
static Glyph draw(const GlyphStyle *style, uint32_t character, int phase) {
    int stretch = style->phased ? GLYPH_PHASES : 1;
    Coverage coverage;
    if (!font_draw(style->font, (GlyphRequest){character, style->quarter_pixels, stretch, style->outline},
                   &coverage))
        return (Glyph){0};
    Ink ink = ink_of(&coverage);
    if (ink.right <= ink.left) return (Glyph){0};
    int left = floor_divide(ink.left + phase, stretch),
        right = floor_divide(ink.right - 1 + phase, stretch) + 1;
    Glyph glyph = {.width = page_span(right - left),
                   .height = page_span(ink.bottom - ink.top),
                   .left = (int16_t)(left - MARGIN),
                   .top = (int16_t)(ink.top - MARGIN)};
    if (place(&glyph)) copy_to_page(&glyph, &coverage, stretch, phase);
    return glyph;
}

static Glyph *add_glyph(uint64_t key) {
    MemoSlot *slot = memo_add(&atlas.known, key);
    array_resize(&atlas.glyphs, atlas.known.count);
    slot->index = atlas.glyphs.count - 1;
    return &atlas.glyphs.items[slot->index];
}

static bool needs_drawing_again(const Glyph *glyph) {
    if (glyph->page) return glyph->page_generation != atlas.pages[glyph->page_index].generation;
    return glyph->width > 0 && stalest_page();
}

const Glyph *glyph_get(const GlyphStyle *style, uint32_t character, int phase) {
    uint64_t key = (uint64_t)style->font->id << 11 | (uint64_t)style->quarter_pixels;
    key = ((key << 6 | (uint64_t)style->outline) << 1 | style->phased) << 2 | (uint64_t)phase;
    key = key << 21 | character;
    const MemoSlot *slot = memo_find(&atlas.known, key);
    Glyph *glyph = slot ? &atlas.glyphs.items[slot->index] : add_glyph(key);
    if (!slot || needs_drawing_again(glyph)) *glyph = draw(style, character, phase);
    if (!glyph->page) return NULL;
    atlas.pages[glyph->page_index].last_used = atlas.scene;
    return glyph;
}

void glyph_reserve(const GlyphStyle *style, uint32_t character, int phase) {
    const Glyph *glyph = glyph_get(style, character, phase);
    if (glyph && reserved_pages() < GLYPH_RESERVED_PAGES) atlas.pages[glyph->page_index].reserved = true;
}
