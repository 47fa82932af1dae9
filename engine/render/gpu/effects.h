/* The state of OpenGL that draw calls with a game's shader need: programs, their uniforms, and layers. */
#pragma once

#include "render/gpu/draw_calls.h"
#include "render/gpu/shaders.h"

typedef struct Effects Effects;

Effects *effects_create(const Gl *gl);

/* What it made in OpenGL goes with the context. */
void effects_destroy(Effects *effects);

/* These two change the program in use. */
bool effects_check(Effects *effects, const ShaderFile *file, Error *error);

/* Compiles, uploads and allocates what the frame needs. False if the GPU cannot. */
bool effects_begin_frame(Effects *effects, const DrawFrame *frame);

/* What the calls of that depth, from 1, draw into. */
GLuint effects_framebuffer(const Effects *effects, int depth);

/* Puts the program of a call that has a shading in use, and gives it its uniforms. `before` may be NULL. */
const Program *effects_use(const Effects *effects, const DrawCalls *plan, const DrawCall *call,
                           const DrawCall *before);
