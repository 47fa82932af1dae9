/* Where a figure is and how it looks. What most figures never set lives in a Style, made on first use. */
#pragma once

#include "base/blend_mode.h"
#include "scene/paint.h"

typedef enum TextAlignment { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } TextAlignment;

typedef struct Style {
    Object object;
    double scale_x, scale_y;       /* About the pivot. Drawing and clicks follow; colliders do not. */
    double pivot_x, pivot_y;       /* Fractions of the unscaled bounds; 0.5 is the centre. */
    double parallax_x, parallax_y; /* How much of the camera's motion the figure shows. */
    double line_width;             /* Of the outline, centred on the edge, and of a line figure. */
    double font_size;
    double line_spacing;
    double letter_limit; /* How many of a text's letters show; infinite for all. */
    Paint outline;       /* Transparent for none. */
    uint8_t alignment;
    bool is_marked;
    Paint tint __attribute__((aligned(8))); /* Multiplies an image or tiles. */
    Blob *text;                             /* UTF-8. It wraps at the transform's width, unless that is 0. */
    struct FontHolder *font_holder;         /* NULL for the built-in font. */
    Blob *points;                           /* Vectors from (x, y), for a line or a polygon. */
    Blob *parallax_origin;                  /* One Vector from (x, y), or NULL. See Parallax. */
    struct Sound *sound;
    struct Emitter *emitter;
    struct TileLayer *tiles;
    struct Shader *shader;
    double corner_radius; /* Of a rectangle, and of what the figure clips to. */
    Paint flash;          /* What its pixels go to, as far as this colour's alpha says. */
} Style;

typedef enum TransformFlag {
    TRANSFORM_VISIBLE = 1,
    TRANSFORM_FLIP_X = 2,
    TRANSFORM_FLIP_Y = 4,
    TRANSFORM_CLIPS = 8,           /* Its children show only inside its extent. */
    TRANSFORM_HUD = 16,            /* Ignores the camera, and is drawn over all that does not. */
    TRANSFORM_SHADOWS = 32,        /* Of a light. */
    TRANSFORM_SORTS_CHILDREN = 64, /* In the order of y, they do not stay with it. */
    TRANSFORM_OVER_LIGHT = 128,    /* Drawn once the rest of the world has been lit. */
} TransformFlag;

typedef struct Transform {
    Object object;
    double x, y; /* The top left corner; a circle's centre. Relative to the parent's, if there is one. */
    double width, height, radius;
    double rotation; /* Radians clockwise about the pivot. */
    double opacity;
    struct Picture *picture;
    Style *style;
    Paint fill;
    int16_t layer; /* Higher layers are drawn later; scene order decides within one. */
    uint8_t flags;
    uint8_t blend; /* BlendMode */
    struct Lifetime *lifetime;
} Transform;

extern const ObjectClass transform_class, style_class;
extern const Style default_style;

/* For a class whose objects begin with a Transform. */
#define TRANSFORM_DEFAULTS \
    { .opacity = 1, .fill.color = COLOR_BLACK, .flags = TRANSFORM_VISIBLE }
extern const Reference transform_references[];

static inline const Style *transform_style(const Transform *transform) {
    return transform->style ? transform->style : &default_style;
}

/* Lets go of a style in which nothing is set. */
void transform_drop_default_style(Transform *transform);

/* The style to write to, or NULL when out of memory. */
Style *transform_own_style(Transform *transform);
