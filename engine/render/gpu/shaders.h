#pragma once

#include "render/gpu/gl.h"

/* The one program, which draws any Instance. 0 on failure. */
GLuint shaders_build(const Gl *gl, Error *error);
