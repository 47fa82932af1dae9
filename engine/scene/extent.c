#include "scene/extent.h"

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

Text transform_text(const Transform *transform, const char *bytes, size_t size) {
    const Style *style = transform_style(transform);
    Font *font = font_or_default(style->font_holder ? style->font_holder->font : NULL);
    return (Text){bytes, bytes + size, font, style->font_size, transform->width};
}

Text figure_text(const Figure *figure) {
    const Blob *text = transform_style(figure->transform)->text;
    return transform_text(figure->transform, text ? text->bytes : "", text ? text->size : 0);
}

/* Text that has no width to wrap in is aligned about its x. */
Box figure_drawn_extent(const Figure *figure) {
    if (figure->kind != FIGURE_TEXT) return figure_extent(figure);
    const Transform *transform = figure->transform;
    Vector size = text_measure(figure_text(figure));
    double height = greater(size.y, transform->height);
    if (transform->width > 0) return (Box){0, 0, transform->width, height};
    double left = -size.x * alignment_share(transform_style(transform));
    return (Box){left, 0, left + size.x, height};
}
