#include "render/gpu/effect_programs.h"

#include "assets/glsl.h"
#include "base/memory.h"
#include "render/gpu/draw_calls.h"
#include "render/gpu/effect_source.h"

enum { PROGRAMS_KEPT = 64 };

/* GLSL ES where the driver has it, since that refuses what a browser would. Desktop GLSL 3.30 is a superset
 * of it, given one extension. */
static const char *choose_version(const Gl *gl) {
    return gl->is_es || gl_has_extension(gl, "GL_ARB_ES3_compatibility")
               ? "#version 300 es\n"
               : "#version 330 core\n#extension GL_ARB_shading_language_packing : enable\n";
}

static bool build(EffectPrograms *programs, GLuint id, const ShaderFile *file, Error *error) {
    const Gl *gl = programs->gl;
    if (!programs->version) programs->version = choose_version(gl);
    static const GLenum stages[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    ShaderLog log = {""};
    int lines_before = 0;
    bool built = true;
    for (size_t i = 0; built && i < COUNT_OF(stages); i++) {
        char *source = effect_source(file, stages[i], programs->version, &lines_before);
        built = shaders_attach(gl, id, stages[i], (const char *[]){source}, 1, &log);
        free(source);
    }
    built = built && shaders_link(gl, id, &log);
    if (!built) glsl_explain_log(log.text, file->path, lines_before, file->line_count, error);
    return built;
}

static void find_uniforms(const Gl *gl, EffectProgram *effect, GLuint id, const ShaderFile *file) {
    effect->program = shaders_set_up(gl, id, EFFECT_PREFIX);
    gl->Uniform1i(gl->GetUniformLocation(id, EFFECT_PREFIX "source"), SOURCE_UNIT);
    effect->time_uniform = gl->GetUniformLocation(id, "tiempo");
    effect->uniform_count = file->uniform_count;
    GLint unit = FIRST_IMAGE_UNIT;
    for (size_t i = 0; i < file->uniform_count; i++) {
        const UniformDeclaration *declared = &file->uniforms[i];
        GLint location = gl->GetUniformLocation(id, declared->name);
        effect->uniforms[i] =
            (UniformPlace){location, declared->kind, declared->rows, declared->columns, declared->count};
        if (declared->kind == UNIFORM_IMAGE) gl->Uniform1i(location, unit++);
    }
}

/* A new one, or beyond the limit the one that has gone unused for longest. */
static EffectProgram *make_room(EffectPrograms *programs) {
    EffectProgram *oldest = NULL;
    for (size_t i = 0; programs->items.count >= PROGRAMS_KEPT && i < programs->items.count; i++) {
        EffectProgram *effect = programs->items.items[i];
        if (effect->last_frame < (oldest ? oldest->last_frame : programs->frame)) oldest = effect;
    }
    if (!oldest) return *array_push(&programs->items) = memory_zeroed(1, sizeof *oldest);
    programs->gl->DeleteProgram(oldest->program.id);
    return oldest;
}

const EffectProgram *effect_programs_find(EffectPrograms *programs, const ShaderFile *file, Error *error) {
    const Gl *gl = programs->gl;
    EffectProgram *effect = NULL;
    error->message[0] = '\0';
    for (size_t i = 0; !effect && i < programs->items.count; i++)
        if (programs->items.items[i]->revision == file->revision) effect = programs->items.items[i];
    if (!effect) {
        *(effect = make_room(programs)) = (EffectProgram){.revision = file->revision};
        GLuint id = gl->CreateProgram();
        if (build(programs, id, file, error))
            find_uniforms(gl, effect, id, file);
        else
            gl->DeleteProgram(id);
    }
    effect->last_frame = programs->frame;
    return effect->program.id ? effect : NULL;
}

void effect_set_uniform(const Gl *gl, const UniformPlace *uniform, const void *values) {
#define PICK(suffix)                             \
    (uniform->rows == 1   ? gl->Uniform1##suffix \
     : uniform->rows == 2 ? gl->Uniform2##suffix \
     : uniform->rows == 3 ? gl->Uniform3##suffix \
                          : gl->Uniform4##suffix)(uniform->location, uniform->count, values)
    if (uniform->columns > 1)
        (uniform->rows == 2   ? gl->UniformMatrix2fv
         : uniform->rows == 3 ? gl->UniformMatrix3fv
                              : gl->UniformMatrix4fv)(uniform->location, uniform->count, GL_FALSE, values);
    else if (uniform->kind == UNIFORM_FLOAT)
        PICK(fv);
    else if (uniform->kind == UNIFORM_UINT)
        PICK(uiv);
    else
        PICK(iv);
#undef PICK
}

void effect_programs_free(EffectPrograms *programs) {
    for (size_t i = 0; i < programs->items.count; i++) free(programs->items.items[i]);
    array_free(&programs->items);
}
