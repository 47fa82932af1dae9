/* The whole text of a program that has a game's shader in it. */
#pragma once

#include "assets/shader_file.h"
#include "render/gpu/gl.h"

/* Each of the engine's own global names starts with this there, so that the game's can be any. */
#define EFFECT_PREFIX "enginejs_"

/* One stage's text, to release with free(). `version` is its first lines. The game's file comes after
 * `*lines_before` lines. */
char *effect_source(const ShaderFile *file, GLenum stage, const char *version, int *lines_before);
