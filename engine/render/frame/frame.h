/* One frame as data, in painting order and in pixels of the target. Both back ends draw it, and a frame holds
 * nothing of the scene, so it can be drawn while the next step runs. */
#pragma once

#include "assets/bitmap.h"
#include "base/array.h"
#include "base/color.h"

typedef enum DrawShape {
    DRAW_RECTANGLE,
    DRAW_ELLIPSE,
    DRAW_IMAGE,
    DRAW_POLYGON, /* Any outline, concave too, filled by the non-zero rule. Its box is not used. */
} DrawShape;

typedef enum DrawFlag {
    DRAW_ADDITIVE = 1,
    DRAW_NEAREST = 2, /* Sample an image by its nearest pixel, with hard edges. */
    DRAW_FLIP_X = 4,  /* Flips apply before the rotation. */
    DRAW_FLIP_Y = 8,
    DRAW_OUTLINE = 16, /* Of a rectangle or ellipse: only a band of `line_width` inside the box's edge. */
} DrawFlag;

/* The edges of a rectangle or image that is unturned, or turned by quarters, snap to whole pixels:
 * floor(edge + 0.5). So neighbours leave no seam, and an image at its region's size stays sharp. */
typedef struct DrawInstance {
    float left, top, width, height;
    float rotation; /* Radians clockwise about the box's centre. */
    Color color;    /* The fill, or what multiplies an image. */
    union {
        uint32_t region;  /* DRAW_IMAGE */
        uint32_t polygon; /* DRAW_POLYGON */
        float line_width; /* DRAW_OUTLINE */
    };
    uint16_t shape, flags;
} DrawInstance;

/* A part of a bitmap. No pixel outside it is ever sampled. */
typedef struct DrawRegion {
    const Bitmap *bitmap;
    int32_t x, y, width, height;
} DrawRegion;

typedef struct DrawPoint {
    float x, y;
} DrawPoint;

typedef struct DrawPolygon {
    uint32_t first_point, point_count;
} DrawPolygon;

typedef struct DrawFrame {
    int width, height;
    Color background;
    ARRAY(DrawInstance) instances;
    ARRAY(DrawRegion) regions;
    ARRAY(DrawPolygon) polygons;
    ARRAY(DrawPoint) points;
} DrawFrame;

/* Empties the frame for a new frame, keeping its memory. */
void frame_begin(DrawFrame *frame, int width, int height, Color background);
void frame_copy(DrawFrame *to, const DrawFrame *from);
void frame_free(DrawFrame *frame);
