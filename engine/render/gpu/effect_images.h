/* The images that games' shaders have as uniforms. Unlike those of the atlas, each fills a texture, has red
 * first and is not premultiplied, so that GLSL's own functions read it. */
#pragma once

#include "render/frame/frame.h"
#include "render/gpu/gl.h"

typedef struct EffectImage {
    uint32_t bitmap_id, revision;
    PixelBox texels;
    GLuint texture;
    uint64_t last_frame;
} EffectImage;

/* Set `gl` and zero the rest. */
typedef struct EffectImages {
    const Gl *gl;
    ARRAY(EffectImage) items;
    uint64_t frame;
} EffectImages;

/* Deletes the textures that have gone unused for a while. */
void effect_images_begin_frame(EffectImages *images);

/* Uploads the region if it is new or has changed, which rebinds the active unit. 0 if the GPU cannot hold it.
 */
GLuint effect_images_find(EffectImages *images, const DrawRegion *region);
