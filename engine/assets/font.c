#include "assets/font.h"

#include "assets/cache.h"
#include "base/hash.h"
#include "base/memory.h"
#include "platform/embed.h"

#include <SDL_ttf.h>
#include <limits.h>

/* SDL2_ttf measures in whole pixels. At this size they are the units of most fonts' own grids. */
enum { MEASURING_SIZE = 2048 };

/* At this many dots an inch, a point is a quarter of a pixel. */
enum { QUARTER_PIXEL_DPI = 18 };

/* About what FreeType and SDL2_ttf keep for the two faces of a font, before any glyph is drawn. */
enum { FACES_BYTES = 256 << 10 };

typedef struct FontFaces {
    char *bytes; /* The file, which both faces go on reading. NULL for the built-in font. */
    size_t size;
    TTF_Font *measuring, *drawing;
    GlyphRequest setting; /* What `drawing` is set up for. */
    SDL_Surface *drawn;
    size_t cached_bytes; /* At most what SDL2_ttf keeps of the glyphs drawn at this size. */
} FontFaces;

static void close_font(void *asset) {
    Font *font = asset;
    FontFaces *faces = font->faces;
    if (!faces) return;
    TTF_CloseFont(faces->measuring);
    TTF_CloseFont(faces->drawing);
    SDL_FreeSurface(faces->drawn);
    free(faces->bytes);
    free(faces);
    memo_free(&font->kerning);
    memo_free(&font->advances);
}

static TTF_Font *open_face(const char *bytes, size_t size, int hinting) {
    if (size == 0 || size > INT_MAX || (!TTF_WasInit() && TTF_Init() != 0)) return NULL;
    TTF_Font *face = TTF_OpenFontRW(SDL_RWFromConstMem(bytes, (int)size), 1, MEASURING_SIZE);
    if (face) TTF_SetFontHinting(face, hinting);
    return face;
}

static bool open_font(Font *font, const char *bytes, size_t size) {
    static uint32_t last_id;
    FontFaces *faces = memory_zeroed(1, sizeof *faces);
    *font = (Font){.id = ++last_id, .faces = faces};
    faces->measuring = open_face(bytes, size, TTF_HINTING_NONE);
    faces->drawing = open_face(bytes, size, TTF_HINTING_LIGHT);
    /* A font of fixed bitmaps opens at its own size, whatever is asked, and a damaged one may claim any. */
    if (!faces->measuring || !faces->drawing || TTF_FontLineSkip(faces->measuring) < MEASURING_SIZE / 8 ||
        abs(TTF_FontHeight(faces->measuring)) > MEASURING_SIZE * 16 ||
        abs(TTF_FontAscent(faces->measuring)) > MEASURING_SIZE * 16) {
        close_font(font);
        return false;
    }
    font->ascent = (double)TTF_FontAscent(faces->measuring) / MEASURING_SIZE;
    font->line_height = (double)TTF_FontLineSkip(faces->measuring) / MEASURING_SIZE;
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
    opened.faces->bytes = data->bytes;
    opened.faces->size = data->size;
    data->bytes = NULL;
    close_font(asset);
    *(Font *)asset = opened;
    return true;
}

static size_t bytes_of(const void *asset) {
    const Font *font = asset;
    return font->faces->size + FACES_BYTES + font->faces->cached_bytes +
           (font->kerning.capacity + font->advances.capacity) * sizeof(MemoSlot);
}

/* Any other contents may give a text another size. */
static uint64_t measures(const void *asset) {
    const FontFaces *faces = ((const Font *)asset)->faces;
    return hash_bytes(faces->bytes, faces->size);
}

Font *font_get(const char *path, Error *error) {
    static const AssetKind font_kind = {
        .size = sizeof(Font), .load = load, .dispose = close_font, .bytes = bytes_of, .measures = measures};
    return cache_get(&font_kind, path, error);
}

EMBED(default_font, DEFAULT_FONT_FILE);

Font *font_or_default(Font *font) {
    static Font built_in;
    if (font) return font;
    size_t size = (uintptr_t)default_font_end - (uintptr_t)default_font;
    if (!built_in.faces && !open_font(&built_in, default_font, size)) memory_exhausted();
    return &built_in;
}

static FontFaces *faces_with(Font *font, uint32_t character) {
    return (TTF_GlyphIsProvided32(font->faces->measuring, character) ? font : font_or_default(NULL))->faces;
}

double font_advance(Font *font, uint32_t character) {
    const MemoSlot *known = memo_find(&font->advances, character);
    if (known) return known->number;
    int advance = 0;
    TTF_GlyphMetrics32(faces_with(font, character)->measuring, character, NULL, NULL, NULL, NULL, &advance);
    return memo_add(&font->advances, character)->number = (double)advance / MEASURING_SIZE;
}

double font_kerning(Font *font, uint32_t before, uint32_t after) {
    /* The scripts from CJK on are not kerned, and their pairs would flood the memo. */
    enum { FIRST_UNKERNED = 0x2e80 };
    if (before >= FIRST_UNKERNED || after >= FIRST_UNKERNED) return 0;
    uint64_t pair = (uint64_t)before << 16 | after;
    const MemoSlot *known = memo_find(&font->kerning, pair);
    if (known) return known->number;
    int kerning = TTF_GetFontKerningSizeGlyphs32(font->faces->measuring, before, after);
    return memo_add(&font->kerning, pair)->number = (double)kerning / MEASURING_SIZE;
}

/* Setting a size or an outline empties SDL2_ttf's glyph cache, so each is set only if it differs. */
static bool set_up(FontFaces *faces, GlyphRequest request) {
    GlyphRequest old = faces->setting;
    faces->setting = (GlyphRequest){0};
    if (TTF_GetFontOutline(faces->drawing) != 0) TTF_SetFontOutline(faces->drawing, 0);
    bool resized = request.quarter_pixels != old.quarter_pixels || request.stretch != old.stretch;
    if (resized) faces->cached_bytes = 0;
    if (resized &&
        TTF_SetFontSizeDPI(faces->drawing, request.quarter_pixels,
                           (unsigned)(QUARTER_PIXEL_DPI * request.stretch), QUARTER_PIXEL_DPI) != 0)
        return false;
    faces->setting = request;
    return true;
}

bool font_draw(Font *font, GlyphRequest request, Coverage *coverage) {
    FontFaces *faces = faces_with(font, request.character);
    TTF_Font *face = faces->drawing;
    int left = 0, right = 0, bottom = 0, top = 0;
    if (!set_up(faces, request) ||
        TTF_GlyphMetrics32(face, request.character, &left, &right, &bottom, &top, NULL) != 0)
        return false;
    /* A glyph of over 16 ems is a damaged one, and could take gigabytes. */
    int limit = 4 * request.quarter_pixels + 16;
    if (right <= left || SDL_max(right, -left) > limit * request.stretch || SDL_max(top, -bottom) > limit)
        return false;
    int ascent = TTF_FontAscent(face);
    if (request.outline) TTF_SetFontOutline(face, request.outline);
    SDL_FreeSurface(faces->drawn);
    /* A shaded surface's palette runs from the background to the foreground, so its indices are coverage. */
    faces->drawn = TTF_RenderGlyph32_Shaded(face, request.character, (SDL_Color){255, 255, 255, 255},
                                            (SDL_Color){0, 0, 0, 255});
    if (!faces->drawn) return false;
    faces->cached_bytes += (size_t)faces->drawn->pitch * (size_t)faces->drawn->h;
    *coverage = (Coverage){faces->drawn->pixels,
                           faces->drawn->w,
                           faces->drawn->h,
                           faces->drawn->pitch,
                           SDL_max(-left, 0) + request.outline,
                           SDL_max(top, ascent) + request.outline};
    return true;
}
