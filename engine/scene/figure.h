/* A figure joins a kind, a transform and an optional body. */
#pragma once

#include "base/maths.h"
#include "scene/transform.h"

typedef enum FigureKind {
    FIGURE_CIRCLE,
    FIGURE_RECTANGLE,
    FIGURE_IMAGE,
    FIGURE_TEXT,
    FIGURE_LINE,
    FIGURE_POLYGON,
    FIGURE_PARTICLES,
    FIGURE_TILES,
    FIGURE_GROUP, /* Draws nothing; a parent for others. */
    FIGURE_LIGHT,
} FigureKind;

/* A weak reference: figure_follow gives NULL once the figure is released, and for a zeroed link. */
typedef struct FigureLink {
    struct Figure *figure;
    uint64_t serial;
} FigureLink;

/* The fields that most figures never set, made on first use. */
typedef struct FigureExtras {
    Object object;
    Blob *id, *name; /* NULL where the script gave none. */
    Blob *tags;
    uint64_t original_serial; /* Of the figure whose automatic id a copy keeps; else 0. */
    FigureLink parent;
    FigureLink touched_by;   /* The classic body that last landed on this one. */
    struct Drawing *drawing; /* Set while it has a draw listener. */
    struct Joint *joints;    /* The newest of those whose `a` it is. */
} FigureExtras;

typedef struct Figure {
    Object object;
    Transform *transform; /* Never NULL once the figure is built. */
    struct Body *body;    /* Whatever clears it must count that in the store's `bodies_lost`. */
    FigureExtras *extras;
    uint32_t name_number : 24; /* The N of the default name. */
    uint32_t kind : 8;
    /* Derived: not cloned, saved or restored. */
    uint32_t sort_key; /* Its sort key in the FigureList; 0 outside the scene. */
    uint64_t serial;   /* Unique in a game, and grows with each figure made. */
} Figure;

extern const ObjectClass figure_class, figure_extras_class;

/* How deep parents may nest. */
enum { FIGURE_DEPTH_LIMIT = 64 };

/* The extras to write to, made if need be, or NULL when out of memory. */
FigureExtras *figure_own_extras(Figure *figure);

FigureLink figure_link(Figure *figure);

/* The linked figure while it exists, in the scene or not; else NULL. */
Figure *figure_follow(FigureLink link);

static inline Figure *figure_parent(const Figure *figure) {
    return figure->extras ? figure_follow(figure->extras->parent) : NULL;
}

static inline bool figure_in_scene(const Figure *figure) {
    return figure->sort_key != 0;
}
