#include "platform/library.h"

const char *const library_files[LIBRARY_COUNT] = {
    [LIBRARY_SDL_IMAGE] = "libSDL2_image-2.0.so.0",
    [LIBRARY_SDL_MIXER] = "libSDL2_mixer-2.0.so.0",
    [LIBRARY_ZIP] = "libzip.so.4",
};
