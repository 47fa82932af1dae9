#include "scene/extent.h"

Box points_bounds(const Blob *points) {
    if (!points || points->size == 0) return (Box){0, 0, 0, 0};
    const Vector *point = (const Vector *)(const void *)points->bytes;
    Box bounds = {point->x, point->y, point->x, point->y};
    for (const Vector *end = point + points->size / sizeof *point; point < end; point++)
        bounds = (Box){lesser(bounds.left, point->x), lesser(bounds.top, point->y),
                       greater(bounds.right, point->x), greater(bounds.bottom, point->y)};
    return bounds;
}

Box figure_drawn_extent(const Figure *figure) {
    return figure_extent(figure);
}
