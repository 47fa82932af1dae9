#include "render/frame/flatten.h"

#include "render/frame/quad.h"

static void add_batch(DrawFrame *flat, const DrawBatch *batch, PixelBox clip) {
    array_reserve(&flat->instances, flat->instances.count + batch->count);
    DrawInstance *next = flat->instances.items + flat->instances.count;
    Box area = {clip.left - 1, clip.top - 1, clip.right + 1, clip.bottom + 1};
    for (uint32_t i = 0; i < batch->count; i++) {
        *next = batch->instances[i];
        next->left += batch->x;
        next->top += batch->y;
        next->region += batch->first_region;
        float swing = next->rotation != 0 ? (next->width + next->height) / 2 : 0;
        next += box_overlaps((Box){next->left - swing, next->top - swing, next->left + next->width + swing,
                                   next->top + next->height + swing},
                             area);
    }
    flat->instances.count = (size_t)(next - flat->instances.items);
}

static void add_shadowed(Flattener *flattener, const DrawFrame *frame, DrawInstance light, PixelBox clip) {
    DrawFrame *flat = &flattener->frame;
    Visibility *visibility = &flattener->visibility;
    const DrawShadow *shadow = &frame->shadows.items[light.shadow];
    PixelBox box = pixel_box_intersect(shadow->bounds, clip);
    if (pixel_box_is_empty(box)) return;
    Vector origin = {shadow->x, shadow->y}, reach = {greater(origin.x - box.left, box.right - origin.x),
                                                     greater(origin.y - box.top, box.bottom - origin.y)};
    visibility_begin(visibility);
    for (uint32_t i = 0; i < shadow->wall_count; i++) {
        DrawWall wall = frame->walls.items[shadow->first_wall + i];
        visibility_add_segment(visibility, (Vector){wall.from.x / reach.x, wall.from.y / reach.y},
                               (Vector){wall.to.x / reach.x, wall.to.y / reach.y});
    }
    visibility_trace(visibility);
    light.shape = DRAW_POLYGON;
    light.flags &= ~DRAW_SHADOWED;
    light.polygon = (uint32_t)flat->polygons.count;
    *array_push(&flat->instances) = light;
    *array_push(&flat->polygons) =
        (DrawPolygon){(uint32_t)flat->points.count, (uint32_t)visibility->outline.count};
    for (size_t i = 0; i < visibility->outline.count; i++) {
        Vector point = visibility->outline.items[i];
        *array_push(&flat->points) =
            (DrawPoint){(float)(origin.x + point.x * reach.x), (float)(origin.y + point.y * reach.y)};
    }
}

static void add_run(Flattener *flattener, const DrawFrame *frame, DrawRun run) {
    DrawFrame *flat = &flattener->frame;
    size_t first = flat->instances.count;
    array_reserve(&flat->instances, first + run.end - run.first);
    for (uint32_t i = run.first; i < run.end; i++) {
        const DrawInstance *instance = &frame->instances.items[i];
        if (instance->shape == DRAW_BATCH)
            add_batch(flat, &frame->batches.items[instance->batch], run.clip);
        else if (instance->flags & DRAW_SHADOWED)
            add_shadowed(flattener, frame, *instance, run.clip);
        else
            *array_push(&flat->instances) = *instance;
    }
    run.first = (uint32_t)first;
    run.end = (uint32_t)flat->instances.count;
    *array_push(&flat->runs) = run;
}

const DrawFrame *frame_flatten(Flattener *flattener, const DrawFrame *frame) {
    if (!frame->batches.count && !frame->shadows.count) return frame;
    DrawFrame *flat = &flattener->frame;
    frame_begin(flat, frame->width, frame->height);
    flat->passes = frame->passes;
    flat->regions = frame->regions;
    flat->masks = frame->masks;
    flat->shadings = frame->shadings;
    flat->programs = frame->programs;
    flat->uniform_values = frame->uniform_values;
    for (size_t i = 0; i < frame->polygons.count; i++)
        *array_push(&flat->polygons) = frame->polygons.items[i];
    for (size_t i = 0; i < frame->points.count; i++) *array_push(&flat->points) = frame->points.items[i];
    for (size_t i = 0; i < frame->runs.count; i++) add_run(flattener, frame, frame->runs.items[i]);
    return flat;
}

void flattener_free(Flattener *flattener) {
    array_free(&flattener->frame.runs);
    array_free(&flattener->frame.instances);
    array_free(&flattener->frame.polygons);
    array_free(&flattener->frame.points);
    visibility_free(&flattener->visibility);
}
