/* The frame that a test draws, and the pixels that it gets. */
#pragma once

#include "render/sample_frames.h"
#include "unit.h"

static DrawFrame frame;
static uint32_t screen[AREA];

/* Draws `frame` into `screen`. The including program defines it. */
static void render(void);

static void begin(Color background) {
    begin_frame(&frame, background);
}

static uint32_t pixel_at(int x, int y) {
    return screen[y * WIDTH + x];
}

static int count_of(uint32_t pixel) {
    int count = 0;
    for (int i = 0; i < AREA; i++) count += screen[i] == pixel;
    return count;
}

/* The area that white paint on black covers. */
static double painted_area(void) {
    double area = 0;
    for (int i = 0; i < AREA; i++) area += (screen[i] & 255) / 255.0;
    return area;
}

static void add_cover(Color color) {
    add_shape(&frame, DRAW_RECTANGLE, -500, -500, 1000, 1000, color);
}

static void begin_image_pass(Bitmap *image, PassStart start, Color color) {
    frame_add_pass(&frame,
                   (DrawPass){image, {0, 0, image->width, image->height}, start, .clear_color = color});
    begin_run(&frame, UNCLIPPED, NORMAL);
}

static void begin_screen_pass(PassStart start, Color color) {
    frame_add_pass(&frame, (DrawPass){NULL, UNCLIPPED, start, .clear_color = color});
    begin_run(&frame, UNCLIPPED, NORMAL);
}
