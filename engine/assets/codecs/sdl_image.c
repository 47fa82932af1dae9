/* SDL2_image cannot tell a picture's size without decoding it, so each format's header is read first. */
#include "assets/codecs/codecs.h"

#include <SDL_image.h>
#include <limits.h>
#include <webp/decode.h>

/* A little-endian number. Bytes past the end of the file count as 0. */
static uint32_t number_at(const Decoding *decoding, size_t offset, size_t size) {
    uint32_t number = 0;
    for (size_t at = offset + size; at-- > offset;)
        number = number << 8 | (at < decoding->size ? decoding->bytes[at] : 0);
    return number;
}

typedef __typeof__(IMG_LoadBMP_RW) Loader;

/* SDL2_image is loaded on first use and then stays: with its codecs, it is a quarter of the time that the
 * engine's libraries take to load. */
static Loader *find_loader(const char *name) {
    static void *library;
    if (!library) library = SDL_LoadObject("libSDL2_image-2.0.so.0");
    return library ? (Loader *)SDL_LoadFunction(library, name) : NULL;
}

/* Decodes the file onto the allocated pixels, with its top left corner at (x, y). */
static bool paste(Decoding *decoding, const char *loader, int x, int y) {
    Loader *load = find_loader(loader);
    SDL_RWops *file =
        SDL_RWFromConstMem(decoding->bytes, decoding->size > INT_MAX ? INT_MAX : (int)decoding->size);
    SDL_Surface *source = file && load ? load(file) : NULL;
    SDL_Surface *target =
        source ? SDL_CreateRGBSurfaceWithFormatFrom(decoding->pixels, decoding->width, decoding->height, 32,
                                                    decoding->width * 4, SDL_PIXELFORMAT_ARGB8888)
               : NULL;
    bool pasted = target && SDL_SetSurfaceBlendMode(source, SDL_BLENDMODE_NONE) == 0 &&
                  SDL_BlitSurface(source, NULL, target, &(SDL_Rect){x, y, 0, 0}) == 0;
    if (!pasted) decoding_fail(decoding, SDL_GetError());
    SDL_FreeSurface(target);
    SDL_FreeSurface(source);
    if (file) SDL_RWclose(file);
    return pasted;
}

static size_t gif_palette_size(uint32_t flags) {
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

/* The offset after a chain of GIF data blocks; past the file's size if the chain is cut short. */
static size_t after_gif_blocks(const Decoding *decoding, size_t offset) {
    while (number_at(decoding, offset, 1)) offset += 1 + number_at(decoding, offset, 1);
    return offset + 1;
}

/* SDL2_image gives the first frame without its place on the GIF's screen, and accepts half a frame. */
bool decode_gif(Decoding *decoding) {
    size_t frame = 13 + gif_palette_size(number_at(decoding, 10, 1));
    while (number_at(decoding, frame, 1) == '!') frame = after_gif_blocks(decoding, frame + 2);
    int x = (int)number_at(decoding, frame + 1, 2), y = (int)number_at(decoding, frame + 3, 2);
    uint32_t width = SDL_max(number_at(decoding, 6, 2), (uint32_t)x + number_at(decoding, frame + 5, 2));
    uint32_t height = SDL_max(number_at(decoding, 8, 2), (uint32_t)y + number_at(decoding, frame + 7, 2));
    if (!decoding_allocate(decoding, width, height)) return false;
    size_t pixels = frame + 11 + gif_palette_size(number_at(decoding, frame + 9, 1));
    if (number_at(decoding, frame, 1) != ',' || after_gif_blocks(decoding, pixels) > decoding->size)
        return decoding_fail(decoding, "it has no whole frame");
    return paste(decoding, "IMG_LoadGIF_RW", x, y);
}

bool decode_bmp(Decoding *decoding) {
    enum { OS2_HEADER_SIZE = 12, LAST_PLAIN_COMPRESSION = 3 };
    bool os2 = number_at(decoding, 14, 4) == OS2_HEADER_SIZE;
    int64_t width = os2 ? (int32_t)number_at(decoding, 18, 2) : (int32_t)number_at(decoding, 18, 4);
    int64_t height = os2 ? (int32_t)number_at(decoding, 20, 2) : (int32_t)number_at(decoding, 22, 4);
    if (!decoding_allocate(decoding, width, height < 0 ? -height : height)) return false;
    if (!os2 && number_at(decoding, 30, 4) > LAST_PLAIN_COMPRESSION)
        return decoding_fail(decoding, "its compression is not RLE or bit fields");
    return paste(decoding, "IMG_LoadBMP_RW", 0, 0);
}

bool decode_webp(Decoding *decoding) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(decoding->bytes, decoding->size, &features) != VP8_STATUS_OK)
        return decoding_fail(decoding, "its header is unreadable");
    if (features.has_animation)
        return error_set(decoding->error,
                         "cannot load '%s': it is an animated WebP; save its frames as a sprite sheet",
                         decoding->path);
    return decoding_allocate(decoding, features.width, features.height) &&
           paste(decoding, "IMG_LoadWEBP_RW", 0, 0);
}
