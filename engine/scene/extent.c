#include "scene/extent.h"

#include "assets/text/layouts.h"
#include "scene/font_holder.h"

Box points_bounds(const Blob *points) {
    Points path = points_of(points);
    if (path.count == 0) return (Box){0, 0, 0, 0};
    Box bounds = {path.items->x, path.items->y, path.items->x, path.items->y};
    for (size_t i = 1; i < path.count; i++) bounds = box_including(bounds, path.items[i]);
    return bounds;
}

bool polygon_holds(Points path, Vector point) {
    int winding = 0;
    for (size_t i = 0; i < path.count; i++) {
        Vector a = path.items[i], b = path.items[(i + 1) % path.count];
        if ((a.y <= point.y) == (b.y <= point.y)) continue;
        if (point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) winding += b.y > a.y ? 1 : -1;
    }
    return winding != 0;
}

void transform_text(const Transform *transform, const char *bytes, size_t length, Text *text) {
    const Style *style = transform_style(transform);
    text->bytes = bytes;
    text->length = length < TEXT_BYTE_LIMIT ? length : TEXT_BYTE_LIMIT;
    text->size = style->font_size;
    text->wrap = transform->width;
    text->spacing = style->line_spacing;
    text->alignment = alignment_share(style);
    text->is_marked = style->is_marked;
    text->fonts.count = 0;
    for (const FontHolder *holder = style->font_holder; holder; holder = holder->fallback)
        text->fonts.items[text->fonts.count++] = holder->font;
    if (!style->font_holder) text->fonts.items[text->fonts.count++] = font_built_in();
}

void transform_own_text(const Transform *transform, Text *text) {
    const Blob *own = transform_style(transform)->text;
    transform_text(transform, own ? own->bytes : "", own ? own->size : 0, text);
}

/* Text that has no width to wrap in is aligned about its x. */
Box figure_drawn_extent(const Figure *figure) {
    if (figure->kind != FIGURE_TEXT) return figure_extent(figure);
    const Transform *transform = figure->transform;
    Text text;
    transform_own_text(transform, &text);
    Vector size = text_layout(&text)->size;
    double height = greater(size.y, transform->height);
    if (transform->width > 0) return (Box){0, 0, transform->width, height};
    double left = -size.x * alignment_share(transform_style(transform));
    return (Box){left, 0, left + size.x, height};
}
