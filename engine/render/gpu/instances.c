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

static inline void write_common(Instance *instance, const Footprint *footprint, uint32_t mode) {
    PixelBox bounds = footprint->bounds;
    *instance =
        (Instance){footprint->center_x,
                   footprint->center_y,
                   footprint->half_width,
                   footprint->half_height,
                   footprint->cosine,
                   footprint->sine,
                   {(int16_t)bounds.left, (int16_t)bounds.top, (int16_t)bounds.right, (int16_t)bounds.bottom},
                   footprint->color,
                   mode,
                   {{0}}};
}

static size_t write_strips(const InstanceWriter *writer, size_t polygon, Instance *instances, size_t count) {
    const size_t *ends = writer->strip_ends.items;
    for (size_t i = polygon ? ends[polygon - 1] : 0; i < ends[polygon]; i++) {
        const Strip *strip = &writer->strips.strips.items[i];
        if (pixel_box_is_empty(strip->bounds)) continue;
        Instance *instance = &instances[count++];
        write_common(instance, &(Footprint){.bounds = strip->bounds, .cosine = 1, .color = strip->color},
                     DRAW_POLYGON << MODE_SHAPE_SHIFT);
        instance->edges[0] = strip->first_edge;
        instance->edges[1] = strip->edge_count;
    }
    return count;
}

static inline size_t write_command(InstanceWriter *writer, const DrawCommand *command, Instance *instances,
                                   size_t count) {
    Footprint footprint;
    if (!find_footprint(writer->list, command, &footprint)) return count;
    uint32_t mode = (uint32_t)command->shape << MODE_SHAPE_SHIFT | command->flags;
    if (footprint.fit == FIT_SMOOTH) mode |= MODE_SMOOTH;
    if (footprint.fit == FIT_TEXELS) mode |= DRAW_NEAREST;
    if (command->shape == DRAW_IMAGE) {
        const PagedRegion *region = &writer->regions.items[command->region];
        write_common(&instances[count], &footprint,
                     mode | unit_for_page(writer, region->page, count) << MODE_UNIT_SHIFT);
        memcpy(instances[count].texels, region->texels, sizeof region->texels);
    } else {
        write_common(&instances[count], &footprint, mode);
        instances[count].line_width = band_width(command, &footprint);
    }
    return count + 1;
}

void instances_write(InstanceWriter *writer, Instance *instances) {
    size_t count = 0, polygons = 0;
    begin_batch(writer);
    for (size_t i = 0; i < writer->list->commands.count; i++) {
        const DrawCommand *command = &writer->list->commands.items[i];
        count = command->shape == DRAW_POLYGON ? write_strips(writer, polygons++, instances, count)
                                               : write_command(writer, command, instances, count);
    }
    writer->batches.items[writer->batches.count - 1].end = count;
}

void instances_free(InstanceWriter *writer) {
    array_free(&writer->regions);
    array_free(&writer->strip_ends);
    array_free(&writer->batches);
    strips_free(&writer->strips);
}
