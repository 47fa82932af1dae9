/* Where a command lands on the pixel grid. Both back ends ask here, so they snap and fade alike. */
#pragma once

#include "base/pixels.h"
#include "render/draw_list.h"

/* Added before a nearest sample is rounded down, so that float error never decides a tie. In texels. */
#define NEAREST_BIAS 0.00390625F

typedef enum Fit {
    FIT_SMOOTH,  /* Antialiased edges. */
    FIT_UPRIGHT, /* Exactly the pixels of `bounds`. */
    FIT_TEXELS,  /* Upright, and an image with one texel to each pixel, perhaps flipped. */
} Fit;

typedef struct Placement {
    PixelBox bounds;               /* Every pixel that it may touch, within the target. */
    float center_x, center_y;      /* The box, */
    float half_width, half_height; /* at least a pixel across if it is smooth, */
    float cosine, sine;            /* and its turn. */
    uint32_t color;                /* See paint_color. */
    Fit fit;
} Placement;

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

/* The nearest pixel edge, halves going up. For coordinates within PLACEMENT_REACH. */
enum { PLACEMENT_REACH = 1 << 22 };
static inline int nearest_edge(double coordinate) {
    return (int)(coordinate + (4 * PLACEMENT_REACH + 0.5)) - 4 * PLACEMENT_REACH;
}

static inline bool is_within_reach(float coordinate) {
    return __builtin_fabsf(coordinate) < PLACEMENT_REACH;
}

/* Whether it is an image at its own size and unturned: the case that most frames are full of. */
static inline bool is_plain_image(const DrawList *list, const DrawCommand *command) {
    if (command->shape != DRAW_IMAGE || command->rotation != 0) return false;
    const DrawRegion *region = &list->regions.items[command->region];
    return command->width == (float)region->width && command->height == (float)region->height &&
           is_within_reach(command->left) && is_within_reach(command->top);
}

bool place_any_command(const DrawList *list, const DrawCommand *command, Placement *placement);

/* False if it would change no pixel. Not for polygons, which strips.h cuts up. */
static inline bool place_command(const DrawList *list, const DrawCommand *command, Placement *placement) {
    if (!is_plain_image(list, command)) return place_any_command(list, command, placement);
    int left = nearest_edge(command->left), top = nearest_edge(command->top);
    PixelBox box = {left, top, left + (int)command->width, top + (int)command->height};
    *placement = (Placement){
        .bounds = pixel_box_intersect(box, (PixelBox){0, 0, list->width, list->height}),
        .center_x = (float)left + command->width / 2,
        .center_y = (float)top + command->height / 2,
        .half_width = command->width / 2,
        .half_height = command->height / 2,
        .cosine = 1,
        .color = paint_color(command->color, command->flags),
        .fit = FIT_TEXELS,
    };
    return placement->color && !pixel_box_is_empty(placement->bounds);
}

/* The width of the band to draw, or 0 if the shape is filled, as it is when the band leaves no hole. */
static inline float placed_line_width(const DrawCommand *command, const Placement *placement) {
    bool is_band = command->flags & DRAW_OUTLINE && command->shape != DRAW_IMAGE &&
                   command->line_width < placement->half_width &&
                   command->line_width < placement->half_height;
    return is_band ? command->line_width : 0;
}
