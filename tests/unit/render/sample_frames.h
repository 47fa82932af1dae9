/* Frames and bitmaps for the renderers' tests. */
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "render/frame/quad.h"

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
        if (random_below(random, 5)) bitmap.pixels[i] = paint_color(random_color(random), BLEND_NORMAL);
    return bitmap;
}

static const PixelBox UNCLIPPED = {0, 0, WIDTH, HEIGHT};
static const Material NORMAL = {0}, ADDITIVE = {.blend = BLEND_ADDITIVE},
                      NEAREST = {.filter = FILTER_NEAREST};

/* The instances that are added next join it. */
static inline void begin_run(DrawFrame *frame, PixelBox clip, Material material) {
    frame_add_run(frame, frame->instances.count, clip, material);
}

/* With one pass, and one plain run. */
static inline void begin_frame(DrawFrame *frame, Color background) {
    frame_begin_cleared(frame, WIDTH, HEIGHT, background);
    begin_run(frame, UNCLIPPED, NORMAL);
}

static inline DrawInstance *add_shape(DrawFrame *frame, DrawShape shape, float left, float top, float width,
                                      float height, Color color) {
    frame->runs.items[frame->runs.count - 1].end++;
    DrawInstance *instance = array_push(&frame->instances);
    *instance = (DrawInstance){left, top, width, height, .color = color, .shape = (uint8_t)shape};
    return instance;
}

/* At its own size. */
static inline DrawInstance *add_image(DrawFrame *frame, DrawRegion region, float left, float top) {
    DrawInstance *instance =
        add_shape(frame, DRAW_IMAGE, left, top, (float)region.width, (float)region.height, COLOR_WHITE);
    instance->region = (uint32_t)frame->regions.count;
    *array_push(&frame->regions) = region;
    return instance;
}

static inline DrawRegion whole(const Bitmap *bitmap) {
    return (DrawRegion){bitmap, 0, 0, bitmap->width, bitmap->height};
}

static inline DrawInstance *add_polygon(DrawFrame *frame, const DrawPoint *points, size_t count,
                                        Color color) {
    DrawInstance *instance = add_shape(frame, DRAW_POLYGON, 0, 0, 0, 0, color);
    instance->polygon = (uint32_t)frame->polygons.count;
    *array_push(&frame->polygons) = (DrawPolygon){(uint32_t)frame->points.count, (uint32_t)count};
    for (size_t i = 0; i < count; i++) *array_push(&frame->points) = points[i];
    return instance;
}

static inline DrawInstance *add_random_image(DrawFrame *frame, Random *random, const Bitmap *bitmap,
                                             float left, float top) {
    int x = random_below(random, bitmap->width), y = random_below(random, bitmap->height);
    DrawRegion region = {bitmap, x, y, 1 + random_below(random, bitmap->width - x),
                         1 + random_below(random, bitmap->height - y)};
    DrawInstance *instance = add_image(frame, region, left, top);
    instance->flags = (uint8_t)(random_bits(random) & (DRAW_FLIP_X | DRAW_FLIP_Y));
    if (random_below(random, 2)) instance->color = random_color(random);
    if (random_below(random, 2)) {
        instance->width *= random_float(random, 0.3, 5);
        instance->height *= random_float(random, 0.3, 5);
    }
    return instance;
}

static inline DrawInstance *add_random_shape(DrawFrame *frame, Random *random, DrawShape shape, float left,
                                             float top) {
    if (shape == DRAW_POLYGON) {
        DrawPoint points[6];
        for (size_t i = 0; i < COUNT_OF(points); i++)
            points[i] =
                (DrawPoint){left + random_float(random, -50, 50), top + random_float(random, -50, 50)};
        return add_polygon(frame, points, 3 + (size_t)random_below(random, 4), random_color(random));
    }
    float width = random_float(random, 0, 60),
          height = random_below(random, 2) ? width : random_float(random, 0, 60);
    DrawInstance *instance = add_shape(frame, shape, left, top, width, height, random_color(random));
    if (random_below(random, 3) == 0) {
        instance->flags = DRAW_OUTLINE;
        instance->line_width = random_float(random, 0.2, 8);
    }
    if (shape == DRAW_RECTANGLE && random_below(random, 3) == 0)
        instance->roundness = (uint16_t)random_bits(random);
    return instance;
}

/* Turned and rounded, and perhaps inside an earlier one. Returns its number. */
static inline uint32_t add_random_mask(DrawFrame *frame, Random *random) {
    uint32_t outer =
        random_below(random, 3) ? 0 : (uint32_t)random_below(random, (int)frame->masks.count + 1);
    DrawMask mask = {UNCLIPPED, .outer = outer};
    float angle = random_float(random, -PI, PI);
    mask.center_x = random_float(random, 0, WIDTH);
    mask.center_y = random_float(random, 0, HEIGHT);
    mask.half_width = random_float(random, 20, 120);
    mask.half_height = random_float(random, 20, 120);
    mask.cosine = cosf(angle);
    mask.sine = sinf(angle);
    mask.radius_x = random_float(random, 0.5, 20);
    mask.radius_y = random_below(random, 2) ? mask.radius_x : random_float(random, 0.5, 20);
    *array_push(&frame->masks) = mask;
    return (uint32_t)frame->masks.count;
}

static inline Material random_material(DrawFrame *frame, Random *random) {
    Material material = {.filter = random_below(random, 2) ? FILTER_LINEAR : FILTER_NEAREST};
    if (random_below(random, 3) == 0) material.blend = (uint16_t)random_below(random, BLEND_ERASE + 1);
    if (random_below(random, 8) == 0) material.flash = random_color(random);
    if (random_below(random, 8) == 0) material.mask = add_random_mask(frame, random);
    return material;
}

/* Any kind of instance, in any style, somewhere on the screen or across its edge. It may begin a run of
 * another material, with the same clip. */
static inline void add_random_instance(DrawFrame *frame, Random *random, const Bitmap *bitmap) {
    Material material = random_material(frame, random);
    DrawRun last = frame->runs.items[frame->runs.count - 1];
    if (!same_material(material, last.material)) begin_run(frame, last.clip, material);
    float left = random_float(random, -30, frame->width), top = random_float(random, -30, frame->height);
    DrawShape shape = (DrawShape)random_below(random, 4);
    DrawInstance *instance = shape == DRAW_IMAGE ? add_random_image(frame, random, bitmap, left, top)
                                                 : add_random_shape(frame, random, shape, left, top);
    int turn = random_below(random, 8);
    if (turn < 3) instance->rotation = random_float(random, -PI, PI);
    if (turn == 3) instance->rotation = (float)(random_below(random, 4) * PI / 2);
}

/* An ambient light over the last run's clip, and lights of any shape, some of them masked. */
static inline void add_random_lighting(DrawFrame *frame, Random *random, int light_count) {
    PixelBox clip = frame->runs.items[frame->runs.count - 1].clip;
    uint32_t mask = random_below(random, 4) ? 0 : add_random_mask(frame, random);
    begin_run(frame, clip, (Material){BLEND_AMBIENT, .mask = mask});
    add_shape(frame, DRAW_RECTANGLE, 0, 0, WIDTH, HEIGHT, (random_color(random) & 0x7f7f7f) | COLOR_BLACK);
    for (int i = 0; i < light_count; i++) {
        mask = i < 50 && random_below(random, 4) == 0 ? add_random_mask(frame, random) : 0;
        begin_run(frame, clip, (Material){BLEND_LIGHT, .mask = mask});
        float left = random_float(random, -30, WIDTH), top = random_float(random, -30, HEIGHT);
        DrawInstance *light = random_below(random, 2)
                                  ? add_random_shape(frame, random, DRAW_POLYGON, left, top)
                                  : add_shape(frame, DRAW_ELLIPSE, 0, 0, 0, 0, 0);
        light->width = random_float(random, 0.5, i < 50 ? 150 : 4);
        light->height = random_below(random, 2) ? light->width : random_float(random, 0.5, i < 50 ? 150 : 4);
        light->left = left - light->width / 2;
        light->top = top - light->height / 2;
        light->rotation = random_float(random, -PI, PI);
        light->color = random_color(random) | COLOR_BLACK;
        light->flags = DRAW_GLOW;
    }
    begin_run(frame, clip, NORMAL);
}

/* Within a target of that size. It may be empty. */
static inline PixelBox random_box(Random *random, int width, int height) {
    int left = random_below(random, width / 2), top = random_below(random, height / 2);
    return (PixelBox){left, top, left + random_below(random, width - left + 1),
                      top + random_below(random, height - top + 1)};
}

static inline void add_random_runs(DrawFrame *frame, Random *random, const Bitmap *bitmap) {
    for (int runs = random_below(random, 4); runs > 0; runs--) {
        begin_run(frame, random_below(random, 3) ? random_box(random, WIDTH, HEIGHT) : UNCLIPPED, NORMAL);
        for (int i = 0; i < 12; i++) add_random_instance(frame, random, bitmap);
        while (random_below(random, 4) == 0) add_random_lighting(frame, random, random_below(random, 12));
    }
}

/* Clears the screen and `image`, then has passes of any kind on both. Those on the screen may draw `image`.
 */
static inline void make_random_passes(DrawFrame *frame, Random *random, const Bitmap *bitmap, Bitmap *image) {
    frame_begin_cleared(frame, WIDTH, HEIGHT, random_color(random));
    frame_add_pass(
        frame, (DrawPass){image, {0, 0, image->width, image->height}, .clear_color = random_color(random)});
    for (int i = 0; i < 6; i++) {
        Bitmap *target = random_below(random, 2) ? image : NULL;
        PixelBox viewport =
            target ? random_box(random, image->width, image->height) : random_box(random, WIDTH, HEIGHT);
        frame_add_pass(frame, (DrawPass){target, viewport, random_below(random, 3) ? PASS_KEEP : PASS_CLEAR,
                                         .clear_color = random_color(random)});
        add_random_runs(frame, random, target ? bitmap : image);
    }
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
