/* A game's GLSL file. Its uniforms are read from its text, so that they are the same with any OpenGL or none.
 */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SHADER_UNIFORM_LIMIT = 64,
    SHADER_IMAGE_LIMIT = 4,
    SHADER_NAME_SIZE = 64,
    SHADER_NUMBER_LIMIT = 1024, /* In one uniform. */
};

typedef enum UniformKind {
    UNIFORM_FLOAT,
    UNIFORM_INT,
    UNIFORM_UINT,
    UNIFORM_BOOL,
    UNIFORM_IMAGE
} UniformKind;

typedef struct UniformDeclaration {
    char name[SHADER_NAME_SIZE];
    UniformKind kind;
    int rows, columns; /* A vector has one column. */
    int count;         /* 1 unless it is an array. */
    bool is_array;
} UniformDeclaration;

typedef struct ShaderFile {
    char *path;
    char *source;     /* Clean (see glsl.h), and blank where it declared what the engine does. */
    char *extensions; /* Its #extension lines, which must come before any code. */
    int line_count;
    uint32_t revision; /* No other file, and no other version of this one, has it. Above 0. */
    bool reads_time;
    size_t uniform_count;
    UniformDeclaration uniforms[SHADER_UNIFORM_LIMIT];
} ShaderFile;

/* How many numbers it holds; 1 for an image. */
static inline size_t uniform_size(const UniformDeclaration *uniform) {
    return (size_t)uniform->rows * (size_t)uniform->columns * (size_t)uniform->count;
}

/* Fills a zeroed file from bytes. The error names the path and the line. Dispose of it either way. */
bool shader_file_parse(ShaderFile *file, const char *path, const char *bytes, size_t size, Error *error);
void shader_file_dispose(ShaderFile *file);

/* Says whether a file compiles. */
typedef bool ShaderCheck(const ShaderFile *file, Error *error);

/* From the cache. A version that fails the check, now or on a reload, does not load. */
ShaderFile *shader_file_get(const char *path, ShaderCheck *check, Error *error);
