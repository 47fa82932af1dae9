/* What a brush has drawn, kept to be shown later. Each call is a figure that only the drawing holds, so the
 * code that draws a scene draws it too. */
#pragma once

#include "scene/figure_list.h"

typedef struct DrawingContent {
    ARRAY(Figure *) figures; /* Counted. They are sorted by depth as a scene's are. */
    Color backdrop;          /* Covers the whole target, under the figures. */
    bool clears;             /* The backdrop replaces what an image holds. */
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

/* Appends a figure, which takes over the reference to the transform. NULL when out of memory, as it is if the
 * transform is NULL. */
Figure *drawing_add(Drawing *drawing, FigureKind kind, Transform *transform);

/* Gives the figure an empty drawing, unless it has one. NULL when out of memory. */
Drawing *figure_own_drawing(Figure *figure);
