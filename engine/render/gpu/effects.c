#include "render/gpu/effects.h"

#include "base/memory.h"
#include "render/gpu/effect_images.h"
#include "render/gpu/effect_programs.h"
#include "render/gpu/layer_order.h"

#include <stdio.h>

typedef struct Layer {
    GLuint texture, framebuffer;
} Layer;

typedef struct ReadyProgram {
    const EffectProgram *effect;
    GLuint textures[SHADER_IMAGE_LIMIT];
} ReadyProgram;

struct Effects {
    const Gl *gl;
    EffectPrograms programs;
    EffectImages images;
    ARRAY(ReadyProgram) ready; /* For each of the frame's programs. */
    ARRAY(Layer) layers;       /* By depth. */
    GLuint canvas_copy;
    PixelSize size; /* Of the layers and the copy. */
};

Effects *effects_create(const Gl *gl) {
    Effects *effects = memory_zeroed(1, sizeof *effects);
    effects->gl = effects->programs.gl = effects->images.gl = gl;
    return effects;
}

void effects_destroy(Effects *effects) {
    effect_programs_free(&effects->programs);
    array_free(&effects->images.items);
    array_free(&effects->ready);
    array_free(&effects->layers);
    free(effects);
}

bool effects_check(Effects *effects, const ShaderFile *file, Error *error) {
    effects->programs.frame++;
    return effect_programs_find(&effects->programs, file, error) != NULL;
}

static size_t value_count(const UniformPlace *uniform) {
    return (size_t)uniform->rows * (size_t)uniform->columns * (size_t)uniform->count;
}

static bool make_ready(Effects *effects, const DrawFrame *frame, const DrawProgram *program,
                       ReadyProgram *ready) {
    Error error;
    *ready = (ReadyProgram){effect_programs_find(&effects->programs, program->file, &error), {0}};
    if (*error.message) fprintf(stderr, "enginejs: %s\n", error.message);
    if (!ready->effect) return false;
    GLuint *texture = ready->textures;
    for (size_t i = 0, at = program->first_value; i < ready->effect->uniform_count; i++) {
        const UniformPlace *uniform = &ready->effect->uniforms[i];
        uint32_t region = frame->uniform_values.items[at] & ~IMAGE_REPEATS;
        at += value_count(uniform);
        if (uniform->kind != UNIFORM_IMAGE) continue;
        if (region && !(*texture = effect_images_find(&effects->images, &frame->regions.items[region - 1])))
            return false;
        texture++;
    }
    return true;
}

static void drop_layers(Effects *effects) {
    const Gl *gl = effects->gl;
    for (; effects->layers.count; effects->layers.count--) {
        const Layer *layer = &effects->layers.items[effects->layers.count - 1];
        gl->DeleteFramebuffers(1, &layer->framebuffer);
        gl->DeleteTextures(1, &layer->texture);
    }
    gl->DeleteTextures(1, &effects->canvas_copy);
    effects->canvas_copy = 0;
}

static bool add_layer(Effects *effects) {
    const Gl *gl = effects->gl;
    Layer *layer = array_push(&effects->layers);
    layer->texture = gl_create_texture(gl, GL_LINEAR);
    bool has_room = gl_allocate_texture(gl, effects->size.width, effects->size.height);
    layer->framebuffer = gl_create_framebuffer(gl, layer->texture);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    if (!has_room) drop_layers(effects);
    return has_room;
}

/* The copy has no alpha, since OpenGL ES copies no channel that the window lacks. */
static bool make_layers(Effects *effects, const DrawFrame *frame) {
    const Gl *gl = effects->gl;
    if (effects->size.width != frame->width || effects->size.height != frame->height) drop_layers(effects);
    effects->size = (PixelSize){frame->width, frame->height};
    for (size_t depth = (size_t)layer_depth_of(frame); effects->layers.count < depth;)
        if (!add_layer(effects)) return false;
    for (size_t i = 0; !effects->canvas_copy && i < frame->shadings.count; i++) {
        if (frame->shadings.items[i].kind != SHADING_CANVAS) continue;
        effects->canvas_copy = gl_create_texture(gl, GL_LINEAR);
        if (gl_allocate_texture_as(gl, GL_RGB8, GL_RGB, effects->size)) break;
        drop_layers(effects);
        return false;
    }
    return true;
}

bool effects_begin_frame(Effects *effects, const DrawFrame *frame) {
    effect_images_begin_frame(&effects->images);
    if (!frame->shadings.count) return true;
    effects->programs.frame++;
    effects->gl->ActiveTexture(GL_TEXTURE0 + SOURCE_UNIT);
    array_resize(&effects->ready, frame->programs.count);
    for (size_t i = 0; i < frame->programs.count; i++)
        if (!make_ready(effects, frame, &frame->programs.items[i], &effects->ready.items[i])) return false;
    return make_layers(effects, frame);
}

GLuint effects_framebuffer(const Effects *effects, int depth) {
    return effects->layers.items[depth - 1].framebuffer;
}

static void bind_image(const Gl *gl, GLenum unit, GLuint texture, DrawFilter filter, bool repeats) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    if (!texture) return;
    GLint sampling = filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, sampling);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

static void set_uniforms(const Gl *gl, const DrawFrame *frame, const DrawProgram *program,
                         const ReadyProgram *ready) {
    const EffectProgram *effect = ready->effect;
    gl->UseProgram(effect->program.id);
    gl->Uniform1fv(effect->time_uniform, 1, &program->time);
    for (size_t i = 0, at = program->first_value, images = 0; i < effect->uniform_count; i++) {
        const UniformPlace *uniform = &effect->uniforms[i];
        const uint32_t *values = &frame->uniform_values.items[at];
        at += value_count(uniform);
        if (uniform->kind != UNIFORM_IMAGE) {
            effect_set_uniform(gl, uniform, values);
            continue;
        }
        bind_image(gl, (GLenum)(FIRST_IMAGE_UNIT + images), ready->textures[images],
                   (DrawFilter)program->filter, *values & IMAGE_REPEATS);
        images++;
    }
}

/* No layer stays bound, since WebGL refuses to draw into a texture that the shader could sample. */
static void bind_source(const Effects *effects, const DrawFrame *frame, const DrawCall *call,
                        ShadingKind kind) {
    const Gl *gl = effects->gl;
    gl->ActiveTexture(GL_TEXTURE0 + SOURCE_UNIT);
    gl->BindTexture(GL_TEXTURE_2D, kind == SHADING_INSTANCE ? call->source
                                   : kind == SHADING_CANVAS ? effects->canvas_copy
                                                            : effects->layers.items[call->depth].texture);
    if (kind != SHADING_CANVAS) return;
    PixelBox view = call->pass->viewport;
    gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, view.left,
                          call->pass->target ? view.top : frame->height - view.bottom, view.right - view.left,
                          view.bottom - view.top);
}

const Program *effects_use(const Effects *effects, const DrawCalls *plan, const DrawCall *call,
                           const DrawCall *before) {
    const DrawFrame *frame = plan->frame;
    const DrawShading *shading = &frame->shadings.items[call->shading - 1];
    const ReadyProgram *ready = &effects->ready.items[shading->program];
    if (!before || !before->shading || frame->shadings.items[before->shading - 1].program != shading->program)
        set_uniforms(effects->gl, frame, &frame->programs.items[shading->program], ready);
    bind_source(effects, frame, call, (ShadingKind)shading->kind);
    return &ready->effect->program;
}
