#include "render/gpu/gpu_renderer.h"

#include "base/memory.h"
#include "platform/workers.h"
#include "render/frame/flatten.h"
#include "render/frame/quad.h"
#include "render/gpu/atlas.h"
#include "render/gpu/batch_buffers.h"
#include "render/gpu/draw_calls.h"
#include "render/gpu/effects.h"
#include "render/gpu/layer_order.h"
#include "render/gpu/lightmap.h"
#include "render/gpu/shaders.h"
#include "render/gpu/shadow_sheet.h"

enum {
    ATTRIBUTE_COUNT = 8,
    FEWEST_FOR_A_WORKER = 16384, /* Fewer instances are written sooner than a thread wakes. */
};

typedef ARRAY(Edge) Table;

struct GpuRenderer {
    Gl gl;
    Atlas atlas;
    Lightmap lightmap;
    ShadowSheet shadow_sheet;
    BatchBuffers batch_buffers;
    Flattener flattener;
    DrawCalls plan;
    Table regions, edges; /* What those textures hold. */
    GLuint on_units[PAGE_UNITS];
    ARRAY(GLuint) targets; /* The texture of each pass; NO_TEXTURE for the screen. */
    Workers *workers;
    Effects *effects;
    Program own_program;
    const Program *program;  /* The one in use, while passes are drawn; NULL for the shadow sheet's. */
    GLuint buffer;           /* The vertex buffer of all that is in no batch. */
    DrawInstance *instances; /* The mapped vertex buffer, while a frame is under way. */
    size_t capacity;         /* In bytes. */
};

/* Returns the vertex buffer. */
static GLuint set_up_state(const Gl *gl) {
    GLuint vertex_array = 0, buffer = 0;
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        gl->EnableVertexAttribArray(attribute);
        gl->VertexAttribDivisor(attribute, 1);
    }
    for (GLenum unit = REGION_UNIT; unit <= EDGE_UNIT; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl_create_texture(gl, GL_NEAREST);
    }
    gl->Disable(GL_DITHER);
    gl->Enable(GL_BLEND);
    return buffer;
}

GpuRenderer *gpu_renderer_create(void *(*find_function)(const char *name), int thread_count,
                                 bool needs_hardware, Error *error) {
    Gl gl;
    if (!gl_load(&gl, find_function, error)) return NULL;
    if (needs_hardware && gl.is_software) {
        error_set(error, "this OpenGL draws in software");
        return NULL;
    }
    Program program = shaders_build(&gl, error);
    if (!program.id) return NULL;
    GpuRenderer *renderer = memory_zeroed(1, sizeof *renderer);
    renderer->gl = gl;
    renderer->atlas.gl = &renderer->gl;
    renderer->workers = workers_create(lesser_int(thread_count, 2));
    renderer->effects = effects_create(&renderer->gl);
    renderer->own_program = program;
    renderer->buffer = set_up_state(&gl);
    return renderer;
}

void gpu_renderer_destroy(GpuRenderer *renderer) {
    if (!renderer) return;
    workers_destroy(renderer->workers);
    draw_calls_free(&renderer->plan);
    array_free(&renderer->targets);
    array_free(&renderer->regions);
    array_free(&renderer->edges);
    array_free(&renderer->batch_buffers);
    flattener_free(&renderer->flattener);
    atlas_free(&renderer->atlas);
    effects_destroy(renderer->effects);
    free(renderer);
}

bool gpu_renderer_check_shader(GpuRenderer *renderer, const ShaderFile *file, Error *error) {
    return effects_check(renderer->effects, file, error);
}

double gpu_renderer_upload_ahead(GpuRenderer *renderer, const Bitmap *bitmap) {
    renderer->gl.ActiveTexture(GL_TEXTURE0);
    return atlas_upload_ahead(&renderer->atlas, bitmap);
}

static bool find_targets(GpuRenderer *renderer, const DrawFrame *frame) {
    array_resize(&renderer->targets, frame->passes.count);
    for (size_t i = 0; i < frame->passes.count; i++) {
        const Bitmap *target = frame->passes.items[i].target;
        const Slot *slot = target ? atlas_find(&renderer->atlas, target, true) : NULL;
        if (target && !slot) return false;
        renderer->targets.items[i] = slot ? renderer->atlas.pages.items[slot->page].texture : NO_TEXTURE;
    }
    return true;
}

/* The sheet stays while the scene is lit, so that shadows may come and go. */
static bool prepare_lighting(GpuRenderer *renderer, const DrawFrame *frame) {
    ShadowSheet *sheet = &renderer->shadow_sheet;
    if (!lightmap_prepare(&renderer->lightmap, &renderer->gl, frame) ||
        ((frame->shadows.count || sheet->texture) &&
         !shadow_sheet_prepare(sheet, &renderer->gl, renderer->lightmap.size)))
        return false;
    renderer->plan.lightmap = renderer->lightmap.texture;
    renderer->plan.shadow_sheet = sheet->texture;
    renderer->plan.packer.size = sheet->size;
    return true;
}

static bool upload_bitmaps(GpuRenderer *renderer, const DrawFrame *frame) {
    renderer->gl.ActiveTexture(GL_TEXTURE0);
    atlas_begin_frame(&renderer->atlas);
    if (!find_targets(renderer, frame) || !prepare_lighting(renderer, frame)) return false;
    for (size_t i = 0; i < frame->regions.count; i++) {
        const DrawRegion *region = &frame->regions.items[i];
        if (region->width <= 0 || region->height <= 0) {
            draw_calls_add_region(&renderer->plan, NO_TEXTURE, (PixelBox){0});
            continue;
        }
        const Slot *slot = atlas_find(&renderer->atlas, region->bitmap, false);
        if (!slot) return false;
        int x = slot->x + region->x, y = slot->y + region->y;
        draw_calls_add_region(&renderer->plan, renderer->atlas.pages.items[slot->page].texture,
                              (PixelBox){x, y, x + region->width, y + region->height});
    }
    atlas_end_frame(&renderer->atlas);
    return true;
}

/* Entries are four floats each. A table that is as it was in the last frame is left alone. */
static bool upload_table(const Gl *gl, GLenum unit, Table *last, const void *entries, size_t count) {
    GLsizei rows = (GLsizei)((count + TABLE_WIDTH - 1) / TABLE_WIDTH);
    if (rows > gl->largest_texture) return false;
    if (!count || (count == last->count && memcmp(last->items, entries, count * sizeof(Edge)) == 0))
        return true;
    size_t width = count < TABLE_WIDTH ? count : TABLE_WIDTH;
    array_reserve(last, width * (size_t)rows);
    memcpy(last->items, entries, count * sizeof(Edge));
    memset(last->items + count, 0, (width * (size_t)rows - count) * sizeof(Edge));
    last->count = count;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, (GLsizei)width, rows, 0, GL_RGBA, GL_FLOAT, last->items);
    return true;
}

static bool upload_tables(GpuRenderer *renderer) {
    const DrawCalls *plan = &renderer->plan;
    return upload_table(&renderer->gl, REGION_UNIT, &renderer->regions, plan->regions.items,
                        plan->regions.count) &&
           upload_table(&renderer->gl, EDGE_UNIT, &renderer->edges, plan->strips.edges.items,
                        plan->strips.edges.count);
}

static bool map_instances(GpuRenderer *renderer) {
    const Gl *gl = &renderer->gl;
    size_t size =
        draw_calls_size(&renderer->plan) + sizeof(DrawInstance); /* An empty range cannot be mapped. */
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    if (size > renderer->capacity || size < renderer->capacity / 4) {
        renderer->capacity = size + size / 4;
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)renderer->capacity, NULL, GL_STREAM_DRAW);
    }
    renderer->instances = gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size,
                                             GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!renderer->instances) renderer->capacity = 0;
    return renderer->instances != NULL;
}

static void write_instances(void *context, size_t task, int thread) {
    (void)task, (void)thread;
    GpuRenderer *renderer = context;
    draw_calls_write(&renderer->plan, renderer->instances);
    layer_order_apply(&renderer->plan);
}

bool gpu_renderer_start(GpuRenderer *renderer, const DrawFrame *frame) {
    static const WorkStage writing = {write_instances, 1};
    size_t count = draw_calls_begin(&renderer->plan, frame);
    if (!effects_begin_frame(renderer->effects, frame) || !upload_bitmaps(renderer, frame)) return false;
    if (!batches_fit_units(&renderer->plan)) {
        frame = frame_flatten(&renderer->flattener, frame);
        count = draw_calls_begin(&renderer->plan, frame);
        if (!upload_bitmaps(renderer, frame)) return false;
    }
    batch_buffers_update(&renderer->batch_buffers, &renderer->gl, frame);
    if (!upload_tables(renderer) || !map_instances(renderer)) return false;
    if (count < FEWEST_FOR_A_WORKER)
        write_instances(renderer, 0, 0);
    else
        workers_start(renderer->workers, &writing, 1, renderer);
    return true;
}

/* A pass's target is never bound: WebGL refuses to draw into a texture that the shader could sample. Between
 * passes, textures are uploaded on the first unit, and any may be deleted and its name used again. */
static void bind_pages(GpuRenderer *renderer, const DrawCall *call, const DrawCall *before, GLuint target) {
    for (GLenum unit = 0; unit < PAGE_UNITS; unit++) {
        GLuint texture = call->textures[unit] == target ? NO_TEXTURE : call->textures[unit];
        if (texture == renderer->on_units[unit] && (before || (unit && !texture))) continue;
        renderer->gl.ActiveTexture(GL_TEXTURE0 + unit);
        renderer->gl.BindTexture(GL_TEXTURE_2D, renderer->on_units[unit] = texture);
    }
}

static void set_material(const GpuRenderer *renderer, const DrawCall *call, const DrawCall *before) {
    static const GLenum factors[][2] = {[BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                        [BLEND_ADDITIVE] = {GL_ONE, GL_ONE},
                                        [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
                                        [BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
                                        [BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA}};
    const Gl *gl = &renderer->gl;
    if (!before || before->blend != call->blend)
        gl->BlendFunc(factors[call->blend][0], factors[call->blend][1]);
    if (!before || before->mask != call->mask) gl->Uniform1i(renderer->program->mask_uniform, call->mask);
}

/* `flashes` and `shadings` are where those arrays begin in the bound buffer. If there is none the shader
 * ignores the attribute, which need only lie in the buffer. */
static void draw_instances(const Gl *gl, size_t first, size_t end, size_t flashes, size_t shadings) {
#define MEMBER(name) \
    sizeof(DrawInstance), (const void *)(first * sizeof(DrawInstance) + offsetof(DrawInstance, name))
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, MEMBER(left));
    gl->VertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, MEMBER(rotation));
    gl->VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, MEMBER(color));
    gl->VertexAttribIPointer(3, 1, GL_UNSIGNED_INT, MEMBER(region));
    gl->VertexAttribIPointer(4, 2, GL_UNSIGNED_BYTE, MEMBER(shape));
    gl->VertexAttribPointer(5, 1, GL_UNSIGNED_SHORT, GL_TRUE, MEMBER(roundness));
#undef MEMBER
    gl->VertexAttribPointer(6, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0,
                            (const void *)(flashes + first * sizeof(Color)));
    gl->VertexAttribIPointer(SHADING_ATTRIBUTE, 1, GL_UNSIGNED_INT, 0,
                             (const void *)(shadings + first * sizeof(uint32_t)));
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(end - first));
}

static void draw_batch(const GpuRenderer *renderer, const DrawCall *call) {
    static const float none[8];
    const Gl *gl = &renderer->gl;
    const DrawBatch *batch = call->batch;
    float values[COUNT_OF(none)] = {batch->x, batch->y, (float)batch->first_region, call->flags};
    for (int channel = 0; channel < 4; channel++)
        values[4 + channel] = (float)(call->flash >> 8 * channel & 255) / 255;
    gl->Uniform4fv(renderer->program->batch_uniform, 2, values);
    gl->BindBuffer(GL_ARRAY_BUFFER, batch_buffer(&renderer->batch_buffers, batch));
    draw_instances(gl, call->first, call->end, 0, 0);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    gl->Uniform4fv(renderer->program->batch_uniform, 2, none);
}

/* Gives Viewport or Scissor a box of the pass's viewport. OpenGL counts the screen's rows from the bottom. */
static void set_box(void(APIENTRY *set)(GLint, GLint, GLsizei, GLsizei), const DrawFrame *frame,
                    const DrawPass *pass, PixelBox box) {
    int y = pass->target ? pass->viewport.top + box.top : frame->height - pass->viewport.top - box.bottom;
    set(pass->viewport.left + box.left, y, greater_int(box.right - box.left, 0),
        greater_int(box.bottom - box.top, 0));
}

static void begin_pass(const GpuRenderer *renderer, const DrawPass *pass) {
    const Gl *gl = &renderer->gl;
    PixelBox area = pass_area(pass);
    set_box(gl->Viewport, renderer->plan.frame, pass, area);
    set_box(gl->Scissor, renderer->plan.frame, pass, area);
    gl->Uniform2f(renderer->program->target_size_uniform, (float)area.right, (float)area.bottom);
    gl->Uniform1i(renderer->program->to_screen_uniform, !pass->target);
    if (pass->start == PASS_KEEP) return;
    uint32_t color = premultiplied_clear_color(pass);
    int first = pass->target ? 0 : 16; /* A page holds blue first. */
    gl->ClearColor((float)(color >> first & 255) / 255, (float)(color >> 8 & 255) / 255,
                   (float)(color >> (16 - first) & 255) / 255, (float)(color >> 24) / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

/* Binds a new framebuffer that draws into the texture, or the window's own for NO_TEXTURE. Deleting it binds
 * the window's again. */
static GLuint bind_framebuffer(const Gl *gl, GLuint texture) {
    if (texture) return gl_create_framebuffer(gl, texture);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    return 0;
}

/* The call's pass as it is drawn: the lightmap and the layers are images of its viewport alone. */
static DrawPass drawn_pass(const DrawCall *call) {
    static Bitmap any_image;
    DrawPass pass = *call->pass;
    if (call->into_lightmap || call->depth) pass = (DrawPass){&any_image, .viewport = pass_area(&pass)};
    pass.start = PASS_KEEP;
    return pass;
}

static void use_own_program(GpuRenderer *renderer) {
    renderer->program = &renderer->own_program;
    renderer->gl.UseProgram(renderer->program->id);
}

/* `before` is the pass's last call, or NULL. `target` and `framebuffer` are the pass's own. */
static void draw_call(GpuRenderer *renderer, const DrawCall *call, const DrawCall *before, GLuint target,
                      GLuint framebuffer) {
    const Gl *gl = &renderer->gl;
    const DrawCalls *plan = &renderer->plan;
    if (call->draws_walls) {
        bind_pages(renderer, call, before, target);
        shadow_sheet_draw(&renderer->shadow_sheet, gl, call->clip, call->first, call->end);
        renderer->program = NULL;
        return;
    }
    bool moves = call->into_lightmap != (before && before->into_lightmap) || !renderer->program ||
                 call->depth != (before ? before->depth : 0);
    if (moves)
        gl->BindFramebuffer(GL_FRAMEBUFFER, call->into_lightmap ? renderer->lightmap.framebuffer
                                            : call->depth
                                                ? effects_framebuffer(renderer->effects, call->depth)
                                                : framebuffer);
    const Program *last_program = renderer->program;
    if (call->shading)
        renderer->program = effects_use(renderer->effects, plan, call, before);
    else if (last_program != &renderer->own_program)
        use_own_program(renderer);
    DrawPass drawn = drawn_pass(call);
    if (moves || renderer->program != last_program) begin_pass(renderer, &drawn);
    bind_pages(renderer, call, before, target);
    set_box(gl->Scissor, plan->frame, &drawn, call->clip);
    set_material(renderer, call, renderer->program == last_program ? before : NULL);
    if (call->batch) {
        draw_batch(renderer, call);
    } else if (call->first < call->end) {
        draw_instances(gl, call->first, call->end,
                       plan->has_flashes ? plan->instance_count * sizeof(DrawInstance) : 0,
                       plan->frame->shadings.count ? draw_calls_shadings_offset(plan) : 0);
    } else {
        gl->ClearColor(0, 0, 0, 0);
        gl->Clear(GL_COLOR_BUFFER_BIT);
    }
}

/* `screen` is a texture to stand in for the window, or NO_TEXTURE. */
static void draw_passes(GpuRenderer *renderer, GLuint screen) {
    const Gl *gl = &renderer->gl;
    const DrawCalls *plan = &renderer->plan;
    workers_finish(renderer->workers);
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    gl->Enable(GL_SCISSOR_TEST);
    for (size_t i = 0, next = 0; i < plan->frame->passes.count; i++) {
        const DrawPass *pass = &plan->frame->passes.items[i];
        GLuint target = pass->target ? renderer->targets.items[i] : screen;
        GLuint framebuffer = bind_framebuffer(gl, target);
        use_own_program(renderer);
        begin_pass(renderer, pass);
        for (const DrawCall *before = NULL; next < plan->calls.count && plan->calls.items[next].pass == pass;
             before = &plan->calls.items[next++])
            draw_call(renderer, &plan->calls.items[next], before, target, framebuffer);
        if (framebuffer) gl->DeleteFramebuffers(1, &framebuffer);
    }
    gl->Disable(GL_SCISSOR_TEST);
}

void gpu_renderer_finish(GpuRenderer *renderer) {
    draw_passes(renderer, NO_TEXTURE);
}

static void read_pixels(const Gl *gl, uint32_t *pixels, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint32_t *row = pixels + (ptrdiff_t)y * width;
        gl->ReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        for (int x = 0; x < width; x++) {
            const uint8_t *rgba = (const uint8_t *)&row[x];
            row[x] = COLOR_BLACK | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
        }
    }
}

bool gpu_renderer_finish_into(GpuRenderer *renderer, uint32_t *pixels) {
    const Gl *gl = &renderer->gl;
    const DrawFrame *frame = renderer->plan.frame;
    gl->ActiveTexture(GL_TEXTURE0);
    GLuint texture = gl_create_texture(gl, GL_NEAREST);
    bool has_room = gl_allocate_texture(gl, frame->width, frame->height);
    draw_passes(renderer, texture); /* It ends the frame, and draws nothing if the texture has no storage. */
    GLuint framebuffer = bind_framebuffer(gl, texture);
    has_room = has_room && gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (has_room) read_pixels(gl, pixels, frame->width, frame->height);
    gl->DeleteFramebuffers(1, &framebuffer);
    gl->DeleteTextures(1, &texture);
    return has_room;
}
