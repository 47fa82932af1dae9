/* SDL2_image, which decodes GIF, BMP and WebP. It cannot tell a picture's size without decoding it, so each
 * format's header is read first. */
#pragma once

#include "assets/codecs/codecs.h"

#include <SDL_surface.h>

typedef enum SdlImageFormat { SDL_IMAGE_BMP, SDL_IMAGE_GIF, SDL_IMAGE_WEBP } SdlImageFormat;

/* NULL if the file is refused; release with SDL_FreeSurface(). */
SDL_Surface *sdl_image_load(Decoding *decoding, SdlImageFormat format);

/* Copies a part of `source`, or all of it for NULL, onto the allocated pixels at (x, y). */
bool sdl_image_paste(Decoding *decoding, SDL_Surface *source, const SDL_Rect *part, int x, int y);

/* Both, for a picture that fills the allocated pixels. */
bool sdl_image_decode(Decoding *decoding, SdlImageFormat format);
