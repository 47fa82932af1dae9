#include "render/frame/frame.h"

void frame_begin(DrawFrame *frame, int width, int height) {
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
