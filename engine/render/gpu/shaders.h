#pragma once

#include "render/gpu/gl.h"

/* The one program, which draws all that draw_calls.h describes. 0 on failure. */
GLuint shaders_build(const Gl *gl, Error *error);
