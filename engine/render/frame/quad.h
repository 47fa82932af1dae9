/* An instance's quad: where it lands on the pixel grid. gpu/shaders.c follows the same rules, with the same
 * constants, so both renderers snap and fade alike. */
#pragma once

#include "base/pixels.h"
#include "render/frame/frame.h"

#include <math.h>

/* Added before a nearest sample is rounded down, so that float error never decides a tie. In texels. */
#define NEAREST_BIAS 0.00390625F

/* Added before an edge is rounded, so that a half always rounds up despite float error. */
#define EDGE_BIAS (1.0 / 1024.0)
/* Two tiles' shared edge is rounded to a float twice. Where the two results straddle a pixel's centre,
 * this slack makes the tiles overlap rather than part. */
#define SEAM_SLACK (1.0 / 2048.0)
/* A sine or cosine this small is a quarter turn that a float could not hold exactly. */
#define QUARTER_TURN_SLACK 4e-6F
/* How far from its texels' size an image may be, in pixels, and still count as unscaled. */
#define UNSCALED_SLACK (1.0F / 256.0F)

typedef enum Fit {
    FIT_SMOOTH,  /* Antialiased edges. */
    FIT_UPRIGHT, /* Exactly the pixels of `bounds`. */
    FIT_TEXELS,  /* Upright, and an image with one texel to each pixel, perhaps flipped. */
} Fit;

typedef struct Quad {
    PixelBox bounds;               /* Every pixel that it may touch, within its run's clip. */
    float center_x, center_y;      /* Of the box. */
    float half_width, half_height; /* A smooth box is at least a pixel across. */
    float cosine, sine;            /* Of its rotation. */
    uint32_t color;                /* See paint_color. */
    Fit fit;
    DrawFilter filter; /* Not set for FIT_TEXELS. */
} Quad;

/* Premultiplies. An additive colour gets an alpha of 0, so that source-over blending adds it. */
static inline uint32_t paint_color(Color color, BlendMode blend) {
    uint32_t alpha = color >> 24;
    if (alpha != 255) {
        uint32_t red_blue = (color & 0xff00ffU) * alpha + 0x800080U,
                 green = (color & 0xff00U) * alpha + 0x8000U;
        red_blue = (red_blue + (red_blue >> 8 & 0xff00ffU)) >> 8 & 0xff00ffU;
        green = (green + (green >> 8 & 0xff00U)) >> 8 & 0xff00U;
        color = alpha << 24 | red_blue | green;
    }
    return blend == BLEND_ADDITIVE ? color & 0xffffffU : color;
}

static inline uint32_t premultiplied_clear_color(const DrawPass *pass) {
    return paint_color(pass->clear_color, BLEND_NORMAL) | (pass->target ? 0 : COLOR_BLACK);
}

/* For coordinates within QUAD_REACH. */
enum { QUAD_REACH = 1 << 22 };
static inline int nearest_edge(double coordinate) {
    return (int)(coordinate + (4 * QUAD_REACH + 0.5 + EDGE_BIAS)) - 4 * QUAD_REACH;
}

static inline bool is_whole(float size) {
    return size >= 1 && size == (float)(int)size;
}

/* What most frames are full of: an unturned image at its own size, or rectangle of a whole size. */
static inline bool is_plain(const DrawFrame *frame, const DrawInstance *instance) {
    float extent =
        fabsf(instance->left) + fabsf(instance->top) + fabsf(instance->width) + fabsf(instance->height);
    if (instance->rotation != 0 || !(extent < QUAD_REACH)) return false;
    if (instance->shape != DRAW_IMAGE)
        return instance->shape == DRAW_RECTANGLE && !(instance->flags & DRAW_OUTLINE) &&
               is_whole(instance->width) && is_whole(instance->height);
    const DrawRegion *region = &frame->regions.items[instance->region];
    return instance->width == (float)region->width && instance->height == (float)region->height;
}

/* The general case of find_quad. */
bool find_any_quad(const DrawFrame *frame, const DrawRun *run, const DrawInstance *instance, Quad *quad);

/* False if it would change no pixel. Not for polygons, which polygon_strips.h cuts up. */
__attribute__((always_inline)) static inline bool find_quad(const DrawFrame *frame, const DrawRun *run,
                                                            const DrawInstance *instance, Quad *quad) {
    if (!is_plain(frame, instance)) return find_any_quad(frame, run, instance, quad);
    int left = nearest_edge(instance->left), top = nearest_edge(instance->top);
    PixelBox box = {left, top, left + (int)instance->width, top + (int)instance->height};
    quad->bounds = pixel_box_intersect(box, run->clip);
    quad->half_width = instance->width / 2;
    quad->half_height = instance->height / 2;
    quad->center_x = (float)left + quad->half_width;
    quad->center_y = (float)top + quad->half_height;
    quad->cosine = 1;
    quad->sine = 0;
    quad->color = paint_color(instance->color, run->material.blend);
    quad->fit = instance->shape == DRAW_IMAGE ? FIT_TEXELS : FIT_UPRIGHT;
    return quad->color && !pixel_box_is_empty(quad->bounds);
}

/* Of a rectangle's corners, in pixels; 0 for sharp ones. */
static inline float quad_corner_radius(const DrawInstance *instance, const Quad *quad) {
    float half = quad->half_width < quad->half_height ? quad->half_width : quad->half_height;
    return half * ((float)instance->roundness / FULL_ROUNDNESS);
}

/* The width of the band to draw, or 0 if the shape is filled, as it is when the band leaves no hole. */
static inline float outline_width(const DrawInstance *instance, const Quad *quad) {
    bool is_band = instance->flags & DRAW_OUTLINE && instance->shape != DRAW_IMAGE &&
                   instance->line_width < quad->half_width && instance->line_width < quad->half_height;
    return is_band ? instance->line_width : 0;
}
