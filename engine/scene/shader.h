/* A shader's file, and the values that a script has given its uniforms. They are kept by name, so they
 * outlast edits of the file. */
#pragma once

#include "assets/shader_file.h"
#include "scene/picture.h"
#include "scene/transform.h"

typedef struct Uniform {
    Object object;
    Blob *name;
    Blob *numbers;    /* Doubles; NULL for an image. */
    Blob *color;      /* The text that the numbers were read from, if they were given as a CSS colour. */
    Picture *picture; /* Shared with copies, since it is often a Lienzo that the script goes on painting. */
    struct Uniform *next;
} Uniform;

typedef struct Shader {
    Object object;
    ShaderFile *file; /* A held asset. Never NULL once the shader is built. */
    Uniform *uniforms;
} Shader;

extern const ObjectClass uniform_class, shader_class;

/* NULL if it has no value, or one from before an edit that changed its size. It then counts as zeros. */
const Uniform *shader_value(const Shader *shader, const UniformDeclaration *declared);

/* The one to write to, added if need be. NULL when out of memory. */
Uniform *shader_own_value(Shader *shader, const char *name);

void shader_forget_value(Shader *shader, const char *name);

static inline const double *uniform_numbers(const Uniform *uniform) {
    return (const double *)(const void *)uniform->numbers->bytes;
}

/* Whether they draw alike because one is a copy of the other, or they were given the same values in turn. */
bool shaders_are_alike(const Shader *a, const Shader *b);
