/* The part of OpenGL 3.3 and ES 3.0 that the renderer uses, found at run time so that no libGL is linked. */
#pragma once

#include "base/error.h"
#include "base/pixels.h"

#include <SDL_opengl.h>

/* X(result, name without its gl, parameters...) */
#define GL_FUNCTIONS(X)                                                                                 \
    X(void, ActiveTexture, GLenum)                                                                      \
    X(void, AttachShader, GLuint, GLuint)                                                               \
    X(void, BindBuffer, GLenum, GLuint)                                                                 \
    X(void, BindFramebuffer, GLenum, GLuint)                                                            \
    X(void, BindTexture, GLenum, GLuint)                                                                \
    X(void, BindVertexArray, GLuint)                                                                    \
    X(void, BlendFunc, GLenum, GLenum)                                                                  \
    X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum)                                       \
    X(GLenum, CheckFramebufferStatus, GLenum)                                                           \
    X(void, Clear, GLbitfield)                                                                          \
    X(void, ClearColor, GLfloat, GLfloat, GLfloat, GLfloat)                                             \
    X(void, CompileShader, GLuint)                                                                      \
    X(void, CopyTexSubImage2D, GLenum, GLint, GLint, GLint, GLint, GLint, GLsizei, GLsizei)             \
    X(GLuint, CreateProgram, void)                                                                      \
    X(GLuint, CreateShader, GLenum)                                                                     \
    X(void, DeleteBuffers, GLsizei, const GLuint *)                                                     \
    X(void, DeleteFramebuffers, GLsizei, const GLuint *)                                                \
    X(void, DeleteProgram, GLuint)                                                                      \
    X(void, DeleteShader, GLuint)                                                                       \
    X(void, DeleteTextures, GLsizei, const GLuint *)                                                    \
    X(void, Disable, GLenum)                                                                            \
    X(void, DrawArraysInstanced, GLenum, GLint, GLsizei, GLsizei)                                       \
    X(void, Enable, GLenum)                                                                             \
    X(void, EnableVertexAttribArray, GLuint)                                                            \
    X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint)                                \
    X(void, GenBuffers, GLsizei, GLuint *)                                                              \
    X(void, GenFramebuffers, GLsizei, GLuint *)                                                         \
    X(void, GenTextures, GLsizei, GLuint *)                                                             \
    X(void, GenVertexArrays, GLsizei, GLuint *)                                                         \
    X(GLenum, GetError, void)                                                                           \
    X(void, GetIntegerv, GLenum, GLint *)                                                               \
    X(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei *, GLchar *)                                    \
    X(void, GetProgramiv, GLuint, GLenum, GLint *)                                                      \
    X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei *, GLchar *)                                     \
    X(void, GetShaderiv, GLuint, GLenum, GLint *)                                                       \
    X(const GLubyte *, GetString, GLenum)                                                               \
    X(const GLubyte *, GetStringi, GLenum, GLuint)                                                      \
    X(GLint, GetUniformLocation, GLuint, const GLchar *)                                                \
    X(void, LinkProgram, GLuint)                                                                        \
    X(void *, MapBufferRange, GLenum, GLintptr, GLsizeiptr, GLbitfield)                                 \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)                         \
    X(void, Scissor, GLint, GLint, GLsizei, GLsizei)                                                    \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *)                        \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)    \
    X(void, TexParameteri, GLenum, GLenum, GLint)                                                       \
    X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *) \
    X(void, Uniform1i, GLint, GLint)                                                                    \
    X(void, Uniform1iv, GLint, GLsizei, const GLint *)                                                  \
    X(void, Uniform2f, GLint, GLfloat, GLfloat)                                                         \
    X(void, Uniform1fv, GLint, GLsizei, const GLfloat *)                                                \
    X(void, Uniform1uiv, GLint, GLsizei, const GLuint *)                                                \
    X(void, Uniform2fv, GLint, GLsizei, const GLfloat *)                                                \
    X(void, Uniform2iv, GLint, GLsizei, const GLint *)                                                  \
    X(void, Uniform2uiv, GLint, GLsizei, const GLuint *)                                                \
    X(void, Uniform3fv, GLint, GLsizei, const GLfloat *)                                                \
    X(void, Uniform3iv, GLint, GLsizei, const GLint *)                                                  \
    X(void, Uniform3uiv, GLint, GLsizei, const GLuint *)                                                \
    X(void, Uniform4fv, GLint, GLsizei, const GLfloat *)                                                \
    X(void, Uniform4iv, GLint, GLsizei, const GLint *)                                                  \
    X(void, Uniform4uiv, GLint, GLsizei, const GLuint *)                                                \
    X(void, UniformMatrix2fv, GLint, GLsizei, GLboolean, const GLfloat *)                               \
    X(void, UniformMatrix3fv, GLint, GLsizei, GLboolean, const GLfloat *)                               \
    X(void, UniformMatrix4fv, GLint, GLsizei, GLboolean, const GLfloat *)                               \
    X(GLboolean, UnmapBuffer, GLenum)                                                                   \
    X(void, UseProgram, GLuint)                                                                         \
    X(void, VertexAttribDivisor, GLuint, GLuint)                                                        \
    X(void, VertexAttribIPointer, GLuint, GLint, GLenum, GLsizei, const void *)                         \
    X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)               \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)

typedef struct Gl {
#define DECLARE(Result, name, ...) Result(APIENTRY *name)(__VA_ARGS__);
    GL_FUNCTIONS(DECLARE)
#undef DECLARE
    int largest_texture;
    bool is_es, is_software;
} Gl;

/* Loads the current context's functions. */
bool gl_load(Gl *gl, void *(*find_function)(const char *name), Error *error);

bool gl_has_extension(const Gl *gl, const char *name);

/* A texture without storage yet, bound to the active unit. */
GLuint gl_create_texture(const Gl *gl, GLint filter);

/* Gives the bound texture 8-bit RGBA storage. False if it is too large or memory is short. */
bool gl_allocate_texture(const Gl *gl, int width, int height);

/* Likewise, with other channels. */
bool gl_allocate_texture_as(const Gl *gl, GLint storage, GLenum channels, PixelSize size);

/* A framebuffer that draws into the texture. It is left bound. */
GLuint gl_create_framebuffer(const Gl *gl, GLuint texture);
