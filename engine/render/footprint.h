/* Where a command lands on the pixel grid. gpu/shaders.c follows the same rules, with the same
 * constants, so both back ends snap and fade alike. */
#pragma once

#include "base/pixels.h"
#include "render/draw_list.h"

#include <math.h>

/* Added before a nearest sample is rounded down, so that float error never decides a tie. In texels. */
#define NEAREST_BIAS 0.00390625F

/* Halves round up to the next pixel edge, and so does what float error has left this far short of one. */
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

typedef struct Footprint {
    PixelBox bounds;               /* Every pixel that it may touch, within the target. */
    float center_x, center_y;      /* The box, */
    float half_width, half_height; /* at least a pixel across if it is smooth, */
    float cosine, sine;            /* and its turn. */
    uint32_t color;                /* See paint_color. */
    Fit fit;
} Footprint;

/* Premultiplies. Additive paint has no alpha, so that one blending rule serves both modes. */
static inline uint32_t paint_color(Color color, unsigned flags) {
    uint32_t alpha = color >> 24;
    if (alpha != 255) {
        uint32_t red_blue = (color & 0xff00ffU) * alpha + 0x800080U,
                 green = (color & 0xff00U) * alpha + 0x8000U;
        red_blue = (red_blue + (red_blue >> 8 & 0xff00ffU)) >> 8 & 0xff00ffU;
        green = (green + (green >> 8 & 0xff00U)) >> 8 & 0xff00U;
        color = alpha << 24 | red_blue | green;
    }
    return flags & DRAW_ADDITIVE ? color & 0xffffffU : color;
}

/* Frames are opaque: a translucent background lies over black. */
static inline uint32_t background_color(const DrawList *list) {
    return paint_color(list->background, 0) | COLOR_BLACK;
}

/* For coordinates within FOOTPRINT_REACH. */
enum { FOOTPRINT_REACH = 1 << 22 };
static inline int nearest_edge(double coordinate) {
    return (int)(coordinate + (4 * FOOTPRINT_REACH + 0.5 + EDGE_BIAS)) - 4 * FOOTPRINT_REACH;
}

static inline bool is_whole(float size) {
    return size >= 1 && size == (float)(int)size;
}

/* What most frames are full of: an unturned image at its own size, or rectangle of a whole size. */
static inline bool is_plain(const DrawList *list, const DrawCommand *command) {
    float extent =
        fabsf(command->left) + fabsf(command->top) + fabsf(command->width) + fabsf(command->height);
    if (command->rotation != 0 || !(extent < FOOTPRINT_REACH)) return false;
    if (command->shape != DRAW_IMAGE)
        return command->shape == DRAW_RECTANGLE && !(command->flags & DRAW_OUTLINE) &&
               is_whole(command->width) && is_whole(command->height);
    const DrawRegion *region = &list->regions.items[command->region];
    return command->width == (float)region->width && command->height == (float)region->height;
}

bool find_any_footprint(const DrawList *list, const DrawCommand *command, Footprint *footprint);

/* False if it would change no pixel. Not for polygons, which strips.h cuts up. */
__attribute__((always_inline)) static inline bool
find_footprint(const DrawList *list, const DrawCommand *command, Footprint *footprint) {
    if (!is_plain(list, command)) return find_any_footprint(list, command, footprint);
    int left = nearest_edge(command->left), top = nearest_edge(command->top);
    PixelBox box = {left, top, left + (int)command->width, top + (int)command->height};
    footprint->bounds = pixel_box_intersect(box, (PixelBox){0, 0, list->width, list->height});
    footprint->half_width = command->width / 2;
    footprint->half_height = command->height / 2;
    footprint->center_x = (float)left + footprint->half_width;
    footprint->center_y = (float)top + footprint->half_height;
    footprint->cosine = 1;
    footprint->sine = 0;
    footprint->color = paint_color(command->color, command->flags);
    footprint->fit = command->shape == DRAW_IMAGE ? FIT_TEXELS : FIT_UPRIGHT;
    return footprint->color && !pixel_box_is_empty(footprint->bounds);
}

/* The width of the band to draw, or 0 if the shape is filled, as it is when the band leaves no hole. */
static inline float band_width(const DrawCommand *command, const Footprint *footprint) {
    bool is_band = command->flags & DRAW_OUTLINE && command->shape != DRAW_IMAGE &&
                   command->line_width < footprint->half_width &&
                   command->line_width < footprint->half_height;
    return is_band ? command->line_width : 0;
}
