/* A brush records calls as the figures of a drawing. Each keeps the look that it had at the time of the call.
 * Whatever returns a pointer returns NULL when out of memory. */
#pragma once

#include "scene/drawing.h"
#include "scene/picture.h"

typedef struct Brush {
    Transform look; /* First, so that whatever reads or writes a transform's fields serves a brush too. */
    /* Derived. */
    Drawing *drawing; /* NULL once the brush is spent. */
    Vector size;      /* Of what it draws on. */
    Style *style;     /* The drawing's last clones, which calls share while they would be alike. */
    Picture *picture;
} Brush;

extern const ObjectClass brush_class;

/* These bring the brush's `style` and `picture` up to date, and are false when out of memory. */
bool brush_share_style(Brush *brush);
bool brush_share_picture(Brush *brush, const Picture *picture);

/* Appends a figure with the brush's look, and gives its transform. The style in that is shared. */
__attribute__((always_inline)) static inline Transform *brush_add(Brush *brush, FigureKind kind,
                                                                  Vector place) {
    if (brush->look.style && !brush_share_style(brush)) return NULL;
    Figure *figure = drawing_add_figure(brush->drawing, kind, &brush->look);
    if (!figure) return NULL;
    Transform *transform = figure->transform;
    transform->x = place.x;
    transform->y = place.y;
    transform->fill.spelling = NULL;
    transform->style = brush->look.style ? brush->style : NULL;
    return transform;
}

static inline Transform *brush_add_picture(Brush *brush, const Picture *picture, Vector place) {
    Transform *transform = brush_share_picture(brush, picture) ? brush_add(brush, FIGURE_IMAGE, place) : NULL;
    if (transform) transform->picture = brush->picture;
    return transform;
}

/* The style to write to, of a transform that the brush has added. */
Style *brush_own_style(Brush *brush, Transform *added);

/* The text or points for such a style. It copies `bytes`, or leaves them to be written if that is NULL. */
Blob *brush_blob(Brush *brush, const void *bytes, size_t size);

/* Empties the drawing. */
void brush_clear(Brush *brush);

/* Appends a group with the brush's opacity, and gives its empty drawing. */
Drawing *brush_add_group(Brush *brush);

/* Appends to a group's drawing a figure that looks as this one does now, under `parent`. */
Figure *brush_copy_figure(Drawing *group, const Figure *figure, Figure *parent);

/* Gives such a copy an empty drawing. */
Drawing *brush_attach_drawing(Drawing *group, Figure *copy);

/* Puts such copies in the order that their originals have in the scene. Others keep theirs. */
void brush_order_copies(Drawing *group);

/* Releases the drawing, and leaves the brush spent. */
void brush_end(Brush *brush);
