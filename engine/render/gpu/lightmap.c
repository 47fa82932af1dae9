#include "render/gpu/lightmap.h"

static PixelSize size_needed(const DrawFrame *frame) {
    PixelSize size = {0, 0};
    for (size_t i = 0; i < frame->runs.count; i++) {
        const DrawRun *run = &frame->runs.items[i];
        if (run->material.blend == BLEND_AMBIENT)
            size = (PixelSize){greater_int(size.width, run->clip.right),
                               greater_int(size.height, run->clip.bottom)};
    }
    return size;
}

bool lightmap_prepare(Lightmap *lightmap, const Gl *gl, const DrawFrame *frame) {
    PixelSize size = size_needed(frame);
    bool is_needed = size.width > 0 && size.height > 0;
    bool has_room = size.width <= lightmap->size.width && size.height <= lightmap->size.height;
    if (is_needed ? has_room : !lightmap->texture) return true;
    gl->DeleteFramebuffers(1, &lightmap->framebuffer);
    gl->DeleteTextures(1, &lightmap->texture);
    *lightmap = (Lightmap){0};
    if (!is_needed) return true;
    lightmap->texture = gl_create_texture(gl, GL_NEAREST);
    if (!gl_allocate_texture(gl, size.width, size.height)) return false;
    lightmap->size = size;
    lightmap->framebuffer = gl_create_framebuffer(gl, lightmap->texture);
    return true;
}
