/* What a brush has drawn, kept to be shown later. Each call is a figure, so the code that draws a scene draws
 * it too. A game makes thousands in each step, so they are not counted objects but plain structs that end
 * with their drawing: they and their parts may only be read, never retained, cloned or asked their class. */
#pragma once

#include "scene/figure_list.h"

typedef struct DrawingContent {
    ARRAY(Figure *) figures;    /* They are sorted by depth as a scene's are. */
    ARRAY(Object *) held;       /* The counted objects that they point to. */
    struct DrawingBlock *block; /* The last of those that drawing_allocate has taken. */
    char *room, *end;           /* What is left of it. */
    Color backdrop;             /* Covers the whole target, under the figures. */
    bool clears;                /* The backdrop replaces what an image holds. */
    /* In place of figures: the scene's world, as a camera sees it on a canvas of that size. */
    bool shows_world;
    Vector scroll, size;
    double zoom;
} DrawingContent;

/* It has no state: a clone is empty, and so is one that a snapshot has restored. A figure's is drawn just
 * after the figure, as a child would be. Drawings nest, but never in a ring. */
typedef struct Drawing {
    Object object;
    DrawingContent content;
} Drawing;

extern const ObjectClass drawing_class;

static inline Drawing *figure_drawing(const Figure *figure) {
    return figure->extras ? figure->extras->drawing : NULL;
}

static inline FigureSpan drawing_figures(const Drawing *drawing) {
    return (FigureSpan){drawing->content.figures.items, drawing->content.figures.count};
}

void drawing_clear(Drawing *drawing);

/* Gives the drawing what `source` has, and leaves that empty. */
void drawing_take(Drawing *drawing, Drawing *source);

/* Takes over the reference, and returns the object. It accepts NULL. */
void *drawing_hold(Drawing *drawing, void *object);

void *drawing_allocate_anew(Drawing *drawing, size_t size);

/* Uninitialised memory, aligned to 8 bytes, until the drawing is cleared. NULL when out of memory. */
static inline void *drawing_allocate(Drawing *drawing, size_t size) {
    DrawingContent *content = &drawing->content;
    size = (size + 7) / 8 * 8;
    if (!content->block || size > (size_t)(content->end - content->room))
        return drawing_allocate_anew(drawing, size);
    content->room += size;
    return content->room - size;
}

/* Appends a figure whose transform is a shallow copy of this one. NULL when out of memory. */
static inline Figure *drawing_add_figure(Drawing *drawing, FigureKind kind, const Transform *transform) {
    struct {
        Figure figure;
        Transform transform;
    } *added = drawing_allocate(drawing, sizeof *added);
    if (!added) return NULL;
    memcpy(&added->transform, transform, sizeof *transform);
    /* Links to it come only from its own drawing and end with it, so one serial serves all. */
    added->figure = (Figure){.transform = &added->transform, .kind = kind, .serial = UINT64_MAX};
    return *array_push(&drawing->content.figures) = &added->figure;
}

/* Gives the figure an empty drawing, unless it has one. NULL when out of memory. */
Drawing *figure_own_drawing(Figure *figure);
