#include "render/gpu/instances.h"

#include "render/footprint.h"

#include <string.h>

size_t instances_begin(InstanceWriter *writer, const DrawList *list) {
    writer->list = list;
    writer->strip_ends.count = writer->batches.count = 0;
    strips_clear(&writer->strips);
    for (size_t i = 0; list->polygons.count && i < list->commands.count; i++) {
        if (list->commands.items[i].shape != DRAW_POLYGON) continue;
        strips_add_polygon(&writer->strips, list, &list->commands.items[i]);
        *array_push(&writer->strip_ends) = writer->strips.strips.count;
    }
    return list->commands.count + writer->strips.strips.count;
}

static Batch *begin_batch(InstanceWriter *writer) {
    Batch *batch = array_push(&writer->batches);
    for (int unit = 0; unit < PAGE_UNITS; unit++) batch->pages[unit] = NO_PAGE;
    return batch;
}

/* The unit that holds the page for instance number `count`. The batch ends there if all hold other pages. */
static uint32_t unit_for_page(InstanceWriter *writer, uint32_t page, size_t count) {
    Batch *batch = &writer->batches.items[writer->batches.count - 1];
    uint32_t unit = 0;
    while (unit < PAGE_UNITS && batch->pages[unit] != page && batch->pages[unit] != NO_PAGE) unit++;
    if (unit == PAGE_UNITS) {
        batch->end = count;
        batch = begin_batch(writer);
        unit = 0;
    }
    batch->pages[unit] = page;
    return unit;
}

static inline Instance instance_of(const Footprint *footprint, uint32_t mode) {
    PixelBox bounds = footprint->bounds;
    return (Instance){
        .center_x = footprint->center_x,
        .center_y = footprint->center_y,
        .half_width = footprint->half_width,
        .half_height = footprint->half_height,
        .cosine = footprint->cosine,
        .sine = footprint->sine,
        .bounds = {(int16_t)bounds.left, (int16_t)bounds.top, (int16_t)bounds.right, (int16_t)bounds.bottom},
        .color = footprint->color,
        .mode = mode};
}

static Instance *write_strips(const InstanceWriter *writer, size_t polygon, Instance *next) {
    const size_t *ends = writer->strip_ends.items;
    for (size_t i = polygon ? ends[polygon - 1] : 0; i < ends[polygon]; i++) {
        const Strip *strip = &writer->strips.strips.items[i];
        if (pixel_box_is_empty(strip->bounds)) continue;
        *next = instance_of(&(Footprint){.bounds = strip->bounds, .cosine = 1, .color = strip->color},
                            DRAW_POLYGON << MODE_SHAPE_SHIFT);
        next->edges[0] = strip->first_edge;
        next++->edges[1] = strip->edge_count;
    }
    return next;
}

/* The instance that will be number `count`. */
static inline Instance command_instance(InstanceWriter *writer, const DrawCommand *command,
                                        const Footprint *footprint, size_t count) {
    Instance instance = instance_of(footprint, (uint32_t)command->shape << MODE_SHAPE_SHIFT | command->flags);
    if (footprint->fit == FIT_SMOOTH) instance.mode |= MODE_SMOOTH;
    if (footprint->fit == FIT_TEXELS) instance.mode |= DRAW_NEAREST;
    if (command->shape == DRAW_IMAGE) {
        const PagedRegion *region = &writer->regions.items[command->region];
        instance.mode |= unit_for_page(writer, region->page, count) << MODE_UNIT_SHIFT;
        memcpy(instance.texels, region->texels, sizeof region->texels);
    } else {
        instance.line_width = band_width(command, footprint);
    }
    return instance;
}

/* Whether it differs from `first` only in its place, and needs no clipping to fit an instance's bounds. */
static inline bool is_repeat(const DrawCommand *command, const DrawCommand *first) {
    size_t place = offsetof(DrawCommand, width);
    return memcmp((const char *)command + place, (const char *)first + place, sizeof *command - place) == 0 &&
           fabsf(command->left) + fabsf(command->top) + first->width + first->height < INT16_MAX - 1;
}

/* A crowd of one sprite is the usual way to have very many figures. Returns how many follow `first`, which
 * is plain. */
static size_t write_repeats(const DrawCommand *first, const DrawCommand *end, Instance model,
                            Instance *next) {
    const DrawCommand look = *first, *command = first + 1;
    int width = (int)look.width, height = (int)look.height;
    for (; command < end && is_repeat(command, &look); command++, next++) {
        int left = nearest_edge(command->left), top = nearest_edge(command->top);
        *next = model;
        next->center_x = (float)left + model.half_width;
        next->center_y = (float)top + model.half_height;
        next->bounds[0] = (int16_t)left;
        next->bounds[1] = (int16_t)top;
        next->bounds[2] = (int16_t)(left + width);
        next->bounds[3] = (int16_t)(top + height);
    }
    return (size_t)(command - first - 1);
}

void instances_write(InstanceWriter *writer, Instance *instances) {
    const DrawList *list = writer->list;
    Instance *next = instances;
    begin_batch(writer);
    for (size_t i = 0, polygons = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i],
                          *end = list->commands.items + list->commands.count;
        Footprint footprint;
        if (command->shape == DRAW_POLYGON) {
            next = write_strips(writer, polygons++, next);
        } else if (find_footprint(list, command, &footprint)) {
            Instance instance = command_instance(writer, command, &footprint, (size_t)(next - instances));
            *next++ = instance;
            if (command + 1 == end || !is_repeat(command + 1, command) || !is_plain(list, command)) continue;
            size_t repeats = write_repeats(command, end, instance, next);
            next += repeats;
            i += repeats;
        }
    }
    writer->batches.items[writer->batches.count - 1].end = (size_t)(next - instances);
}

void instances_free(InstanceWriter *writer) {
    array_free(&writer->regions);
    array_free(&writer->strip_ends);
    array_free(&writer->batches);
    strips_free(&writer->strips);
}
