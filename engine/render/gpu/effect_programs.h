/* The programs that games' shaders compile to, each kept while it is of use. */
#pragma once

#include "assets/shader_file.h"
#include "base/array.h"
#include "render/gpu/shaders.h"

typedef struct UniformPlace {
    GLint location;
    UniformKind kind;
    int rows, columns, count;
} UniformPlace;

/* It needs nothing of the file, which may be gone by the time that a frame is finished. */
typedef struct EffectProgram {
    Program program; /* Its id is 0 if the file did not compile. */
    uint32_t revision;
    uint64_t last_frame;
    GLint time_uniform;
    size_t uniform_count;
    UniformPlace uniforms[SHADER_UNIFORM_LIMIT];
} EffectProgram;

/* Set `gl` and zero the rest. */
typedef struct EffectPrograms {
    const Gl *gl;
    const char *version;
    ARRAY(EffectProgram *) items;
    uint64_t frame; /* Count it up for each frame. What this frame has found stays valid. */
} EffectPrograms;

/* Compiles the file if need be, which changes the program in use. NULL if that fails; the error is then
 * written the first time, and left empty after. */
const EffectProgram *effect_programs_find(EffectPrograms *programs, const ShaderFile *file, Error *error);

/* Sets a uniform of the program in use that is no image, from a frame's `uniform_values`. */
void effect_set_uniform(const Gl *gl, const UniformPlace *uniform, const void *values);

/* What it made in OpenGL goes with the context. */
void effect_programs_free(EffectPrograms *programs);
