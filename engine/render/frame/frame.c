#include "render/frame/frame.h"

void frame_begin(DrawFrame *frame, int width, int height, Color background) {
    frame->width = width;
    frame->height = height;
    frame->background = background;
    frame->instances.count = frame->regions.count = frame->polygons.count = frame->points.count = 0;
}

#define COPY_ITEMS(to, from) \
    for (size_t i = 0; i < (from).count; i++) *array_push(&(to)) = (from).items[i]

void frame_copy(DrawFrame *to, const DrawFrame *from) {
    frame_begin(to, from->width, from->height, from->background);
    COPY_ITEMS(to->instances, from->instances);
    COPY_ITEMS(to->regions, from->regions);
    COPY_ITEMS(to->polygons, from->polygons);
    COPY_ITEMS(to->points, from->points);
}

void frame_free(DrawFrame *frame) {
    array_free(&frame->instances);
    array_free(&frame->regions);
    array_free(&frame->polygons);
    array_free(&frame->points);
}
