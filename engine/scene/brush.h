/* A brush records calls in a drawing. Each keeps the look that it had at the time of the call.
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
    const Transform *shared_look; /* Likewise. */
    bool paints;                  /* On an image, and not in the scene. */
    bool is_waiting;              /* For a brush that was begun later to end. */
} Brush;

extern const ObjectClass brush_class;

/* Appends a call with the brush's look. The caller sets what its kind needs. */
BrushCall *brush_add(Brush *brush, FigureKind kind);
BrushCall *brush_add_picture(Brush *brush, const Picture *picture);

/* Gives a call a look of its own, and returns the style of that to write to. */
Style *brush_own_style(Brush *brush, BrushCall *call);

/* Room for a call's text or points, followed by a NUL. */
static inline char *brush_bytes(Brush *brush, size_t length) {
    char *bytes = drawing_allocate(brush->drawing, length + 1);
    if (bytes) bytes[length] = '\0';
    return bytes;
}

/* Unless it returns false, for lack of memory, brush_restore_look must follow. */
bool brush_save_look(Brush *brush, Transform *saved);
void brush_restore_look(Brush *brush, const Transform *saved);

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
