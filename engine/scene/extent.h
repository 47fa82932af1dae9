/* How much room a figure takes, before scale, rotation and parents. Drawing, clicks and physics share it. */
#pragma once

#include "assets/text/text.h"
#include "scene/figure.h"
#include "scene/picture.h"

/* The size of a figure that is drawn from its top left corner. A sprite's frame decides its figure's size,
 * and a side of 0 takes the image's. */
static inline Vector figure_size(const Figure *figure) {
    const Transform *transform = figure->transform;
    const Picture *picture = transform->picture;
    if (figure->kind != FIGURE_IMAGE || !picture) return (Vector){transform->width, transform->height};
    if (!picture->sprite && transform->width > 0 && transform->height > 0)
        return (Vector){transform->width, transform->height};
    Vector size = picture_size(picture);
    if (picture_fixes_size(picture)) return size;
    return (Vector){transform->width > 0 ? transform->width : size.x,
                    transform->height > 0 ? transform->height : size.y};
}

static inline Box box_including(Box box, Vector point) {
    return (Box){lesser(box.left, point.x), lesser(box.top, point.y), greater(box.right, point.x),
                 greater(box.bottom, point.y)};
}

typedef struct Points {
    const Vector *items;
    size_t count;
} Points;

/* A line's or polygon's points. The blob may be NULL. */
static inline Points points_of(const Blob *blob) {
    if (!blob) return (Points){NULL, 0};
    return (Points){(const Vector *)(const void *)blob->bytes, blob->size / sizeof(Vector)};
}

/* By the non-zero rule, as it is drawn. */
bool polygon_holds(Points path, Vector point);

/* The bounds of a line's or polygon's points. */
Box points_bounds(const Blob *points);

/* The figure's bounds, measured from its (x, y). For text this is the transform's size alone. */
static inline Box figure_extent(const Figure *figure) {
    const Transform *transform = figure->transform;
    if (figure->kind == FIGURE_CIRCLE || figure->kind == FIGURE_LIGHT)
        return (Box){-transform->radius, -transform->radius, transform->radius, transform->radius};
    if (figure->kind == FIGURE_LINE || figure->kind == FIGURE_POLYGON)
        return points_bounds(transform_style(transform)->points);
    Vector size = figure_size(figure);
    return (Box){0, 0, size.x, size.y};
}

/* Like figure_extent, but a text's bounds are those of its lines. */
Box figure_drawn_extent(const Figure *figure);

/* Fills `text` with some UTF-8, in the style of a transform; or with the transform's own. */
void transform_text(const Transform *transform, const char *bytes, size_t length, Text *text);
void transform_own_text(const Transform *transform, Text *text);

/* The share of a line's spare room that goes before it. */
static inline double alignment_share(const Style *style) {
    return style->alignment == ALIGN_LEFT ? 0 : style->alignment == ALIGN_CENTER ? 0.5 : 1;
}
