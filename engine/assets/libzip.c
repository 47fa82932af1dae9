#include "assets/libzip.h"

#include <SDL.h>

LibzipFunctions libzip;

bool libzip_load(Error *error) {
    static void *library;
    if (!library) library = SDL_LoadObject("libzip.so.4");
    bool found = library != NULL;
#define LIBZIP_FIND(name) \
    found = found && (libzip.name = (__typeof__(libzip.name))SDL_LoadFunction(library, "zip_" #name));
    LIBZIP_FUNCTIONS(LIBZIP_FIND)
#undef LIBZIP_FIND
    return found || error_set(error, "libzip is needed (%s)", SDL_GetError());
}
