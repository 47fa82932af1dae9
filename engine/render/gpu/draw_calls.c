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

static void add_shadings(DrawCalls *plan) {
    plan->first_shading_entry = plan->strips.edges.count;
    for (size_t i = 0; i < plan->frame->shadings.count; i++) {
        const DrawShading *shading = &plan->frame->shadings.items[i];
        const float *to_uv = shading->to_uv, *middle = shading->middle_uv;
        *array_push(&plan->strips.edges) = (Edge){to_uv[0], to_uv[1], to_uv[2], to_uv[3]};
        *array_push(&plan->strips.edges) = (Edge){middle[0], middle[1], shading->opacity, shading->kind};
        *array_push(&plan->strips.edges) = (Edge){shading->width, shading->height, 0, 0};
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
    add_shadings(plan);
    plan->has_flashes = false;
    plan->instance_count = frame->instances.count - plan->strip_ends.count + plan->strips.strips.count;
    for (size_t i = 0; i < frame->runs.count; i++) {
        const DrawRun *run = &frame->runs.items[i];
        plan->has_flashes |= run->material.flash != 0;
        if (run->material.blend == BLEND_AMBIENT) plan->instance_count += run->end - run->first;
    }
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

static bool is_in_figure_layer(const DrawCalls *plan, const DrawCall *call) {
    return call->layer && plan->frame->shadings.items[call->layer - 1].kind == SHADING_FIGURE;
}

static void begin_material(DrawCalls *plan, DrawCall *call, const DrawRun *run) {
    BlendMode blend = run->material.blend;
    bool into_lightmap = blend == BLEND_AMBIENT || blend == BLEND_LIGHT;
    int mask = blend == BLEND_AMBIENT ? NO_MASK : mask_entry(plan, run->material.mask);
    if (into_lightmap || (blend == BLEND_ADDITIVE && !is_in_figure_layer(plan, call))) blend = BLEND_NORMAL;
    if (memcmp(&call->clip, &run->clip, sizeof run->clip) == 0 && call->blend == blend &&
        call->mask == mask && call->into_lightmap == into_lightmap)
        return;
    end_call(plan, call);
    call->clip = run->clip;
    call->blend = blend;
    call->mask = mask;
    call->into_lightmap = into_lightmap;
}

static bool share_a_call(const DrawFrame *frame, uint16_t first, uint16_t second) {
    if (!first || !second) return first == second;
    const DrawShading *a = &frame->shadings.items[first - 1], *b = &frame->shadings.items[second - 1];
    return a->program == b->program && a->kind == SHADING_INSTANCE && b->kind == SHADING_INSTANCE;
}

/* Returns the run as it is drawn into its layer, if it has one. */
static DrawRun begin_shading(DrawCalls *plan, DrawCall *call, DrawRun run) {
    const DrawFrame *frame = plan->frame;
    Material *material = &run.material;
    if (call->layer != material->layer || !share_a_call(frame, call->shading, material->shading))
        end_call(plan, call);
    call->layer = material->layer;
    call->shading = material->shading;
    bool carries = call->shading && shading_has_layer(&frame->shadings.items[call->shading - 1]);
    call->carrier = carries ? &frame->instances.items[run.first] : NULL;
    if (is_in_figure_layer(plan, call))
        *material = (Material){.blend = material->blend == BLEND_ADDITIVE ? BLEND_ADDITIVE : BLEND_NORMAL,
                               .filter = material->filter};
    return run;
}

/* A game's shader samples one page, since each of its many samples would else choose among eight. */
static void write_shaded(DrawCalls *plan, DrawCall *call, const DrawRun *run, uint8_t flags,
                         DrawInstance *buffer) {
    uint32_t *entries = (uint32_t *)(void *)((char *)buffer + draw_calls_shadings_offset(plan));
    uint32_t entry = (uint32_t)(plan->first_shading_entry + (size_t)(call->shading - 1) * SHADING_ENTRIES);
    for (size_t i = run->first; i < run->end; i++) {
        DrawInstance instance = plan->frame->instances.items[i];
        if (instance.shape == DRAW_IMAGE) {
            uint32_t page = plan->pages.items[plan->region_pages.items[instance.region]];
            if (call->source != page) end_call(plan, call);
            call->source = page;
        }
        instance.flags |= flags;
        entries[call->end] = entry;
        buffer[call->end++] = instance;
    }
}

static void write_run(DrawCalls *plan, DrawCall *call, const DrawRun *run, DrawInstance *buffer) {
    DrawRun in_layer;
    if (plan->frame->shadings.count) {
        in_layer = begin_shading(plan, call, *run);
        run = &in_layer;
    }
    begin_material(plan, call, run);
    size_t first = call->end;
    bool adds = call->blend == BLEND_NORMAL &&
                (run->material.blend == BLEND_ADDITIVE || run->material.blend == BLEND_LIGHT);
    uint8_t flags = (adds ? INSTANCE_ADDITIVE : 0) | (run->material.flash ? INSTANCE_FLASHES : 0) |
                    (run->material.filter == FILTER_NEAREST ? INSTANCE_NEAREST : 0);
    bool pages_share_units = plan->pages.count > PAGE_UNITS;
    const DrawInstance *instances = plan->frame->instances.items;
    if (call->shading) write_shaded(plan, call, run, flags, buffer);
    for (size_t i = run->first, end = call->shading ? 0 : run->end; i < end; i++) {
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

/* Multiplies the target by the lightmap, where `ambient`, a run of one instance, has drawn on it. */
static void write_lightmap(DrawCalls *plan, DrawCall *call, DrawRun ambient, DrawInstance *buffer) {
    ambient.material.blend = BLEND_MULTIPLY;
    end_call(plan, call);
    begin_material(plan, call, &ambient);
    DrawInstance instance = plan->frame->instances.items[ambient.first];
    instance.shape = INSTANCE_LIGHTMAP;
    instance.color = COLOR_WHITE;
    buffer[call->end++] = instance;
    uint32_t page = call->textures[0];
    call->textures[0] = plan->lightmap;
    end_call(plan, call);
    call->textures[0] = page;
}

/* Writes an ambient run and the lights after it, and returns the next run. */
static const DrawRun *write_lighting(DrawCalls *plan, DrawCall *call, const DrawRun *run, const DrawRun *end,
                                     DrawInstance *buffer) {
    const DrawRun *next = run + 1;
    for (uint32_t i = run->first; i < run->end; i++) {
        DrawRun ambient = {i, i + 1, run->clip, run->material};
        write_run(plan, call, &ambient, buffer);
        while (i + 1 == run->end && next < end && next->material.blend == BLEND_LIGHT)
            write_run(plan, call, next++, buffer);
        write_lightmap(plan, call, ambient, buffer);
    }
    return next;
}

void draw_calls_write(DrawCalls *plan, DrawInstance *instances) {
    const DrawFrame *frame = plan->frame;
    DrawCall call = {0};
    for (size_t unit = 0; unit < PAGE_UNITS && unit < plan->pages.count; unit++)
        call.textures[unit] = plan->pages.items[unit];
    for (size_t i = 0; i < frame->passes.count; i++) {
        call.pass = &frame->passes.items[i];
        if (call.pass->first_run == call.pass->end_run) continue;
        const DrawRun *run = &frame->runs.items[call.pass->first_run],
                      *end = frame->runs.items + call.pass->end_run;
        while (run < end) {
            if (run->material.blend == BLEND_AMBIENT)
                run = write_lighting(plan, &call, run, end, instances);
            else
                write_run(plan, &call, run++, instances);
        }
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
