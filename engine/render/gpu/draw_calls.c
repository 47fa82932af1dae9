#include "render/gpu/draw_calls.h"

static int mask_entry(const DrawCalls *plan, uint32_t number) {
    return number ? (int)(plan->first_mask_entry + (size_t)(number - 1) * MASK_ENTRIES) : NO_MASK;
}

static void add_masks(DrawCalls *plan) {
    plan->first_mask_entry = plan->strips.edges.count;
    for (size_t i = 0; i < plan->frame->masks.count; i++) {
        const DrawMask *mask = &plan->frame->masks.items[i];
        *array_push(&plan->strips.edges) =
            (Edge){mask->center_x, mask->center_y, mask->half_width, mask->half_height};
        *array_push(&plan->strips.edges) = (Edge){mask->cosine, mask->sine, mask->radius_x, mask->radius_y};
        *array_push(&plan->strips.edges) = (Edge){.x0 = (float)mask_entry(plan, mask->outer)};
    }
}

size_t draw_calls_begin(DrawCalls *plan, const DrawFrame *frame) {
    plan->frame = frame;
    plan->regions.count = plan->region_pages.count = plan->pages.count = 0;
    plan->strip_ends.count = plan->polygons_written = plan->calls.count = 0;
    strips_clear(&plan->strips);
    for (size_t number = 0; frame->polygons.count && number < frame->runs.count; number++) {
        const DrawRun *run = &frame->runs.items[number];
        for (size_t i = run->first; i < run->end; i++) {
            if (frame->instances.items[i].shape != DRAW_POLYGON) continue;
            strips_add_polygon(&plan->strips, frame, run, &frame->instances.items[i]);
            *array_push(&plan->strip_ends) = plan->strips.strips.count;
        }
    }
    add_masks(plan);
    plan->has_flashes = false;
    for (size_t i = 0; i < frame->runs.count; i++)
        plan->has_flashes |= frame->runs.items[i].material.flash != 0;
    plan->instance_count = frame->instances.count - plan->strip_ends.count + plan->strips.strips.count;
    return plan->instance_count;
}

void draw_calls_add_region(DrawCalls *plan, uint32_t texture, PixelBox texels) {
    uint32_t page = 0;
    while (page < plan->pages.count && plan->pages.items[page] != texture) page++;
    if (page == plan->pages.count) *array_push(&plan->pages) = texture;
    *array_push(&plan->region_pages) = page;
    *array_push(&plan->regions) =
        (RegionEntry){(float)(texels.left + (int)(page % PAGE_UNITS) * UNIT_STRIDE), (float)texels.top,
                      (float)(texels.right - texels.left), (float)(texels.bottom - texels.top)};
}

/* Ends `call`, the one being built, and makes it the start of the next. */
static void end_call(DrawCalls *plan, DrawCall *call) {
    if (call->end > call->first) *array_push(&plan->calls) = *call;
    call->first = call->end;
}

/* An image whose page is not on its unit needs a new call. */
static void bind_page(DrawCalls *plan, DrawCall *call, uint32_t region) {
    uint32_t page = plan->region_pages.items[region];
    if (call->textures[page % PAGE_UNITS] == plan->pages.items[page]) return;
    end_call(plan, call);
    call->textures[page % PAGE_UNITS] = plan->pages.items[page];
}

static void write_strips(DrawCalls *plan, DrawCall *call, DrawInstance instance, uint8_t flags,
                         DrawInstance *buffer) {
    size_t polygon = plan->polygons_written++, *ends = plan->strip_ends.items;
    instance.flags |= flags;
    for (size_t i = polygon ? ends[polygon - 1] : 0; i < ends[polygon]; i++) {
        const Strip *strip = &plan->strips.strips.items[i];
        instance.left = (float)strip->bounds.left;
        instance.top = (float)strip->bounds.top;
        instance.width = (float)(strip->bounds.right - strip->bounds.left);
        instance.height = (float)(strip->bounds.bottom - strip->bounds.top);
        instance.polygon = strip->first_edge;
        instance.rotation = (float)strip->edge_count;
        buffer[call->end++] = instance;
    }
}

static void write_run(DrawCalls *plan, DrawCall *call, const DrawRun *run, DrawInstance *buffer) {
    BlendMode blend = run->material.blend == BLEND_ADDITIVE ? BLEND_NORMAL : (BlendMode)run->material.blend;
    int mask = mask_entry(plan, run->material.mask);
    if (memcmp(&call->clip, &run->clip, sizeof run->clip) != 0 || call->blend != blend || call->mask != mask)
        end_call(plan, call);
    call->clip = run->clip;
    call->blend = blend;
    call->mask = mask;
    size_t first = call->end;
    uint8_t flags = (run->material.blend == BLEND_ADDITIVE ? INSTANCE_ADDITIVE : 0) |
                    (run->material.flash ? INSTANCE_FLASHES : 0) |
                    (run->material.filter == FILTER_NEAREST ? INSTANCE_NEAREST : 0);
    bool pages_share_units = plan->pages.count > PAGE_UNITS;
    const DrawInstance *instances = plan->frame->instances.items;
    for (size_t i = run->first, end = run->end; i < end; i++) {
        if (instances[i].shape == DRAW_POLYGON) {
            write_strips(plan, call, instances[i], flags, buffer);
            continue;
        }
        if (pages_share_units && instances[i].shape == DRAW_IMAGE) bind_page(plan, call, instances[i].region);
        DrawInstance *written = &buffer[call->end++];
        *written = instances[i];
        written->flags = instances[i].flags | flags;
    }
    Color *flashes = (Color *)(void *)(buffer + plan->instance_count);
    for (size_t i = first; run->material.flash && i < call->end; i++) flashes[i] = run->material.flash;
}

void draw_calls_write(DrawCalls *plan, DrawInstance *instances) {
    const DrawFrame *frame = plan->frame;
    DrawCall call = {0};
    for (size_t unit = 0; unit < PAGE_UNITS && unit < plan->pages.count; unit++)
        call.textures[unit] = plan->pages.items[unit];
    for (size_t i = 0; i < frame->passes.count; i++) {
        call.pass = &frame->passes.items[i];
        for (size_t run = call.pass->first_run; run < call.pass->end_run; run++)
            write_run(plan, &call, &frame->runs.items[run], instances);
        end_call(plan, &call);
    }
}

void draw_calls_free(DrawCalls *plan) {
    array_free(&plan->regions);
    array_free(&plan->region_pages);
    array_free(&plan->pages);
    array_free(&plan->strip_ends);
    array_free(&plan->calls);
    strips_free(&plan->strips);
}
