#include "render/lettering.h"

#include "assets/glyphs.h"
#include "scene/extent.h"

#include <math.h>

/* Above this size in pixels, nobody sees that a glyph was moved to a whole pixel. */
enum { LARGEST_PHASED_SIZE = 40 };

/* One pass over a text: its outline, or its fill. */
typedef struct Lettering {
    const Brush *brush;
    RegionHints *hints;
    GlyphStyle style;
    Color color;
    double texel; /* The size of a glyph's pixel, in the figure's coordinates. */
    bool snapped; /* Glyphs go pixel for pixel onto the target. */
} Lettering;

/* Sizes keep six significant bits, so that a steady zoom reuses glyphs and is never off by 2%. */
static int stepped_quarter_pixels(double pixels) {
    double quarters = clamp(pixels * 4, 4, GLYPH_LARGEST_SIZE * 4);
    int step = 1;
    while (quarters >= 64 * step) step *= 2;
    return (int)(quarters / step + 0.5) * step;
}

static Lettering lettering_for(const Brush *brush, const Text *text, bool outlined) {
    const Placement *placement = &brush->placement;
    Vector scale = placement->scale;
    double pixels = text->size * greater(fabs(scale.x), fabs(scale.y));
    int quarter_pixels = stepped_quarter_pixels(pixels);
    /* A letterbox rounds the target to whole pixels, which leaves the two scales a hair apart. */
    bool snapped = placement->rotation == 0 && scale.x > 0 && fabs(scale.x - scale.y) < scale.x / 100 &&
                   pixels >= 1 && pixels <= GLYPH_LARGEST_SIZE;
    bool phased = snapped && !outlined && pixels <= LARGEST_PHASED_SIZE;
    return (Lettering){.brush = brush,
                       .style = {.font = text->font, .quarter_pixels = quarter_pixels, .phased = phased},
                       .texel = text->size * 4 / quarter_pixels,
                       .snapped = snapped};
}

static uint32_t glyph_region(const Lettering *lettering, const Glyph *glyph) {
    return region_share(lettering->hints, lettering->brush->list,
                        (DrawRegion){glyph->page, glyph->x, glyph->y, glyph->width, glyph->height});
}

/* `pen` is in pixels of the target, and its y is whole. */
static void stamp_glyph(const Lettering *lettering, uint32_t character, Vector pen) {
    double phases = lettering->style.phased ? GLYPH_PHASES : 1;
    double position = floor(pen.x * phases + 0.5), pixel = floor(position / phases);
    const Glyph *glyph = glyph_get(&lettering->style, character, (int)(position - pixel * phases));
    if (!glyph) return;
    const Brush *brush = lettering->brush;
    uint32_t region = glyph_region(lettering, glyph);
    *array_push(&brush->list->commands) = (DrawCommand){.left = (float)(pixel + glyph->left),
                                                        .top = (float)(pen.y + glyph->top),
                                                        .width = glyph->width,
                                                        .height = glyph->height,
                                                        .color = lettering->color,
                                                        .region = region,
                                                        .shape = DRAW_IMAGE,
                                                        .flags = brush->flags & DRAW_ADDITIVE};
}

/* `pen` is in the figure's coordinates. */
static void place_glyph(const Lettering *lettering, uint32_t character, Vector pen) {
    const Glyph *glyph = glyph_get(&lettering->style, character, 0);
    if (!glyph) return;
    double texel = lettering->texel, left = pen.x + glyph->left * texel, top = pen.y + glyph->top * texel;
    Brush smooth = *lettering->brush;
    smooth.flags &= DRAW_ADDITIVE;
    brush_box(&smooth, (Box){left, top, left + glyph->width * texel, top + glyph->height * texel},
              (DrawCommand){
                  .shape = DRAW_IMAGE, .color = lettering->color, .region = glyph_region(lettering, glyph)});
}

/* `start` is the line's left end on its baseline. */
static void draw_line(const Lettering *lettering, const Text *text, TextLine line, Vector start,
                      Box visible) {
    const Placement *placement = &lettering->brush->placement;
    Vector corner = placement_apply(placement, start);
    corner = (Vector){floor(corner.x + 0.5), floor(corner.y + 0.5)};
    for (Pen pen = {.next = line.start}; pen.next < line.end;) {
        pen_advance(&pen, text);
        double along = pen.start * text->size;
        if (start.x + along > visible.right) return;
        if (pen.character <= ' ' || start.x + pen.end * text->size < visible.left) continue;
        if (lettering->snapped)
            stamp_glyph(lettering, pen.character, (Vector){corner.x + along * placement->scale.x, corner.y});
        else
            place_glyph(lettering, pen.character, (Vector){start.x + along, start.y});
    }
}

static void draw_lines(const Lettering *lettering, Text text, double share, Box visible) {
    if (lettering->color >> 24 == 0) return;
    double baseline = text.font->ascent * text.size;
    for (TextLine line; baseline < visible.bottom && text_take_line(&text, &line);) {
        Vector start = {(greater(text.wrap, 0) - line.width) * share, baseline};
        if (baseline > visible.top) draw_line(lettering, &text, line, start, visible);
        baseline += text.font->line_height * text.size;
    }
}

void draw_text(const Brush *brush, RegionHints *hints, const Figure *figure, Box extent) {
    const Style *style = transform_style(figure->transform);
    Text text = figure_text(figure);
    if (text.size <= 0) return;
    bool outlined = style->outline.color >> 24 && style->line_width > 0;
    Lettering lettering = lettering_for(brush, &text, outlined);
    lettering.hints = hints;
    int outline =
        outlined ? (int)clamp(style->line_width / lettering.texel + 0.5, 1, GLYPH_LARGEST_OUTLINE) : 0;

    double overhang = 2 * text.size + outline * lettering.texel; /* How far ink may lie from its pen. */
    Box visible = brush_visible_area(brush);
    visible = (Box){visible.left - overhang, visible.top - overhang, visible.right + overhang,
                    visible.bottom + overhang};
    if (!box_overlaps(extent, visible)) return;

    if (outlined) {
        Lettering band = lettering;
        band.style.outline = outline;
        band.color = color_faded(style->outline.color, brush->opacity);
        draw_lines(&band, text, alignment_share(style), visible);
    }
    lettering.color = color_faded(figure->transform->fill.color, brush->opacity);
    draw_lines(&lettering, text, alignment_share(style), visible);
}
