#include "audio/sdl_mixer.h"

#include <SDL.h>

MixFunctions mix;

const char sdl_mixer_library[] = "libSDL2_mixer-2.0.so.0";

bool sdl_mixer_load(Error *error) {
    static void *library;
    if (!library) library = SDL_LoadObject(sdl_mixer_library);
    bool found = library != NULL;
#define MIX_FIND(name) \
    found = found && (mix.name = (__typeof__(mix.name))SDL_LoadFunction(library, "Mix_" #name));
    MIX_FUNCTIONS(MIX_FIND)
#undef MIX_FIND
    return found || error_set(error, "SDL2_mixer 2.6 or later is needed (%s)", SDL_GetError());
}
