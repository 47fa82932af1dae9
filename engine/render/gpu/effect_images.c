#include "render/gpu/effect_images.h"

#include "base/memory.h"

/* Long enough for the frames of an animation to come round again. */
enum { FRAMES_KEPT = 120 };

void effect_images_begin_frame(EffectImages *images) {
    images->frame++;
    for (size_t i = images->items.count; i-- > 0;) {
        EffectImage *image = &images->items.items[i];
        if (image->last_frame + FRAMES_KEPT > images->frame) continue;
        images->gl->DeleteTextures(1, &image->texture);
        *image = images->items.items[--images->items.count];
    }
}

static void upload(const Gl *gl, const DrawRegion *region) {
    const Bitmap *bitmap = region->bitmap;
    uint8_t *bytes = memory_resize(NULL, (size_t)region->width * (size_t)region->height, 4), *next = bytes;
    for (int y = region->y; y < region->y + region->height; y++) {
        const uint32_t *row = bitmap->pixels + (size_t)y * (size_t)bitmap->width + region->x;
        for (int x = 0; x < region->width; x++) {
            uint32_t alpha = row[x] >> 24;
            for (int shift = 16; shift >= 0; shift -= 8) {
                uint32_t channel = row[x] >> shift & 255;
                /* Added light leaves a channel above the alpha. */
                uint32_t straight = alpha % 255 ? (channel * 255 + alpha / 2) / alpha : channel;
                *next++ = (uint8_t)(straight < 255 ? straight : 255);
            }
            *next++ = (uint8_t)alpha;
        }
    }
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, region->width, region->height, GL_RGBA, GL_UNSIGNED_BYTE,
                      bytes);
    free(bytes);
}

GLuint effect_images_find(EffectImages *images, const DrawRegion *region) {
    const Gl *gl = images->gl;
    PixelBox texels = {region->x, region->y, region->x + region->width, region->y + region->height};
    EffectImage *image = NULL;
    for (size_t i = 0; !image && i < images->items.count; i++) {
        EffectImage *known = &images->items.items[i];
        if (known->bitmap_id == region->bitmap->id && memcmp(&known->texels, &texels, sizeof texels) == 0)
            image = known;
    }
    bool is_current = image && image->revision == region->bitmap->revision;
    if (!image) {
        GLuint texture = gl_create_texture(gl, GL_LINEAR);
        if (!gl_allocate_texture(gl, region->width, region->height)) {
            gl->DeleteTextures(1, &texture);
            return 0;
        }
        *(image = array_push(&images->items)) = (EffectImage){region->bitmap->id, 0, texels, texture, 0};
    }
    if (!is_current) {
        gl->BindTexture(GL_TEXTURE_2D, image->texture);
        upload(gl, region);
    }
    image->revision = region->bitmap->revision;
    image->last_frame = images->frame;
    return image->texture;
}
