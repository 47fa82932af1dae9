#include "render/gpu/gl.h"

#include "base/array.h"

#include <stddef.h>
#include <string.h>

static bool string_has(const Gl *gl, GLenum name, const char *part) {
    const char *text = (const char *)gl->GetString(name);
    return text && strstr(text, part);
}

/* These call themselves accelerated. Only their names tell. */
static bool is_software(const Gl *gl) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (string_has(gl, GL_RENDERER, names[i])) return true;
    return false;
}

bool gl_load(Gl *gl, void *(*find_function)(const char *name), Error *error) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define DESCRIBE(Result, name, ...) {"gl" #name, offsetof(Gl, name)},
        GL_FUNCTIONS(DESCRIBE)
#undef DESCRIBE
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *address = find_function(functions[i].name);
        if (!address) return error_set(error, "this OpenGL has no %s; try --renderer cpu", functions[i].name);
        memcpy((char *)gl + functions[i].offset, (const void *)&address, sizeof address);
    }
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->largest_texture);
    gl->is_es = string_has(gl, GL_VERSION, "OpenGL ES");
    gl->is_software = is_software(gl);
    return true;
}

bool gl_has_extension(const Gl *gl, const char *name) {
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *found = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (found && strcmp(found, name) == 0) return true;
    }
    return false;
}

GLuint gl_create_texture(const Gl *gl, GLint filter) {
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

bool gl_allocate_texture_as(const Gl *gl, GLint storage, GLenum channels, PixelSize size) {
    if (size.width > gl->largest_texture || size.height > gl->largest_texture) return false;
    gl->GetError(); /* Forgets an earlier one. */
    gl->TexImage2D(GL_TEXTURE_2D, 0, storage, size.width, size.height, 0, channels, GL_UNSIGNED_BYTE, NULL);
    return gl->GetError() == GL_NO_ERROR;
}

bool gl_allocate_texture(const Gl *gl, int width, int height) {
    return gl_allocate_texture_as(gl, GL_RGBA8, GL_RGBA, (PixelSize){width, height});
}

GLuint gl_create_framebuffer(const Gl *gl, GLuint texture) {
    GLuint framebuffer = 0;
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return framebuffer;
}
