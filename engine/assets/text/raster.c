#include "assets/text/raster.h"

#include "base/array.h"
#include "base/pixels.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <math.h>

enum { PIXEL = 64 }; /* In FreeType's measure. */
enum { MARGIN = 1, WHITE_STEP = 0x01010101 };

typedef ARRAY(uint32_t) Pixels;

/* A clear raster that has room for `border` pixels around that box. */
static Raster begin(Pixels *pixels, int left, int top, int width, int height, int border) {
    Raster raster = {.width = lesser_int(width + 2 * border, RASTER_LARGEST_SIDE),
                     .height = lesser_int(height + 2 * border, RASTER_LARGEST_SIDE),
                     .left = left - border,
                     .top = top - border};
    array_resize(pixels, (size_t)raster.width * (size_t)raster.height);
    raster.pixels = memset(pixels->items, 0, pixels->count * sizeof(uint32_t));
    return raster;
}

static uint32_t pixel_of(const FT_Bitmap *bitmap, int x, int y) {
    const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
    if (bitmap->pixel_mode == FT_PIXEL_MODE_GRAY) return row[x] * (uint32_t)WHITE_STEP;
    const uint8_t *channels = row + (ptrdiff_t)4 * x;
    return (uint32_t)channels[3] << 24 | (uint32_t)channels[2] << 16 | (uint32_t)channels[1] << 8 |
           channels[0];
}

/* The sum of a tent's weights along one axis. */
static double tent_total(double centre, double reach) {
    double total = 0;
    for (int at = (int)ceil(centre - reach); at < centre + reach; at++) total += reach - fabs(at - centre);
    return total;
}

/* The bitmap about a point, under a tent that falls to nothing `reach` pixels away. */
static uint32_t filtered_pixel(const FT_Bitmap *bitmap, Vector centre, double reach) {
    double sums[4] = {0}, total = tent_total(centre.x, reach) * tent_total(centre.y, reach);
    double right = lesser(centre.x + reach, bitmap->width), bottom = lesser(centre.y + reach, bitmap->rows);
    for (int y = (int)greater(ceil(centre.y - reach), 0); y < bottom; y++)
        for (int x = (int)greater(ceil(centre.x - reach), 0); x < right; x++) {
            double weight = (reach - fabs(x - centre.x)) * (reach - fabs(y - centre.y));
            uint32_t pixel = pixel_of(bitmap, x, y);
            for (int i = 0; i < 4; i++) sums[i] += weight * (pixel >> 8 * i & 255);
        }
    uint32_t result = 0;
    for (int i = 0; i < 4; i++) result |= (uint32_t)(sums[i] / total + 0.5) << 8 * i;
    return result;
}

static Raster copy_bitmap(FT_GlyphSlot slot, double scale) {
    static Pixels pixels;
    const FT_Bitmap *bitmap = &slot->bitmap;
    bool has_color = bitmap->pixel_mode == FT_PIXEL_MODE_BGRA;
    if (!bitmap->width || !bitmap->rows || (!has_color && bitmap->pixel_mode != FT_PIXEL_MODE_GRAY))
        return (Raster){0};
    double left = slot->bitmap_left, top = -slot->bitmap_top;
    PixelBox box = {(int)floor(left * scale), (int)floor(top * scale),
                    (int)ceil((left + bitmap->width) * scale), (int)ceil((top + bitmap->rows) * scale)};
    Raster raster = begin(&pixels, box.left, box.top, box.right - box.left, box.bottom - box.top, MARGIN);
    raster.has_color = has_color;
    for (int y = MARGIN; y < raster.height - MARGIN; y++)
        for (int x = MARGIN; x < raster.width - MARGIN; x++) {
            Vector centre = {(raster.left + x + 0.5) / scale - left - 0.5,
                             (raster.top + y + 0.5) / scale - top - 0.5};
            raster.pixels[y * raster.width + x] = scale == 1
                                                      ? pixel_of(bitmap, x - MARGIN, y - MARGIN)
                                                      : filtered_pixel(bitmap, centre, greater(1 / scale, 1));
        }
    return raster;
}

/* From the smallest of the font's pictures that is large enough, or else the largest. */
static Raster draw_picture(FT_Face face, uint16_t id, double size) {
    int best = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++) {
        double own = (double)face->available_sizes[i].y_ppem,
               other = (double)face->available_sizes[best].y_ppem;
        if (other < size * PIXEL ? own > other : own >= size * PIXEL && own < other) best = i;
    }
    double drawn_size = (double)face->available_sizes[best].y_ppem / PIXEL;
    if (drawn_size < 1 || FT_Select_Size(face, best) != 0 || FT_Load_Glyph(face, id, FT_LOAD_COLOR) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_BITMAP)
        return (Raster){0};
    return copy_bitmap(face->glyph, size / drawn_size);
}

/* Some pixel fonts lie between the lines of the grid, so all glyphs are moved as far as puts one corner on
 * it. */
static void snap_to_pixels(FT_Outline *outline, const Font *font, double size) {
    Vector corner = {font->corner.x * size, font->corner.y * size};
    Vector shift = {floor(corner.x + 0.5) - corner.x + 0.5, floor(corner.y + 0.5) - corner.y + 0.5};
    for (FT_Vector *point = outline->points; point < outline->points + outline->n_points; point++)
        *point = (FT_Vector){(FT_Pos)floor((double)point->x / PIXEL + shift.x) * PIXEL,
                             (FT_Pos)floor((double)point->y / PIXEL + shift.y) * PIXEL};
}

/* A glyph that reaches over 16 ems from its pen is a damaged one, and could take gigabytes. */
static bool is_too_large(const FT_Outline *outline, double size) {
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    FT_Pos limit = (FT_Pos)(16 * size * PIXEL);
    return box.xMin < -limit || box.yMin < -limit || box.xMax > limit || box.yMax > limit;
}

static Raster draw_outlines(const GlyphStyle *style, uint16_t id, int phase) {
    const Font *font = style->font;
    FT_Face face = font->face;
    double size = style->quarter_pixels / 4.0;
    FT_Int32 flags = font->has_color      ? FT_LOAD_COLOR | FT_LOAD_NO_HINTING
                     : font->is_pixel_art ? FT_LOAD_NO_HINTING
                                          : FT_LOAD_TARGET_LIGHT;
    if (FT_Set_Char_Size(face, 0, (FT_F26Dot6)(size * PIXEL), 0, 0) != 0 ||
        FT_Load_Glyph(face, id, flags | FT_LOAD_NO_BITMAP) != 0 || is_too_large(&face->glyph->outline, size))
        return (Raster){0};
    FT_Outline_Translate(&face->glyph->outline, phase * PIXEL / GLYPH_PHASES, 0);
    if (style->is_crisp) snap_to_pixels(&face->glyph->outline, font, size);
    if (FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) != 0) return (Raster){0};
    return copy_bitmap(face->glyph, 1);
}

static int alpha_at(const Raster *raster, int x, int y) {
    return (int)(raster->pixels[y * raster->width + x] >> 24);
}

static bool is_inner(const Raster *raster, int x, int y) {
    return (alpha_at(raster, x, y) & alpha_at(raster, x - 1, y) & alpha_at(raster, x + 1, y) &
            alpha_at(raster, x, y - 1) & alpha_at(raster, x, y + 1)) == 255;
}

/* Puts a disc on each pixel of the edge, larger as more of that pixel is covered. Unlike a stroke along the
 * contours, this leaves no hole in a shape that is thinner than the outline. */
static Raster grow(const Raster *glyph, int radius) {
    static Pixels pixels;
    static ARRAY(int) disc;
    int side = 2 * radius + 1;
    array_resize(&disc, (size_t)side * (size_t)side);
    for (int y = -radius, *next = disc.items; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            *next++ = (int)floor((radius - sqrt(x * x + y * y)) * 255 + 0.5);
    Raster grown = begin(&pixels, glyph->left, glyph->top, glyph->width, glyph->height, radius);
    for (int y = MARGIN; y < glyph->height - MARGIN; y++)
        for (int x = MARGIN; x < glyph->width - MARGIN; x++) {
            int alpha = alpha_at(glyph, x, y), from = is_inner(glyph, x, y) ? radius : 0;
            int right = lesser_int(side - from, grown.width - x),
                bottom = lesser_int(side - from, grown.height - y);
            for (int down = from; alpha && down < bottom; down++) {
                uint32_t *row = grown.pixels + (ptrdiff_t)(y + down) * grown.width + x;
                for (int across = from; across < right; across++)
                    row[across] =
                        (uint32_t)greater_int((int)row[across], disc.items[down * side + across] + alpha);
            }
        }
    for (size_t i = 0; i < pixels.count; i++)
        pixels.items[i] = (uint32_t)lesser_int((int)pixels.items[i], 255) * WHITE_STEP;
    return grown;
}

Raster raster_glyph(const GlyphStyle *style, uint16_t id, int phase) {
    FT_Face face = style->font->face;
    Raster raster = style->font->has_color && FT_HAS_FIXED_SIZES(face)
                        ? draw_picture(face, id, style->quarter_pixels / 4.0)
                        : (Raster){0};
    if (raster.width == 0 && FT_IS_SCALABLE(face)) raster = draw_outlines(style, id, phase);
    if (raster.width > 0 && style->outline) raster = grow(&raster, style->outline);
    for (int i = 0; style->is_crisp && i < raster.width * raster.height; i++)
        raster.pixels[i] = raster.pixels[i] >> 31 ? UINT32_MAX : 0;
    return raster;
}
