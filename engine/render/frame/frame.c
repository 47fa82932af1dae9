#include "render/frame/frame.h"

#include "base/memory.h"

static void keep_own_targets(DrawFrame *frame, size_t count) {
    while (frame->own_targets.count > count) {
        Bitmap *target = frame->own_targets.items[--frame->own_targets.count];
        bitmap_free(target);
        free(target);
    }
    frame->own_targets_used = 0;
}

void frame_begin(DrawFrame *frame, int width, int height) {
    keep_own_targets(frame, frame->own_targets_used);
    frame->width = width;
    frame->height = height;
    frame->passes.count = frame->runs.count = frame->instances.count = 0;
    frame->regions.count = frame->polygons.count = frame->points.count = frame->masks.count = 0;
    frame->batches.count = frame->shadows.count = frame->walls.count = 0;
    frame->shadings.count = frame->programs.count = frame->uniform_values.count = 0;
}

void frame_begin_cleared(DrawFrame *frame, int width, int height, Color color) {
    frame_begin(frame, width, height);
    frame_add_pass(frame, (DrawPass){.viewport = {0, 0, width, height}, .clear_color = color});
}

void frame_add_pass(DrawFrame *frame, DrawPass pass) {
    if (pass.target) pass.target->revision = bitmap_new_revision();
    pass.first_run = pass.end_run = (uint32_t)frame->runs.count;
    *array_push(&frame->passes) = pass;
}

Bitmap *frame_new_target(DrawFrame *frame, PixelSize size) {
    if (frame->own_targets_used == frame->own_targets.count)
        *array_push(&frame->own_targets) = memory_zeroed(1, sizeof(Bitmap));
    Bitmap *target = frame->own_targets.items[frame->own_targets_used++];
    if (target->width == size.width && target->height == size.height) return target;
    bitmap_free(target);
    uint32_t *pixels = memory_zeroed((size_t)size.width * (size_t)size.height, sizeof *pixels);
    *target = (Bitmap){size.width, size.height, pixels, .id = bitmap_new_id()};
    return target;
}

bool frame_has_target(const DrawFrame *frame, const Bitmap *bitmap) {
    for (size_t i = 0; i < frame->passes.count; i++)
        if (frame->passes.items[i].target == bitmap) return true;
    return false;
}

#define SAME(array)                                                                         \
    (a->array.count == b->array.count &&                                                    \
     (!a->array.count || memcmp((const void *)a->array.items, (const void *)b->array.items, \
                                a->array.count * sizeof *a->array.items) == 0))

bool frame_equals(const DrawFrame *a, const DrawFrame *b) {
    return a->width == b->width && a->height == b->height && SAME(passes) && SAME(instances) && SAME(runs) &&
           SAME(regions) && SAME(polygons) && SAME(points) && SAME(masks) && SAME(shadings) &&
           SAME(programs) && SAME(uniform_values) && SAME(batches) && SAME(shadows) && SAME(walls);
}

void frame_free(DrawFrame *frame) {
    keep_own_targets(frame, 0);
    array_free(&frame->own_targets);
    array_free(&frame->passes);
    array_free(&frame->runs);
    array_free(&frame->instances);
    array_free(&frame->regions);
    array_free(&frame->polygons);
    array_free(&frame->points);
    array_free(&frame->batches);
    array_free(&frame->shadows);
    array_free(&frame->walls);
    array_free(&frame->masks);
    array_free(&frame->shadings);
    array_free(&frame->programs);
    array_free(&frame->uniform_values);
}
