/* The engine's own GLSL, and the building of programs. */
#pragma once

#include "render/gpu/gl.h"

/* GLSL as C tokens, so that our macros expand in it. Those of stdbool.h must not. */
#define QUOTED(...) #__VA_ARGS__
#define GLSL(...) QUOTED(__VA_ARGS__)

typedef struct Program {
    GLuint id;
    GLint target_size_uniform, to_screen_uniform, mask_uniform, batch_uniform;
} Program;

/* The program that draws all that draw_calls.h describes, but for games' shaders. Its id is 0 on failure. */
Program shaders_build(const Gl *gl, Error *error);

/* What follows the #version line in one stage of that program. */
typedef struct StageSource {
    const char *parts[3];
} StageSource;

StageSource shaders_source(GLenum stage);

#define SHADER_PRECISION "precision highp float; precision highp int; precision highp sampler2D;\n"

/* Defines area_beside(edge): the signed area to the right of an edge, within the pixel from (0, 0) to (1, 1).
 */
extern const char shaders_area_source[];

/* Links a program of the engine's. 0 on failure. */
GLuint shaders_build_own(const Gl *gl, StageSource vertex, StageSource fragment, Error *error);

typedef struct ShaderLog {
    char text[4096];
} ShaderLog;

bool shaders_attach(const Gl *gl, GLuint program, GLenum stage, const char *const *parts, int count,
                    ShaderLog *log);
bool shaders_link(const Gl *gl, GLuint program, ShaderLog *log);

/* Puts a linked program in use, and finds and sets the engine's uniforms, whose names have that prefix. */
Program shaders_set_up(const Gl *gl, GLuint program, const char *prefix);
