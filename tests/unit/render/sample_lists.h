/* Draw lists and bitmaps for the renderers' tests. */
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "render/footprint.h"

#include <math.h>

/* No multiple of a tile or a vector. */
enum { WIDTH = 203, HEIGHT = 141, AREA = WIDTH * HEIGHT };

#define RED 0xffff0000U
#define GREEN 0xff00ff00U
#define BLUE 0xff0000ffU

static inline Bitmap plain_bitmap(int width, int height, uint32_t pixel) {
    Bitmap bitmap = {
        .width = width, .height = height, .id = bitmap_new_id(), .revision = bitmap_new_revision()};
    bitmap.pixels = memory_zeroed((size_t)width * (size_t)height, sizeof *bitmap.pixels);
    for (int i = 0; i < width * height; i++) bitmap.pixels[i] = pixel;
    return bitmap;
}

static inline int random_below(Random *random, int end) {
    return (int)(random_bits(random) % (uint64_t)end);
}

static inline float random_float(Random *random, double low, double high) {
    return (float)random_between(random, low, high);
}

/* Half of them are opaque. */
static inline Color random_color(Random *random) {
    return (Color)random_bits(random) | (random_below(random, 2) ? COLOR_BLACK : 0);
}

static inline Bitmap noisy_bitmap(Random *random, int width, int height) {
    Bitmap bitmap = plain_bitmap(width, height, 0);
    for (int i = 0; i < width * height; i++)
        if (random_below(random, 5)) bitmap.pixels[i] = paint_color(random_color(random), 0);
    return bitmap;
}

static inline DrawCommand *add_shape(DrawList *list, DrawShape shape, float left, float top, float width,
                                     float height, Color color) {
    DrawCommand *command = array_push(&list->commands);
    *command = (DrawCommand){left, top, width, height, .color = color, .shape = (uint16_t)shape};
    return command;
}

/* At its own size. */
static inline DrawCommand *add_image(DrawList *list, DrawRegion region, float left, float top) {
    DrawCommand *command =
        add_shape(list, DRAW_IMAGE, left, top, (float)region.width, (float)region.height, COLOR_WHITE);
    command->region = (uint32_t)list->regions.count;
    *array_push(&list->regions) = region;
    return command;
}

static inline DrawRegion whole(const Bitmap *bitmap) {
    return (DrawRegion){bitmap, 0, 0, bitmap->width, bitmap->height};
}

static inline DrawCommand *add_polygon(DrawList *list, const DrawPoint *points, size_t count, Color color) {
    DrawCommand *command = add_shape(list, DRAW_POLYGON, 0, 0, 0, 0, color);
    command->polygon = (uint32_t)list->polygons.count;
    *array_push(&list->polygons) = (DrawPolygon){(uint32_t)list->points.count, (uint32_t)count};
    for (size_t i = 0; i < count; i++) *array_push(&list->points) = points[i];
    return command;
}

static inline DrawCommand *add_random_image(DrawList *list, Random *random, const Bitmap *bitmap, float left,
                                            float top) {
    int x = random_below(random, bitmap->width), y = random_below(random, bitmap->height);
    DrawRegion region = {bitmap, x, y, 1 + random_below(random, bitmap->width - x),
                         1 + random_below(random, bitmap->height - y)};
    DrawCommand *command = add_image(list, region, left, top);
    command->flags = (uint16_t)(random_bits(random) & (DRAW_NEAREST | DRAW_FLIP_X | DRAW_FLIP_Y));
    if (random_below(random, 2)) command->color = random_color(random);
    if (random_below(random, 2)) {
        command->width *= random_float(random, 0.3, 5);
        command->height *= random_float(random, 0.3, 5);
    }
    return command;
}

static inline DrawCommand *add_random_shape(DrawList *list, Random *random, DrawShape shape, float left,
                                            float top) {
    if (shape == DRAW_POLYGON) {
        DrawPoint points[6];
        for (size_t i = 0; i < COUNT_OF(points); i++)
            points[i] =
                (DrawPoint){left + random_float(random, -50, 50), top + random_float(random, -50, 50)};
        return add_polygon(list, points, 3 + (size_t)random_below(random, 4), random_color(random));
    }
    float width = random_float(random, 0, 60),
          height = random_below(random, 2) ? width : random_float(random, 0, 60);
    DrawCommand *command = add_shape(list, shape, left, top, width, height, random_color(random));
    if (random_below(random, 3) == 0) {
        command->flags = DRAW_OUTLINE;
        command->line_width = random_float(random, 0.2, 8);
    }
    return command;
}

/* Any kind of command, in any style, somewhere on the target or across its edge. */
static inline void add_random_command(DrawList *list, Random *random, const Bitmap *bitmap) {
    float left = random_float(random, -30, list->width), top = random_float(random, -30, list->height);
    DrawShape shape = (DrawShape)random_below(random, 4);
    DrawCommand *command = shape == DRAW_IMAGE ? add_random_image(list, random, bitmap, left, top)
                                               : add_random_shape(list, random, shape, left, top);
    int turn = random_below(random, 8);
    if (turn < 3) command->rotation = random_float(random, -PI, PI);
    if (turn == 3) command->rotation = (float)(random_below(random, 4) * PI / 2);
    if (random_below(random, 8) == 0) command->flags |= DRAW_ADDITIVE;
}

/* The largest difference in any channel. */
static inline int pixel_difference(uint32_t a, uint32_t b) {
    int largest = 0;
    for (int shift = 0; shift < 32; shift += 8)
        largest = greater_int(largest, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return largest;
}

static inline int count_differences(const uint32_t *a, const uint32_t *b, int tolerance) {
    int count = 0;
    for (int i = 0; i < AREA; i++) count += pixel_difference(a[i], b[i]) > tolerance;
    return count;
}
