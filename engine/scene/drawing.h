/* What a brush has drawn, kept to be shown later. A game makes thousands of calls in each step, so each is
 * kept in a few words, and unpacked into the like figure when it is read: the code that draws a scene draws
 * it too. Such figures are not counted objects: they and their parts may only be read, never retained, cloned
 * or asked their class. */
#pragma once

#include "scene/figure_list.h"

typedef struct BrushCall {
    union {
        const Transform *look; /* Calls share it, and what follows replaces its own. */
        Figure *whole;         /* Of a FIGURE_GROUP: a figure of any kind, which needs no unpacking. */
    };
    Vector place;
    union {
        Vector size;   /* Of a rectangle. */
        double radius; /* Of a circle. */
        struct {
            struct Picture *picture;
            double rotation;
        };
        struct {
            char *bytes; /* A text, or the points of a line or polygon. */
            size_t length;
        };
    };
    Color fill;
    FigureKind kind;
} BrushCall;

/* The memory of an unpacked call. */
typedef struct UnpackedCall {
    Figure figure;
    Transform transform;
    Blob content;
    Style style;
} UnpackedCall;

static inline bool brush_calls_are_alike(const BrushCall *a, const BrushCall *b) {
    return a->look == b->look && a->kind == b->kind && a->kind != FIGURE_GROUP;
}

/* As brush_call_unpack, into a room that holds a call which is alike. */
static inline Figure *brush_call_unpack_over(const BrushCall *call, UnpackedCall *room) {
    Transform *transform = &room->transform;
    transform->x = call->place.x;
    transform->y = call->place.y;
    transform->fill.color = call->fill;
    if (call->kind == FIGURE_RECTANGLE) {
        transform->width = call->size.x;
        transform->height = call->size.y;
    } else if (call->kind == FIGURE_CIRCLE) {
        transform->radius = transform->width = transform->height = call->radius;
    } else if (call->kind == FIGURE_IMAGE) {
        transform->picture = call->picture;
        transform->rotation = call->rotation;
    } else {
        room->content.size = call->length;
        room->content.bytes = call->bytes;
    }
    return &room->figure;
}

/* The figure that the call draws. It lasts while the drawing and `room` do. */
static inline Figure *brush_call_unpack(const BrushCall *call, UnpackedCall *room) {
    if (call->kind == FIGURE_GROUP) return call->whole;
    Transform *transform = memcpy(&room->transform, call->look, sizeof *transform);
    /* A width alone is there to wrap text. */
    if (call->kind == FIGURE_IMAGE && !(transform->width > 0 && transform->height > 0))
        transform->width = transform->height = 0;
    if (call->kind > FIGURE_IMAGE) {
        transform->style = memcpy(&room->style, transform_style(call->look), sizeof room->style);
        room->content = (Blob){.size = 0};
        *(call->kind == FIGURE_TEXT ? &room->style.text : &room->style.points) = &room->content;
    }
    room->figure = (Figure){.transform = transform, .kind = call->kind};
    return brush_call_unpack_over(call, room);
}

typedef struct DrawingContent {
    ARRAY(BrushCall) calls;     /* Their figures are sorted by depth as a scene's are. */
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

void drawing_clear(Drawing *drawing);

/* Gives the drawing what `source` has, and leaves that empty. */
void drawing_take(Drawing *drawing, Drawing *source);

/* Appends `count` of the calls of `source`, which it holds and which must not change again. */
void drawing_append(Drawing *drawing, Drawing *source, size_t first, size_t count);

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

/* Gives the figure an empty drawing, unless it has one. NULL when out of memory. */
Drawing *figure_own_drawing(Figure *figure);
