#include "platform/sdl/sdl_mixer.h"

#include "platform/library.h"

MixFunctions mix;

bool sdl_mixer_load(Error *error) {
    Error cause;
    bool found = true;
#define MIX_FIND(name) found = found && (mix.name = LIBRARY_FUNCTION(LIBRARY_SDL_MIXER, Mix_##name, &cause));
    MIX_FUNCTIONS(MIX_FIND)
#undef MIX_FIND
    return found || error_set(error, "SDL2_mixer 2.6 or later is needed (%s)", cause.message);
}
