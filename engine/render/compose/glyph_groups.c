#include "render/compose/glyph_groups.h"

#include "base/array.h"
#include "base/pixels.h"

#include <math.h>
#include <string.h>

enum { TILE_WIDTH = RASTER_LARGEST_SIDE, TILE_HEIGHT = RASTER_LARGEST_SIDE / 2 };

/* A stamp that touches a tile. Its box is measured from the corner of all the stamps. */
typedef struct Part {
    const Stamp *stamp;
    PixelBox box;
    int row, column;
} Part;

typedef struct Tile {
    const Part *parts;
    size_t count;
    PixelBox box;
} Tile;

/* The most that any letter and any outline cover of a pixel, and that letter's colour there. */
typedef struct Cover {
    uint32_t fill;
    uint8_t letter, outline;
} Cover;

static uint32_t multiplied(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

static void cover(Cover *covers, const Tile *tile, const Part *part) {
    PixelBox box = pixel_box_intersect(part->box, tile->box);
    uint32_t color = color_premultiplied(part->stamp->color);
    for (int y = box.top; y < box.bottom; y++) {
        const uint32_t *pixel =
            glyph_row(&part->stamp->glyph, y - part->box.top) + (box.left - part->box.left);
        Cover *next = covers + (ptrdiff_t)(y - tile->box.top) * (tile->box.right - tile->box.left) +
                      (box.left - tile->box.left);
        for (int x = box.left; x < box.right; x++, pixel++, next++) {
            uint8_t alpha = *pixel >> 24;
            if (part->stamp->is_outline)
                next->outline = alpha > next->outline ? alpha : next->outline;
            else if (alpha > next->letter)
                *next = (Cover){multiplied(*pixel, color), alpha, next->outline};
        }
    }
}

static Raster paint(const void *context) {
    static ARRAY(Cover) covers;
    static ARRAY(uint32_t) pixels;
    const Tile *tile = context;
    int width = tile->box.right - tile->box.left, height = tile->box.bottom - tile->box.top;
    size_t area = (size_t)width * (size_t)height;
    array_resize(&covers, area);
    array_resize(&pixels, area);
    memset(covers.items, 0, area * sizeof(Cover));
    uint32_t outline = 0;
    for (const Part *part = tile->parts; part < tile->parts + tile->count; part++) {
        cover(covers.items, tile, part);
        if (part->stamp->is_outline) outline = color_premultiplied(part->stamp->color);
    }
    for (size_t i = 0; i < area; i++) {
        Cover pixel = covers.items[i];
        uint32_t shown = (pixel.outline * (255U - pixel.letter) + 127) / 255;
        pixels.items[i] = pixel.fill + (shown ? multiplied(outline, shown * 0x01010101U) : 0);
    }
    return (Raster){pixels.items, width, height, .has_color = true};
}

static uint64_t mixed(uint64_t hash, uint32_t high, uint32_t low) {
    hash = (hash ^ ((uint64_t)high << 32 | low)) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

/* It does not depend on where the text is, or on its opacity, so a text that drifts and fades is painted
 * once. */
static uint64_t hash_tile(const Tile *tile) {
    uint64_t hash = mixed(0, tile->box.right - tile->box.left, tile->box.bottom - tile->box.top);
    for (const Part *part = tile->parts; part < tile->parts + tile->count; part++) {
        const Glyph *glyph = &part->stamp->glyph;
        hash = mixed(hash, glyph->page_generation,
                     (uint32_t)(glyph->page_index << 20 | glyph->y << 10 | glyph->x));
        hash = mixed(hash, part->box.left - tile->box.left, part->box.top - tile->box.top);
        hash = mixed(hash, part->stamp->color, (uint32_t)glyph->width << 1 | part->stamp->is_outline);
    }
    return hash;
}

static int compare_parts(const void *a, const void *b) {
    const Part *first = a, *second = b;
    if (first->row != second->row) return first->row - second->row;
    if (first->column != second->column) return first->column - second->column;
    return (first->stamp > second->stamp) - (first->stamp < second->stamp);
}

/* The parts from `first` on that share its tile, and the bounds of what they cover of it. */
static Tile tile_from(const Part *first, const Part *end) {
    PixelBox bounds = first->box;
    const Part *part = first;
    for (; part < end && part->row == first->row && part->column == first->column; part++)
        bounds = (PixelBox){lesser_int(bounds.left, part->box.left), lesser_int(bounds.top, part->box.top),
                            greater_int(bounds.right, part->box.right),
                            greater_int(bounds.bottom, part->box.bottom)};
    int left = first->column * TILE_WIDTH, top = first->row * TILE_HEIGHT;
    return (Tile){first, (size_t)(part - first),
                  pixel_box_intersect(bounds, (PixelBox){left, top, left + TILE_WIDTH, top + TILE_HEIGHT})};
}

static int pixels_from(double origin, double place) {
    return (int)lesser(floor(place + 0.5) - origin, 1 << 30);
}

void merge_stamps(const Stamp *stamps, size_t count, StampSink *sink, void *context) {
    static ARRAY(Part) parts;
    if (count == 0) return;
    Vector origin = stamps->corner;
    for (size_t i = 1; i < count; i++)
        origin = (Vector){lesser(origin.x, stamps[i].corner.x), lesser(origin.y, stamps[i].corner.y)};
    origin = (Vector){floor(origin.x + 0.5), floor(origin.y + 0.5)};
    parts.count = 0;
    for (const Stamp *stamp = stamps; stamp < stamps + count; stamp++) {
        int left = pixels_from(origin.x, stamp->corner.x), top = pixels_from(origin.y, stamp->corner.y);
        PixelBox box = {left, top, left + stamp->glyph.width, top + stamp->glyph.height};
        for (int row = top / TILE_HEIGHT; row * TILE_HEIGHT < box.bottom; row++)
            for (int column = left / TILE_WIDTH; column * TILE_WIDTH < box.right; column++)
                *array_push(&parts) = (Part){stamp, box, row, column};
    }
    qsort(parts.items, parts.count, sizeof(Part), compare_parts);
    for (size_t done = 0; done < parts.count;) {
        Tile tile = tile_from(parts.items + done, parts.items + parts.count);
        const Glyph *glyph = glyph_get_made(hash_tile(&tile), paint, &tile);
        if (glyph)
            sink(context,
                 &(Stamp){*glyph, {origin.x + tile.box.left, origin.y + tile.box.top}, COLOR_WHITE, false});
        done += tile.count;
    }
}
