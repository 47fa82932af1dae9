/* SDL2_mixer, which opens the device and asks for the mix; none of its codecs is used. It is loaded on first
 * use, since a system's copy brings them all, which would double the time that a game without sound takes to
 * start. Call `Mix_Name(...)` as `mix.Name(...)`. */
#pragma once

#include "base/error.h"

#include <SDL_mixer.h>

#define MIX_FUNCTIONS(X) X(OpenAudioDevice) X(CloseAudio) X(Quit) X(SetPostMix)

typedef struct MixFunctions {
#define MIX_MEMBER(name) __typeof__(Mix_##name) *name;
    MIX_FUNCTIONS(MIX_MEMBER)
#undef MIX_MEMBER
} MixFunctions;

extern MixFunctions mix;

/* Fills `mix`. The library then stays until the process ends. */
bool sdl_mixer_load(Error *error);
