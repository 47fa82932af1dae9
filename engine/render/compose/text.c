#include "render/compose/text.h"

#include "assets/glyphs.h"
#include "platform/clock.h"
#include "scene/extent.h"

#include <math.h>

/* Above this size in pixels, glyphs go on whole pixels; smaller ones have subpixel positions (phases). */
enum { LARGEST_PHASED_SIZE = 40 };

/* Draws the glyphs of a text once: their outlines, or their fills. */
typedef struct GlyphWriter {
    const DrawState *state;
    RegionCache *region_cache;
    GlyphStyle style;
    Color color;
    double texel; /* The size of a glyph's pixel, in the figure's coordinates. */
    bool snapped; /* Glyphs go pixel for pixel onto the target. */
} GlyphWriter;

/* Sizes keep six significant bits, so that a steady zoom reuses glyphs and is never off by 2%. */
static int stepped_quarter_pixels(double pixels) {
    double quarters = clamp(pixels * 4, 4, GLYPH_LARGEST_SIZE * 4);
    int step = 1;
    while (quarters >= 64 * step) step *= 2;
    return (int)(quarters / step + 0.5) * step;
}

static bool is_outlined(const Style *style) {
    return style->outline.color >> 24 && style->line_width > 0;
}

static GlyphWriter writer_for(const DrawState *state, const Text *text, bool outlined) {
    const Placement *placement = &state->placement;
    Vector scale = placement->scale;
    double pixels = text->size * greater(fabs(scale.x), fabs(scale.y));
    int quarter_pixels = stepped_quarter_pixels(pixels);
    /* A letterbox rounds the target to whole pixels, which leaves the two scales a hair apart. */
    bool snapped = placement->rotation == 0 && scale.x > 0 && fabs(scale.x - scale.y) < scale.x / 100 &&
                   pixels >= 1 && pixels <= GLYPH_LARGEST_SIZE;
    bool phased = snapped && !outlined && pixels <= LARGEST_PHASED_SIZE;
    return (GlyphWriter){.state = state,
                         .style = {.font = text->font, .quarter_pixels = quarter_pixels, .phased = phased},
                         .texel = text->size * 4 / quarter_pixels,
                         .snapped = snapped};
}

/* 0 for none. */
static int outline_pixels(const GlyphWriter *writer, const Style *style) {
    return is_outlined(style) ? (int)clamp(style->line_width / writer->texel + 0.5, 1, GLYPH_LARGEST_OUTLINE)
                              : 0;
}

static uint32_t glyph_region(const GlyphWriter *writer, const Glyph *glyph) {
    return region_share(writer->region_cache, writer->state->frame,
                        (DrawRegion){glyph->page, glyph->x, glyph->y, glyph->width, glyph->height});
}

/* `pen` is in pixels of the target, and its y is whole. */
static void draw_snapped_glyph(const GlyphWriter *writer, uint32_t character, Vector pen) {
    double phases = writer->style.phased ? GLYPH_PHASES : 1;
    double position = floor(pen.x * phases + 0.5), pixel = floor(position / phases);
    const Glyph *glyph = glyph_get(&writer->style, character, (int)(position - pixel * phases));
    if (!glyph) return;
    const DrawState *state = writer->state;
    uint32_t region = glyph_region(writer, glyph);
    *array_push(&state->frame->instances) = (DrawInstance){.left = (float)(pixel + glyph->left),
                                                           .top = (float)(pen.y + glyph->top),
                                                           .width = glyph->width,
                                                           .height = glyph->height,
                                                           .color = writer->color,
                                                           .region = region,
                                                           .shape = DRAW_IMAGE};
}

/* `pen` is in the figure's coordinates. */
static void draw_transformed_glyph(const GlyphWriter *writer, uint32_t character, Vector pen) {
    const Glyph *glyph = glyph_get(&writer->style, character, 0);
    if (!glyph) return;
    double texel = writer->texel, left = pen.x + glyph->left * texel, top = pen.y + glyph->top * texel;
    draw_box(
        writer->state, (Box){left, top, left + glyph->width * texel, top + glyph->height * texel},
        (DrawInstance){.shape = DRAW_IMAGE, .color = writer->color, .region = glyph_region(writer, glyph)});
}

/* `start` is the line's left end on its baseline. */
static void draw_line(const GlyphWriter *writer, const Text *text, TextLine line, Vector start, Box visible) {
    const Placement *placement = &writer->state->placement;
    Vector corner = placement_apply(placement, start);
    corner = (Vector){floor(corner.x + 0.5), floor(corner.y + 0.5)};
    for (Pen pen = {.next = line.start}; pen.next < line.end;) {
        pen_advance(&pen, text);
        double along = pen.start * text->size;
        if (start.x + along > visible.right) return;
        if (pen.character <= ' ' || start.x + pen.end * text->size < visible.left) continue;
        if (writer->snapped)
            draw_snapped_glyph(writer, pen.character,
                               (Vector){corner.x + along * placement->scale.x, corner.y});
        else
            draw_transformed_glyph(writer, pen.character, (Vector){start.x + along, start.y});
    }
}

static void draw_lines(const GlyphWriter *writer, Text text, double share, Box visible) {
    if (writer->color >> 24 == 0) return;
    double baseline = text.font->ascent * text.size;
    for (TextLine line; baseline < visible.bottom && text_take_line(&text, &line);) {
        Vector start = {(greater(text.wrap, 0) - line.width) * share, baseline};
        if (baseline > visible.top) draw_line(writer, &text, line, start, visible);
        baseline += text.font->line_height * text.size;
    }
}

void draw_text(const DrawState *state, RegionCache *region_cache, const Figure *figure, Box extent) {
    const Style *style = transform_style(figure->transform);
    Text text = figure_text(figure);
    if (text.size <= 0) return;
    bool outlined = is_outlined(style);
    GlyphWriter writer = writer_for(state, &text, outlined);
    writer.region_cache = region_cache;
    int outline = outline_pixels(&writer, style);

    double overhang = 2 * text.size + outline * writer.texel; /* How far ink may lie from its pen. */
    Box visible = visible_area(state);
    visible = (Box){visible.left - overhang, visible.top - overhang, visible.right + overhang,
                    visible.bottom + overhang};
    if (!box_overlaps(extent, visible)) return;

    if (outlined) {
        GlyphWriter band = writer;
        band.style.outline = outline;
        band.color = color_faded(style->outline.color, state->opacity);
        draw_lines(&band, text, alignment_share(style), visible);
    }
    writer.color = color_faded(figure->transform->fill.color, state->opacity);
    draw_lines(&writer, text, alignment_share(style), visible);
}

static void reserve_character(const Transform *look, const Text *text, double scale, uint32_t character) {
    const Style *style = transform_style(look);
    DrawState state = {.placement = placement_upright((Vector){0, 0}, (Vector){scale, scale})};
    state.placement.rotation = look->rotation;
    GlyphWriter writer = writer_for(&state, text, is_outlined(style));
    for (int phase = 0; phase < (writer.style.phased ? GLYPH_PHASES : 1); phase++)
        glyph_reserve(&writer.style, character, phase);
    writer.style.outline = outline_pixels(&writer, style);
    if (writer.style.outline) glyph_reserve(&writer.style, character, 0);
}

/* The next size that text is drawn at. */
static int next_quarter_pixels(int quarter_pixels) {
    int step = 1;
    while (quarter_pixels >= 64 * step) step *= 2;
    return quarter_pixels + step;
}

double text_draw_ahead(const Transform *look, Text text, double least, double most, double share,
                       double deadline) {
    size_t length = (size_t)(text.end - text.next), sizes = 0;
    if (length == 0 || text.size <= 0) return 1;
    int first = stepped_quarter_pixels(text.size * least), last = stepped_quarter_pixels(text.size * most);
    for (int size = first; size <= last; size = next_quarter_pixels(size)) sizes++;
    /* The work is counted in the text's bytes, once for each size. */
    double total = (double)sizes * (double)length, done = round(share * total), before = 0;
    for (int size = first; size <= last; size = next_quarter_pixels(size)) {
        double scale = clamp(size / 4.0 / text.size, least, most);
        Pen pen = {.next = text.next + (size_t)clamp(done - before, 0, (double)length)};
        while (pen.next < text.end) {
            pen_advance(&pen, &text);
            if (pen.character > ' ') reserve_character(look, &text, scale, pen.character);
            if (clock_now() >= deadline) return (before + (double)(pen.next - text.next)) / total;
        }
        before += (double)length;
    }
    return 1;
}
