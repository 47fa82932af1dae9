#include "assets/text/font.h"

#include "assets/cache.h"
#include "base/hash.h"
#include "base/memory.h"
#include "platform/embed.h"

#include <SDL_endian.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <hb.h>
#include <limits.h>

/* About what FreeType and HarfBuzz keep for a font, besides its file. */
enum { FACE_BYTES = 256 << 10 };

static void close_font(void *asset) {
    Font *font = asset;
    if (!font->face) return;
    for (size_t i = 0; i < FONT_ALPHABETS; i++) {
        free(font->alphabets[i].known);
        memo_free(&font->alphabets[i].pairs);
    }
    hb_font_destroy(font->shaper);
    FT_Done_Face(font->face);
    free(font->bytes);
}

uint32_t font_glyph(const Font *font, uint32_t character) {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font->shaper, character, &glyph) ? glyph : 0;
}

/* HarfBuzz reads the tables through FreeType, which also unpacks WOFF. */
static hb_blob_t *read_table(__attribute__((unused)) hb_face_t *shaper, hb_tag_t tag, void *face) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face, tag, 0, NULL, &size) != 0) return NULL;
    char *bytes = malloc(size);
    if (bytes && FT_Load_Sfnt_Table(face, tag, 0, (FT_Byte *)bytes, &size) == 0)
        return hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_WRITABLE, bytes, free);
    free(bytes);
    return NULL;
}

static bool has_only_square_corners(const FT_Outline *outline) {
    for (int contour = 0, first = 0; contour < outline->n_contours; first = outline->contours[contour++] + 1)
        for (int i = first; i <= outline->contours[contour]; i++) {
            FT_Vector a = outline->points[i],
                      b = outline->points[i > first ? i - 1 : outline->contours[contour]];
            if (FT_CURVE_TAG(outline->tags[i]) != FT_CURVE_TAG_ON || (a.x != b.x && a.y != b.y)) return false;
        }
    return outline->n_contours > 0;
}

static void find_pixel_grid(Font *font) {
    for (const char *round = "0So"; *round; round++) {
        uint32_t glyph = font_glyph(font, (uint32_t)*round);
        if (!glyph) continue;
        font->is_pixel_art = FT_Load_Glyph(font->face, glyph, FT_LOAD_NO_SCALE) == 0 &&
                             has_only_square_corners(&font->face->glyph->outline);
        if (!font->is_pixel_art) return;
        FT_BBox box;
        FT_Outline_Get_CBox(&font->face->glyph->outline, &box);
        font->corner = (Vector){(double)box.xMin * font->unit, (double)box.yMin * font->unit};
    }
}

/* False for a font of plain bitmaps, and for a damaged one, which may claim any height. */
static bool read_metrics(Font *font) {
    FT_Face face = font->face;
    const TT_Header *header = FT_Get_Sfnt_Table(face, FT_SFNT_HEAD);
    const TT_HoriHeader *lines = FT_Get_Sfnt_Table(face, FT_SFNT_HHEA);
    font->has_color = FT_HAS_COLOR(face);
    bool is_scalable = FT_IS_SCALABLE(face);
    if (!header || !lines || !(is_scalable || (font->has_color && FT_HAS_FIXED_SIZES(face)))) return false;
    font->unit = 1.0 / greater(header->Units_Per_EM, 1);
    font->ascent = font->unit * (is_scalable ? face->ascender : lines->Ascender);
    font->line_height =
        font->unit * (is_scalable ? face->height : lines->Ascender - lines->Descender + lines->Line_Gap);
    return font->line_height >= 1.0 / 8 && font->line_height <= 16 && font->ascent >= -16 &&
           font->ascent <= 16;
}

static bool open_font(Font *font, const char *bytes, size_t size) {
    static FT_Library library;
    static uint32_t last_id;
    if (!library && FT_Init_FreeType(&library) != 0) memory_exhausted();
    *font = (Font){.id = ++last_id};
    if (size > INT_MAX ||
        FT_New_Memory_Face(library, (const FT_Byte *)bytes, (FT_Long)size, 0, &font->face) != 0)
        return false;
    if (!read_metrics(font)) {
        close_font(font);
        return false;
    }
    hb_face_t *tables = hb_face_create_for_tables(read_table, font->face, NULL);
    font->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    font->is_emoji = font->has_color && !font_glyph(font, 'A') && font_glyph(font, 0x1f600);
    if (!font->has_color) find_pixel_grid(font);
    return true;
}

static uint64_t big_endian_at(const FileData *data, size_t offset) {
    uint32_t number = 0;
    if (offset + sizeof number <= data->size) memcpy(&number, data->bytes + offset, sizeof number);
    return SDL_SwapBE32(number);
}

/* FreeType opens a truncated file without its missing tables, and the text then comes out wrongly spaced. */
static bool is_cut_short(const FileData *data) {
    enum { TRUETYPE = 0x00010000, OPENTYPE = 0x4f54544f, FIRST_ENTRY = 12, ENTRY_SIZE = 16 };
    if (big_endian_at(data, 0) != TRUETYPE && big_endian_at(data, 0) != OPENTYPE) return false;
    for (size_t table = 0; table < big_endian_at(data, 4) >> 16; table++) {
        size_t entry = FIRST_ENTRY + table * ENTRY_SIZE;
        if (big_endian_at(data, entry + 8) + big_endian_at(data, entry + 12) > data->size) return true;
    }
    return false;
}

static bool load(void *asset, const char *path, FileData *data, Error *error) {
    Font opened;
    if (is_cut_short(data) || !open_font(&opened, data->bytes, data->size))
        return error_set(error, "cannot load '%s': it is not a whole, scalable TrueType or OpenType font",
                         path);
    opened.bytes = data->bytes;
    opened.size = data->size;
    data->bytes = NULL;
    close_font(asset);
    *(Font *)asset = opened;
    return true;
}

static size_t bytes_of(const void *asset) {
    return ((const Font *)asset)->size + FACE_BYTES;
}

/* Any other contents may give a text another size. */
static uint64_t measures(const void *asset) {
    const Font *font = asset;
    return hash_bytes(font->bytes, font->size);
}

Font *font_get(const char *path, Error *error) {
    static const AssetKind font_kind = {
        .size = sizeof(Font), .load = load, .dispose = close_font, .bytes = bytes_of, .measures = measures};
    return cache_get(&font_kind, path, error);
}

EMBED(default_font, DEFAULT_FONT_FILE);

Font *font_built_in(void) {
    static Font font;
    size_t size = (uintptr_t)default_font_end - (uintptr_t)default_font;
    if (!font.face && !open_font(&font, default_font, size)) memory_exhausted();
    return &font;
}
