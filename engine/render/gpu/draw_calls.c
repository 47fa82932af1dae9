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
    plan->walls_end = plan->instance_count;
    return plan->instance_count += frame->walls.count;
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

bool batches_fit_units(const DrawCalls *plan) {
    for (size_t i = 0; plan->pages.count > PAGE_UNITS && i < plan->frame->batches.count; i++) {
        const DrawBatch *batch = &plan->frame->batches.items[i];
        uint32_t on_unit[PAGE_UNITS] = {0}; /* 1 + the page. */
        for (uint32_t k = 0; k < batch->region_count; k++) {
            uint32_t page = plan->region_pages.items[batch->first_region + k];
            if (on_unit[page % PAGE_UNITS] && on_unit[page % PAGE_UNITS] != page + 1) return false;
            on_unit[page % PAGE_UNITS] = page + 1;
        }
    }
    return true;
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

static void write_strips(DrawCalls *plan, DrawCall *call, DrawInstance instance, DrawInstance *buffer) {
    size_t polygon = plan->polygons_written++, *ends = plan->strip_ends.items;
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

static void write_batch(DrawCalls *plan, DrawCall *call, const DrawBatch *batch, uint8_t flags, Color flash) {
    end_call(plan, call);
    for (uint32_t i = 0; i < batch->region_count; i++) bind_page(plan, call, batch->first_region + i);
    DrawCall *own = array_push(&plan->calls);
    *own = *call;
    own->first = 0;
    own->end = batch->count;
    own->batch = batch;
    own->flags = flags & ~INSTANCE_FLASHES;
    own->flash = flash;
}

/* The lights so far are drawn before the sheet is cleared for the next ones. */
static void begin_walls(DrawCalls *plan, DrawCall *call) {
    end_call(plan, call);
    call->textures[0] = plan->shadow_sheet;
    DrawCall *walls = array_push(&plan->calls);
    *walls = *call;
    walls->first = walls->end = plan->walls_end;
    walls->draws_walls = true;
    plan->walls_call = plan->calls.count;
    plan->packer.row = (PixelBox){0};
}

static void write_shadowed(DrawCalls *plan, DrawCall *call, DrawInstance light, DrawInstance *buffer) {
    const DrawShadow *shadow = &plan->frame->shadows.items[light.shadow];
    PixelBox box = pixel_box_intersect(shadow->bounds, call->clip), cell = {0};
    if (pixel_box_is_empty(box)) return;
    if (!plan->walls_call || !sheet_packer_place(&plan->packer, box, &cell)) {
        begin_walls(plan, call);
        sheet_packer_place(&plan->packer, box, &cell);
    }
    int across = cell.left - box.left, down = cell.top - box.top;
    WallInstance wall = {.light = {(float)(shadow->x + across), (float)(shadow->y + down)},
                         .cell = {cell.left, cell.top, cell.right, cell.bottom}};
    for (uint32_t i = 0; i < shadow->wall_count; i++) {
        wall.wall = plan->frame->walls.items[shadow->first_wall + i];
        memcpy(&buffer[plan->walls_end++], &wall, sizeof wall);
    }
    DrawCall *walls = &plan->calls.items[plan->walls_call - 1];
    walls->end = plan->walls_end;
    walls->clip = (PixelBox){0, 0, plan->packer.row.top ? plan->packer.size.width : cell.right,
                             plan->packer.row.bottom};
    light.shadow = (uint32_t)(down + 32768) << 16 | (uint32_t)(across + 32768);
    buffer[call->end++] = light;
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

/* In two whole stores, which also suits a buffer in the GPU's memory. */
static inline void copy_with_flags(DrawInstance *to, const DrawInstance *from, uint8_t flags) {
    typedef uint64_t Half __attribute__((vector_size(sizeof *from / 2), aligned(4), may_alias));
    enum { SHIFT = offsetof(DrawInstance, flags) % 8 * 8 }; /* Each system is little-endian. */
    ((Half *)to)[0] = ((const Half *)from)[0];
    ((Half *)to)[1] = ((const Half *)from)[1] | (Half){0, (uint64_t)flags << SHIFT};
}

/* Copies instances from `first` on, up to one that needs more than that, and returns where it stopped. */
static size_t copy_plain(const DrawCalls *plan, DrawCall *call, size_t first, size_t end, uint8_t flags,
                         DrawInstance *buffer) {
    const DrawInstance *instances = plan->frame->instances.items;
    DrawInstance *written = buffer + call->end;
    DrawShape first_special = plan->pages.count > PAGE_UNITS ? DRAW_IMAGE : DRAW_POLYGON;
    size_t i = first;
    for (; i < end && instances[i].shape < first_special && !(instances[i].flags & DRAW_SHADOWED); i++) {
        copy_with_flags(written++, &instances[i], flags);
    }
    call->end += i - first;
    return i;
}

static void write_unshaded(DrawCalls *plan, DrawCall *call, const DrawRun *run, uint8_t flags,
                           DrawInstance *buffer) {
    for (size_t i = run->first; (i = copy_plain(plan, call, i, run->end, flags, buffer)) < run->end; i++) {
        DrawInstance instance = plan->frame->instances.items[i];
        instance.flags |= flags;
        if (instance.shape == DRAW_POLYGON) {
            write_strips(plan, call, instance, buffer);
        } else if (instance.shape == DRAW_BATCH) {
            write_batch(plan, call, &plan->frame->batches.items[instance.batch], flags, run->material.flash);
        } else if (instance.shape == DRAW_IMAGE) {
            bind_page(plan, call, instance.region);
            buffer[call->end++] = instance;
        } else {
            write_shadowed(plan, call, instance, buffer);
        }
    }
}

/* A game's shader samples one page, since each of its many samples would else choose among eight. */
static void write_shaded(DrawCalls *plan, DrawCall *call, const DrawRun *run, uint8_t flags,
                         DrawInstance *buffer) {
    uint32_t *entries = (uint32_t *)(void *)((char *)buffer + draw_calls_shadings_offset(plan));
    uint32_t entry = (uint32_t)(plan->first_shading_entry + (size_t)(call->shading - 1) * SHADING_ENTRIES);
    const DrawInstance *instances = plan->frame->instances.items;
    size_t next = call->end;
    for (uint32_t i = run->first, region = UINT32_MAX; i < run->end; i++, next++) {
        if (instances[i].shape == DRAW_IMAGE && instances[i].region != region) {
            region = instances[i].region;
            uint32_t page = plan->pages.items[plan->region_pages.items[region]];
            call->end = next;
            if (call->source != page) end_call(plan, call);
            call->source = page;
        }
        entries[next] = entry;
        copy_with_flags(&buffer[next], &instances[i], flags);
    }
    call->end = next;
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
    (call->shading ? write_shaded : write_unshaded)(plan, call, run, flags, buffer);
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
    call->textures[0] = plan->lightmap;
    end_call(plan, call);
}

/* Writes an ambient run and the lights after it, and returns the next run. */
static const DrawRun *write_lighting(DrawCalls *plan, DrawCall *call, const DrawRun *run, const DrawRun *end,
                                     DrawInstance *buffer) {
    const DrawRun *next = run + 1;
    for (uint32_t i = run->first; i < run->end; i++) {
        DrawRun ambient = {i, i + 1, run->clip, run->material};
        uint32_t page = call->textures[0];
        plan->walls_call = 0;
        write_run(plan, call, &ambient, buffer);
        while (i + 1 == run->end && next < end && next->material.blend == BLEND_LIGHT)
            write_run(plan, call, next++, buffer);
        write_lightmap(plan, call, ambient, buffer);
        call->textures[0] = page;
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
