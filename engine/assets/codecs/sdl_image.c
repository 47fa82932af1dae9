#include "assets/codecs/sdl_image.h"

#include "platform/library.h"
#include "platform/lock.h"

#include <SDL_image.h>
#include <limits.h>

typedef __typeof__(IMG_LoadBMP_RW) Loader;

/* SDL2_image is loaded on first use: with its codecs, it would be a quarter of the time that the engine's
 * libraries take to load. */
static Loader *loader_of(SdlImageFormat format, Error *error) {
    if (format == SDL_IMAGE_BMP) return LIBRARY_FUNCTION(LIBRARY_SDL_IMAGE, IMG_LoadBMP_RW, error);
    if (format == SDL_IMAGE_GIF) return LIBRARY_FUNCTION(LIBRARY_SDL_IMAGE, IMG_LoadGIF_RW, error);
    return LIBRARY_FUNCTION(LIBRARY_SDL_IMAGE, IMG_LoadWEBP_RW, error);
}

SDL_Surface *sdl_image_load(Decoding *decoding, SdlImageFormat format) {
    Error cause;
    Loader *load = loader_of(format, &cause);
    if (!load) {
        error_set(decoding->error, "cannot load '%s': SDL2_image is needed (%s)", decoding->path,
                  cause.message);
        return NULL;
    }
    SDL_RWops *file = SDL_RWFromConstMem(decoding->bytes, (int)SDL_min(decoding->size, INT_MAX));
    static Lock lock; /* SDL2_image starts its codecs on first use, and a file may be loading ahead. */
    lock_acquire(&lock);
    SDL_Surface *surface = file ? load(file) : NULL;
    lock_release(&lock);
    if (!surface) decoding_fail(decoding, SDL_GetError());
    if (file) SDL_RWclose(file);
    return surface;
}

bool sdl_image_paste(Decoding *decoding, SDL_Surface *source, const SDL_Rect *part, int x, int y) {
    SDL_Surface *target =
        SDL_CreateRGBSurfaceWithFormatFrom(decoding->pixels, decoding->width, decoding->height, 32,
                                           decoding->width * 4, SDL_PIXELFORMAT_ARGB8888);
    bool pasted = target && SDL_SetSurfaceBlendMode(source, SDL_BLENDMODE_NONE) == 0 &&
                  SDL_BlitSurface(source, part, target, &(SDL_Rect){x, y, 0, 0}) == 0;
    if (!pasted) decoding_fail(decoding, SDL_GetError());
    SDL_FreeSurface(target);
    return pasted;
}

bool sdl_image_decode(Decoding *decoding, SdlImageFormat format) {
    SDL_Surface *source = sdl_image_load(decoding, format);
    bool pasted = source && sdl_image_paste(decoding, source, NULL, 0, 0);
    SDL_FreeSurface(source);
    return pasted;
}
