#include "render/gpu/gpu_renderer.h"

#include "base/memory.h"
#include "base/workers.h"
#include "render/frame/quad.h"
#include "render/gpu/atlas.h"
#include "render/gpu/draw_calls.h"
#include "render/gpu/shaders.h"

enum {
    ATTRIBUTE_COUNT = 5,
    FEWEST_FOR_A_WORKER = 16384, /* Fewer instances are written sooner than a thread wakes. */
};

struct GpuRenderer {
    Gl gl;
    Atlas atlas;
    DrawCalls writer;
    Workers *workers;

    GLint target_size_uniform;
    DrawInstance *instances; /* The mapped vertex buffer, while a frame is under way. */
    size_t capacity;
};

static void set_up_state(GpuRenderer *renderer, GLuint program) {
    const Gl *gl = &renderer->gl;

    renderer->target_size_uniform = gl->GetUniformLocation(program, "target_size");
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
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

GpuRenderer *gpu_renderer_create(void *(*find_function)(const char *name), int thread_count,
                                 bool needs_hardware, Error *error) {
    Gl gl;
    if (!gl_load(&gl, find_function, error)) return NULL;
    if (needs_hardware && gl.is_software) {
        error_set(error, "this OpenGL draws in software");
        return NULL;
    }
    GLuint program = shaders_build(&gl, error);
    if (!program) return NULL;
    GpuRenderer *renderer = memory_zeroed(1, sizeof *renderer);
    renderer->gl = gl;
    renderer->atlas.gl = &renderer->gl;
    renderer->workers = workers_create(lesser_int(thread_count, 2));
    set_up_state(renderer, program);
    return renderer;
}

void gpu_renderer_destroy(GpuRenderer *renderer) {
    if (!renderer) return;
    workers_destroy(renderer->workers);
    draw_calls_free(&renderer->writer);
    atlas_free(&renderer->atlas);
    free(renderer);
}

static bool upload_bitmaps(GpuRenderer *renderer, const DrawFrame *frame) {
    renderer->gl.ActiveTexture(GL_TEXTURE0);
    atlas_begin_frame(&renderer->atlas);
    for (size_t i = 0; i < frame->regions.count; i++) {
        const DrawRegion *region = &frame->regions.items[i];
        if (region->width <= 0 || region->height <= 0) {
            draw_calls_add_region(&renderer->writer, NO_TEXTURE, (PixelBox){0});
            continue;
        }
        const Slot *slot = atlas_find(&renderer->atlas, region->bitmap);
        if (!slot) return false;
        int x = slot->x + region->x, y = slot->y + region->y;
        draw_calls_add_region(&renderer->writer, renderer->atlas.pages.items[slot->page].texture,
                              (PixelBox){x, y, x + region->width, y + region->height});
    }
    atlas_end_frame(&renderer->atlas);
    return true;
}

/* Entries are four floats each. */
static bool upload_table(const Gl *gl, GLenum unit, const void *entries, size_t count) {
    GLsizei rows = (GLsizei)(count / TABLE_WIDTH), rest = (GLsizei)(count % TABLE_WIDTH);
    if (rows >= gl->largest_texture) return false;
    if (!count) return true;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, TABLE_WIDTH, rows + 1, 0, GL_RGBA, GL_FLOAT, NULL);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, rows, GL_RGBA, GL_FLOAT, entries);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest, 1, GL_RGBA, GL_FLOAT,
                      (const float *)entries + (count - (size_t)rest) * 4);
    return true;
}

static bool upload_tables(const GpuRenderer *renderer) {
    const DrawCalls *writer = &renderer->writer;
    return upload_table(&renderer->gl, REGION_UNIT, writer->regions.items, writer->regions.count) &&
           upload_table(&renderer->gl, EDGE_UNIT, writer->strips.edges.items, writer->strips.edges.count);
}

static bool map_instances(GpuRenderer *renderer, size_t count) {
    const Gl *gl = &renderer->gl;
    if (count >= renderer->capacity || count < renderer->capacity / 4) {
        renderer->capacity = count + count / 4 + 1;
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->capacity * sizeof(DrawInstance)), NULL,
                       GL_STREAM_DRAW);
    }
    renderer->instances =
        gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)((count + 1) * sizeof(DrawInstance)),
                           GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!renderer->instances) renderer->capacity = 0;
    return renderer->instances != NULL;
}

static void write_instances(void *context, size_t task, int thread) {
    (void)task, (void)thread;
    GpuRenderer *renderer = context;
    draw_calls_write(&renderer->writer, renderer->instances);
}

bool gpu_renderer_start(GpuRenderer *renderer, const DrawFrame *frame) {
    static const WorkStage writing = {write_instances, 1};
    size_t count = draw_calls_begin(&renderer->writer, frame);
    if (!upload_bitmaps(renderer, frame) || !upload_tables(renderer) || !map_instances(renderer, count))
        return false;
    if (count < FEWEST_FOR_A_WORKER)
        write_instances(renderer, 0, 0);
    else
        workers_start(renderer->workers, &writing, 1, renderer);
    return true;
}

static const void *buffer_offset(size_t instance, size_t member) {
    return (const void *)(instance * sizeof(DrawInstance) + member);
}

static void draw_batch(const GpuRenderer *renderer, const Batch *batch, const Batch *before) {
    const Gl *gl = &renderer->gl;
    for (GLenum unit = 0; unit < PAGE_UNITS; unit++) {
        if (before && before->textures[unit] == batch->textures[unit]) continue;
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, batch->textures[unit]);
    }
    size_t first = before ? before->end : 0;
    GLsizei stride = sizeof(DrawInstance);
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride,
                            buffer_offset(first, offsetof(DrawInstance, left)));
    gl->VertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, stride,
                            buffer_offset(first, offsetof(DrawInstance, rotation)));
    gl->VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                            buffer_offset(first, offsetof(DrawInstance, color)));
    gl->VertexAttribIPointer(3, 1, GL_UNSIGNED_INT, stride,
                             buffer_offset(first, offsetof(DrawInstance, region)));
    gl->VertexAttribIPointer(4, 2, GL_UNSIGNED_SHORT, stride,
                             buffer_offset(first, offsetof(DrawInstance, shape)));
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(batch->end - first));
}

static void clear(const Gl *gl, Color color) {
    gl->ClearColor((float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
                   (float)(color & 255) / 255, 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static void end_writing(GpuRenderer *renderer) {
    workers_finish(renderer->workers);
    renderer->gl.UnmapBuffer(GL_ARRAY_BUFFER);
}

/* OpenGL counts rows from the bottom, and so does `bottom`. */
static void draw(const GpuRenderer *renderer, int left, int bottom) {
    const Gl *gl = &renderer->gl;
    const DrawCalls *writer = &renderer->writer;
    int width = writer->frame->width, height = writer->frame->height;
    clear(gl, COLOR_BLACK);
    gl->Viewport(left, bottom, width, height);
    gl->Scissor(left, bottom, width, height);
    gl->Enable(GL_SCISSOR_TEST);
    clear(gl, background_color(writer->frame));
    gl->Uniform2f(renderer->target_size_uniform, (float)width, (float)height);
    for (size_t i = 0; i < writer->batches.count; i++)
        draw_batch(renderer, &writer->batches.items[i], i ? &writer->batches.items[i - 1] : NULL);
    gl->Disable(GL_SCISSOR_TEST);
}

void gpu_renderer_finish(GpuRenderer *renderer, PixelBox viewport, int window_height) {
    end_writing(renderer);
    draw(renderer, viewport.left, window_height - viewport.bottom);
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
    const DrawFrame *frame = renderer->writer.frame;
    end_writing(renderer);
    gl->ActiveTexture(GL_TEXTURE0);
    GLuint texture = gl_create_texture(gl, GL_NEAREST), framebuffer = 0;
    bool has_room = gl_allocate_texture(gl, frame->width, frame->height);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    has_room = has_room && gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (has_room) {
        draw(renderer, 0, 0);
        read_pixels(gl, pixels, frame->width, frame->height);
    }
    gl->DeleteFramebuffers(1, &framebuffer);
    gl->DeleteTextures(1, &texture);
    return has_room;
}
