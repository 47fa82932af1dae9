#include "render/gpu/draw_calls.h"

#include <string.h>

size_t draw_calls_begin(DrawCalls *writer, const DrawFrame *frame) {
    writer->frame = frame;
    writer->regions.count = writer->region_pages.count = writer->pages.count = 0;
    writer->polygons.count = writer->strip_ends.count = writer->batches.count = 0;
    strips_clear(&writer->strips);
    for (size_t i = 0; frame->polygons.count && i < frame->instances.count; i++) {
        if (frame->instances.items[i].shape != DRAW_POLYGON) continue;
        strips_add_polygon(&writer->strips, frame, &frame->instances.items[i]);
        *array_push(&writer->polygons) = i;
        *array_push(&writer->strip_ends) = writer->strips.strips.count;
    }
    return frame->instances.count - writer->polygons.count + writer->strips.strips.count;
}

void draw_calls_add_region(DrawCalls *writer, uint32_t texture, PixelBox texels) {
    uint32_t page = 0;
    while (page < writer->pages.count && writer->pages.items[page] != texture) page++;
    if (page == writer->pages.count) *array_push(&writer->pages) = texture;
    *array_push(&writer->region_pages) = page;
    *array_push(&writer->regions) =
        (RegionEntry){(float)(texels.left + (int)(page % PAGE_UNITS) * UNIT_STRIDE), (float)texels.top,
                      (float)(texels.right - texels.left), (float)(texels.bottom - texels.top)};
}

static Batch *last_batch(const DrawCalls *writer) {
    return &writer->batches.items[writer->batches.count - 1];
}

/* Ends the batch at each instance that needs another page on its unit. */
static void break_batches(DrawCalls *writer, const DrawInstance *instances, size_t count, size_t written) {
    for (size_t i = 0; i < count; i++) {
        if (instances[i].shape != DRAW_IMAGE) continue;
        uint32_t page = writer->region_pages.items[instances[i].region];
        Batch batch = *last_batch(writer);
        if (batch.textures[page % PAGE_UNITS] == writer->pages.items[page]) continue;
        last_batch(writer)->end = written + i;
        batch.textures[page % PAGE_UNITS] = writer->pages.items[page];
        *array_push(&writer->batches) = batch;
    }
}

/* These two return the new count of instances. */
static size_t write_instances(DrawCalls *writer, size_t first, size_t end, DrawInstance *instances,
                              size_t written) {
    if (first == end) return written;
    const DrawInstance *from = writer->frame->instances.items + first;
    if (writer->pages.count > PAGE_UNITS) break_batches(writer, from, end - first, written);
    memcpy(instances + written, from, (end - first) * sizeof *instances);
    return written + end - first;
}

static size_t write_strips(const DrawCalls *writer, size_t polygon, DrawInstance *instances, size_t written) {
    DrawInstance instance = writer->frame->instances.items[writer->polygons.items[polygon]];
    const size_t *ends = writer->strip_ends.items;
    for (size_t i = polygon ? ends[polygon - 1] : 0; i < ends[polygon]; i++) {
        const Strip *strip = &writer->strips.strips.items[i];
        instance.left = (float)strip->bounds.left;
        instance.top = (float)strip->bounds.top;
        instance.width = (float)(strip->bounds.right - strip->bounds.left);
        instance.height = (float)(strip->bounds.bottom - strip->bounds.top);
        instance.polygon = strip->first_edge;
        instance.rotation = (float)strip->edge_count;
        instances[written++] = instance;
    }
    return written;
}

void draw_calls_write(DrawCalls *writer, DrawInstance *instances) {
    Batch *batch = array_push(&writer->batches);
    for (size_t unit = 0; unit < PAGE_UNITS; unit++)
        batch->textures[unit] = unit < writer->pages.count ? writer->pages.items[unit] : NO_TEXTURE;
    size_t written = 0, next = 0;
    for (size_t polygon = 0; polygon < writer->polygons.count; polygon++) {
        written = write_instances(writer, next, writer->polygons.items[polygon], instances, written);
        written = write_strips(writer, polygon, instances, written);
        next = writer->polygons.items[polygon] + 1;
    }
    written = write_instances(writer, next, writer->frame->instances.count, instances, written);
    last_batch(writer)->end = written;
}

void draw_calls_free(DrawCalls *writer) {
    array_free(&writer->regions);
    array_free(&writer->region_pages);
    array_free(&writer->pages);
    array_free(&writer->polygons);
    array_free(&writer->strip_ends);
    array_free(&writer->batches);
    strips_free(&writer->strips);
}
