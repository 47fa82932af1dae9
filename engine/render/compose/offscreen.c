#include "render/compose/offscreen.h"

static size_t area_of(PixelSize size) {
    return (size_t)size.width * (size_t)size.height;
}

bool offscreen_has_room(const Offscreen *offscreen, PixelSize size) {
    return area_of(size) <= OFFSCREEN_PIXEL_LIMIT - offscreen->pixels;
}

uint32_t offscreen_take(Offscreen *offscreen, DrawFrame *frame, PixelSize size, const InstanceSpan *spans,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (uint32_t at = spans[i].first; at < spans[i + 1].first; at++)
            *array_push(&offscreen->instances) = frame->instances.items[at];
        *array_push(&offscreen->runs) =
            (DrawRun){.end = (uint32_t)offscreen->instances.count, .material = spans[i].material};
    }
    frame->instances.count = spans[0].first;
    Bitmap *target = frame_new_target(frame, size);
    *array_push(&offscreen->parts) = (OffscreenPart){target, offscreen->runs.count};
    offscreen->pixels += area_of(size);
    *array_push(&frame->regions) = (DrawRegion){target, 0, 0, size.width, size.height};
    return (uint32_t)frame->regions.count - 1;
}

uint32_t offscreen_insert(Offscreen *offscreen, DrawFrame *frame) {
    if (!offscreen->parts.count) return 0;
    size_t start = frame->runs.count ? frame->runs.items[frame->runs.count - 1].end : 0;
    size_t added = offscreen->instances.count, moved = frame->instances.count - start;
    array_resize(&frame->instances, start + added + moved);
    DrawInstance *gap = frame->instances.items + start;
    memmove(gap + added, gap, moved * sizeof *gap);
    memcpy(gap, offscreen->instances.items, added * sizeof *gap);
    DrawPass last = frame->passes.items[frame->passes.count - 1];
    if (last.first_run == last.end_run)
        frame->passes.count--;
    else
        last.start = PASS_KEEP;
    for (size_t i = 0, run = 0; i < offscreen->parts.count; i++) {
        OffscreenPart part = offscreen->parts.items[i];
        PixelBox whole = {0, 0, part.target->width, part.target->height};
        frame_add_pass(frame, (DrawPass){.target = part.target, .viewport = whole});
        for (; run < part.end_run; run++)
            frame_add_run(frame, start + offscreen->runs.items[run].end, whole,
                          offscreen->runs.items[run].material);
    }
    frame_add_pass(frame, last);
    offscreen->parts.count = offscreen->instances.count = offscreen->runs.count = offscreen->pixels = 0;
    return (uint32_t)added;
}

void offscreen_free(Offscreen *offscreen) {
    array_free(&offscreen->parts);
    array_free(&offscreen->instances);
    array_free(&offscreen->runs);
}
