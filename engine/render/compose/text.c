#include "render/compose/text.h"

#include "assets/text/layouts.h"
#include "platform/clock.h"
#include "render/compose/glyph_groups.h"
#include "scene/extent.h"

#include <math.h>

/* Above this size in pixels, glyphs go on whole pixels; smaller ones have subpixel positions (phases). */
enum { LARGEST_PHASED_SIZE = 40 };

/* A text's glyphs lie on one grid: the target's pixels if it is `snapped`, or else one that turns and
 * stretches with the figure. */
typedef struct TextWriter {
    const DrawState *state;
    RegionCache *region_cache;
    const Text *text;
    const TextLayout *layout;
    const Transform *look;
    Box visible;    /* Where a pen may be whose glyph shows. */
    double density; /* The grid's pixels in one of the figure's. */
    size_t shown;   /* The first letter that is hidden. */
    uint64_t scene; /* glyphs_scene() */
    int outline;    /* In the grid's pixels; 0 for none. */
    bool snapped, among_pixel_art;
    bool merges; /* See glyph_groups.h. */
} TextWriter;

/* How the glyphs of one font and size are drawn. */
typedef struct Pen {
    GlyphStyle style;
    uint64_t key; /* Of the style. */
    float size;
    bool phased; /* Glyphs can start between two pixels, which keeps small text evenly spaced. */
} Pen;

typedef enum Layer { LAYER_OUTLINES, LAYER_LETTERS, LAYER_IMAGES } Layer;

/* A glyph as it goes into the frame of the scene that is being composed. */
typedef struct ReadyGlyph {
    uint64_t key, scene;
    float left, top, width, height; /* A blank one has no width. */
    Color whiteness;                /* What a glyph with colours of its own adds to the text's. */
    uint32_t region;
} ReadyGlyph;

enum { READY_GLYPH_BITS = 10 };

static ARRAY(Stamp) unmerged;
static ReadyGlyph ready_glyphs[1 << READY_GLYPH_BITS]; /* By a hash of the key. */

static int size_step(double quarter_pixels) {
    int step = 1;
    while (quarter_pixels >= 64 * step) step *= 2;
    return step;
}

/* Sizes keep six significant bits, so that a steady zoom reuses glyphs and is never off by 2%. A pixel font's
 * are exact, since its pixels would come out uneven. */
static int quarter_pixels_for(double pixels, bool is_exact) {
    double quarters = clamp(pixels * 4, 4, GLYPH_LARGEST_SIZE * 4);
    int step = is_exact ? 1 : size_step(quarters);
    return (int)(quarters / step + 0.5) * step;
}

static void choose_grid(TextWriter *writer, const Placement *placement) {
    Vector scale = placement->scale;
    double size = writer->layout->largest_size, zoom = greater(fabs(scale.x), fabs(scale.y)),
           pixels = size * zoom;
    /* A letterbox rounds the target to whole pixels, which leaves the two scales a hair apart. */
    writer->snapped = placement->rotation == 0 && scale.x > 0 && fabs(scale.x - scale.y) < scale.x / 100 &&
                      pixels >= 1 && pixels <= GLYPH_LARGEST_SIZE;
    bool is_exact = writer->text->fonts.items[0]->is_pixel_art;
    writer->density = writer->snapped ? zoom : quarter_pixels_for(pixels, is_exact) / (4 * size);
    const Style *style = transform_style(writer->look);
    if (style->outline.color >> 24 && style->line_width > 0)
        writer->outline = (int)clamp(style->line_width * writer->density + 0.5, 1, GLYPH_LARGEST_OUTLINE);
}

static Pen pen_for(const TextWriter *writer, const PlacedGlyph *glyph) {
    Font *font = glyph->font;
    double pixels = glyph->size * writer->density;
    return (Pen){.style = {.font = font,
                           .quarter_pixels = quarter_pixels_for(pixels, font->is_pixel_art),
                           .is_crisp = writer->among_pixel_art && font->is_pixel_art},
                 .size = glyph->size,
                 .phased = writer->snapped && !writer->outline && pixels <= LARGEST_PHASED_SIZE &&
                           !font->is_pixel_art && !font->has_color};
}

static uint32_t region_of(const TextWriter *writer, const Glyph *glyph) {
    return region_share(writer->region_cache, writer->state->frame,
                        (DrawRegion){glyph->page, glyph->x, glyph->y, glyph->width, glyph->height});
}

__attribute__((always_inline)) static inline void draw_glyph(const TextWriter *writer, const Glyph *glyph,
                                                             Vector corner, Color color) {
    const DrawState *state = writer->state;
    uint32_t region = region_of(writer, glyph);
    if (writer->snapped) {
        *array_push(&state->frame->instances) = (DrawInstance){.left = (float)corner.x,
                                                               .top = (float)corner.y,
                                                               .width = glyph->width,
                                                               .height = glyph->height,
                                                               .color = color,
                                                               .region = region,
                                                               .shape = DRAW_IMAGE};
        return;
    }
    double pixel = 1 / writer->density;
    Box box = {corner.x * pixel, corner.y * pixel, (corner.x + glyph->width) * pixel,
               (corner.y + glyph->height) * pixel};
    draw_box(state, box, (DrawInstance){.shape = DRAW_IMAGE, .color = color, .region = region});
}

static void draw_merged(void *context, const Stamp *stamp) {
    const TextWriter *writer = context;
    draw_glyph(writer, &stamp->glyph, stamp->corner, color_faded(stamp->color, writer->state->opacity));
}

/* What shows of a ligature whose last letters are hidden. */
static Glyph shown_part(const TextWriter *writer, const PlacedGlyph *placed, Glyph glyph, int outline) {
    const Letter *hidden = &writer->layout->letters[writer->shown];
    bool backwards = hidden->level & 1;
    double edge = ((backwards ? hidden->right : hidden->left) - placed->x) * writer->density - glyph.left;
    int16_t cut = (int16_t)clamp(floor(edge + 0.5) + (backwards ? -outline : outline), 0, glyph.width);
    if (!backwards) glyph.width = cut;
    if (!backwards) return glyph;
    glyph.x = (int16_t)(glyph.x + cut);
    glyph.left = (int16_t)(glyph.left + cut);
    glyph.width = (int16_t)(glyph.width - cut);
    return glyph;
}

/* Without SSE4.1, floor takes several times as long. */
static inline int64_t nearest_whole(double number) {
    int64_t whole = (int64_t)(number += 0.5);
    return whole - ((double)whole > number);
}

/* Where the glyph's pen is on the grid. `origin` is the line's left end on its baseline there. */
static inline Vector pen_place(const TextWriter *writer, const Pen *pen, const PlacedGlyph *placed,
                               Vector origin, int *phase) {
    Vector at = {origin.x + placed->x * writer->density, origin.y + placed->y * writer->density};
    *phase = 0;
    if (!writer->snapped) return at;
    int64_t steps = pen->phased ? nearest_whole(at.x * GLYPH_PHASES) : nearest_whole(at.x) * GLYPH_PHASES;
    *phase = (int)((uint64_t)steps % GLYPH_PHASES);
    return (Vector){(double)(steps - *phase) / GLYPH_PHASES, placed->y == 0 ? at.y : floor(at.y + 0.5)};
}

__attribute__((noinline)) static void make_ready(ReadyGlyph *ready, const TextWriter *writer,
                                                 const GlyphStyle *style, uint16_t id, int phase) {
    const Glyph *glyph = glyph_get(style, id, phase);
    *ready = (ReadyGlyph){glyph_key(style, id, phase), .scene = writer->scene};
    if (!glyph) return;
    ready->left = glyph->left;
    ready->top = glyph->top;
    ready->width = glyph->width;
    ready->height = glyph->height;
    ready->whiteness = glyph->has_color ? 0xffffff : 0;
    ready->region = region_of(writer, glyph);
}

/* What write_glyph comes to for most text: snapped, whole and not merged. */
static inline void write_plain_glyph(const TextWriter *writer, const Pen *pen, const PlacedGlyph *placed,
                                     Vector origin, Color color) {
    int phase = 0;
    Vector at = pen_place(writer, pen, placed, origin, &phase);
    uint64_t key = pen->key | (uint64_t)phase << 16 | placed->id;
    ReadyGlyph *ready = &ready_glyphs[key * 0x9e3779b97f4a7c15U >> (64 - READY_GLYPH_BITS)];
    if (ready->key != key || ready->scene != writer->scene)
        make_ready(ready, writer, &pen->style, placed->id, phase);
    if (ready->width == 0) return;
    *array_push(&writer->state->frame->instances) = (DrawInstance){.left = (float)at.x + ready->left,
                                                                   .top = (float)at.y + ready->top,
                                                                   .width = ready->width,
                                                                   .height = ready->height,
                                                                   .color = color | ready->whiteness,
                                                                   .region = ready->region,
                                                                   .shape = DRAW_IMAGE};
}

__attribute__((noinline)) static void write_glyph(const TextWriter *writer, const Pen *pen,
                                                  const PlacedGlyph *placed, Vector origin, Color color) {
    int phase = 0;
    Vector at = pen_place(writer, pen, placed, origin, &phase);
    const Glyph *glyph = glyph_get(&pen->style, placed->id, phase);
    if (!glyph) return;
    Glyph part;
    if (placed->letter + placed->letters > writer->shown) {
        part = shown_part(writer, placed, *glyph, pen->style.outline);
        if (part.width == 0) return;
        glyph = &part;
    }
    if (glyph->has_color) color |= 0xffffff;
    Vector corner = {at.x + glyph->left, at.y + glyph->top};
    if (writer->merges)
        *array_push(&unmerged) = (Stamp){*glyph, corner, color, pen->style.outline > 0};
    else if (color >> 24)
        draw_glyph(writer, glyph, corner, color);
}

static void write_image(const TextWriter *writer, const PlacedGlyph *placed, Vector start) {
    const Bitmap *image = placed->image;
    Box box = {start.x + placed->x, start.y + placed->y, 0, start.y + placed->y + placed->size};
    box.right = box.left + (double)placed->size * image->width / image->height;
    uint32_t region = region_share(writer->region_cache, writer->state->frame,
                                   (DrawRegion){image, 0, 0, image->width, image->height});
    draw_box(writer->state, box,
             (DrawInstance){.shape = DRAW_IMAGE, .color = writer->state->tint, .region = region});
}

/* `start` is the line's left end on its baseline. */
static void write_line(const TextWriter *writer, const TextLine *line, Vector start, Layer layer) {
    Vector origin = {start.x * writer->density, start.y * writer->density};
    if (writer->snapped) {
        origin = placement_apply(&writer->state->placement, start);
        origin = (Vector){floor(origin.x + 0.5), floor(origin.y + 0.5)};
    }
    double opacity = writer->merges ? 1 : writer->state->opacity;
    bool is_outline = layer == LAYER_OUTLINES, is_plain = writer->snapped && !writer->merges;
    Color usual = is_outline ? transform_style(writer->look)->outline.color : writer->look->fill.color;
    usual = color_faded(usual, opacity);
    Pen pen = {.size = -1};
    for (size_t i = line->first_glyph; i < line[1].first_glyph; i++) {
        const PlacedGlyph *placed = &writer->layout->glyphs[i];
        if (placed->letter >= writer->shown || placed->is_image != (layer == LAYER_IMAGES)) continue;
        if (placed->is_image) {
            write_image(writer, placed, start);
            continue;
        }
        if (start.x + placed->x < writer->visible.left || start.x + placed->x > writer->visible.right)
            continue;
        if (placed->size != pen.size || placed->font != pen.style.font) {
            pen = pen_for(writer, placed);
            pen.style.outline = is_outline ? writer->outline : 0;
            pen.key = glyph_key(&pen.style, 0, 0);
        }
        Color color = placed->is_colored && !is_outline ? color_faded(placed->color, opacity) : usual;
        if (is_plain && placed->letter + placed->letters <= writer->shown && color >> 24)
            write_plain_glyph(writer, &pen, placed, origin, color);
        else
            write_glyph(writer, &pen, placed, origin, color);
    }
}

static void write_layer(const TextWriter *writer, Layer layer) {
    const TextLayout *layout = writer->layout;
    for (const TextLine *line = layout->lines; line < layout->lines + layout->line_count; line++)
        if (line->baseline > writer->visible.top && line->baseline < writer->visible.bottom)
            write_line(writer, line, (Vector){text_line_left(writer->text, line), line->baseline}, layer);
}

static size_t first_hidden_letter(const TextLayout *layout, double count) {
    size_t letter = layout->letter_count - 1;
    while (letter > 0 && layout->letters[letter].number > count) letter--;
    return letter;
}

static bool is_translucent(const TextWriter *writer) {
    const Transform *look = writer->look;
    return writer->state->opacity < 1 ||
           (look->fill.color & transform_style(look)->outline.color) >> 24 < 255 ||
           writer->layout->has_translucent_marks || look->blend != BLEND_NORMAL;
}

size_t draw_text(const DrawState *state, RegionCache *region_cache, const Figure *figure,
                 bool among_pixel_art) {
    Text text;
    transform_own_text(figure->transform, &text);
    const TextLayout *layout = text_layout_to_draw(&text);
    if (layout->largest_size <= 0) return state->frame->instances.count;
    TextWriter writer = {state,  region_cache,      &text,
                         layout, figure->transform, .among_pixel_art = among_pixel_art};
    choose_grid(&writer, &state->placement);
    writer.scene = glyphs_scene();
    writer.shown = first_hidden_letter(layout, transform_style(figure->transform)->letter_limit);
    writer.merges = writer.outline && is_translucent(&writer);
    double overhang = 3 * layout->largest_size + writer.outline / writer.density; /* Of ink, from its pen. */
    Box area = visible_area(state);
    writer.visible =
        (Box){area.left - overhang, area.top - overhang, area.right + overhang, area.bottom + overhang};

    unmerged.count = 0;
    if (writer.outline) write_layer(&writer, LAYER_OUTLINES);
    write_layer(&writer, LAYER_LETTERS);
    if (writer.merges) merge_stamps(unmerged.items, unmerged.count, draw_merged, &writer);
    size_t first_image = state->frame->instances.count;
    if (text.is_marked) write_layer(&writer, LAYER_IMAGES);
    return first_image;
}

static void reserve_glyph(const TextWriter *writer, const PlacedGlyph *placed) {
    if (placed->is_image) return;
    Pen pen = pen_for(writer, placed);
    for (int phase = 0; phase < (pen.phased ? GLYPH_PHASES : 1); phase++)
        glyph_reserve(&pen.style, placed->id, phase);
    pen.style.outline = writer->outline;
    if (writer->outline) glyph_reserve(&pen.style, placed->id, 0);
}

double text_draw_ahead(const Transform *look, bool among_pixel_art, double least, double most, double share,
                       double deadline) {
    Text text;
    transform_own_text(look, &text);
    const TextLayout *layout = text_layout_to_draw(&text);
    double em = layout->largest_size, count = (double)layout->glyph_count, sizes = 0;
    if (em <= 0) return 1;
    bool is_exact = text.fonts.items[0]->is_pixel_art;
    int first = quarter_pixels_for(em * least, is_exact), last = quarter_pixels_for(em * most, is_exact);
    for (int size = first; size <= last; size += is_exact ? 1 : size_step(size)) sizes++;
    /* The work is counted in glyphs, once for each size. */
    double total = sizes * count, done = round(share * total), before = 0;
    for (int size = first; size <= last; size += is_exact ? 1 : size_step(size)) {
        double scale = clamp(size / 4.0 / em, least, most);
        Placement placement = placement_upright((Vector){0, 0}, (Vector){scale, scale});
        placement.rotation = look->rotation;
        TextWriter writer = {
            .text = &text, .layout = layout, .look = look, .among_pixel_art = among_pixel_art};
        choose_grid(&writer, &placement);
        for (size_t i = (size_t)clamp(done - before, 0, count); i < layout->glyph_count;) {
            reserve_glyph(&writer, &layout->glyphs[i++]);
            if (clock_now() >= deadline) return (before + (double)i) / total;
        }
        before += count;
    }
    return 1;
}
