/* SDL2_mixer, loaded on first use. With its codecs and synthesiser it would double the time that a game
 * without sound takes to start. Call `Mix_Name(...)` as `mix.Name(...)`. */
#pragma once

#include "base/error.h"

#include <SDL_mixer.h>

// clang-format off
#define MIX_FUNCTIONS(X) \
    X(OpenAudioDevice) X(CloseAudio) X(Quit) X(SetPostMix) X(LoadWAV_RW) X(FreeChunk) \
    X(LoadMUS_RW) X(FreeMusic) X(MusicDuration) X(PlayMusic) X(PlayingMusic) X(HaltMusic)
// clang-format on

typedef struct MixFunctions {
#define MIX_MEMBER(name) __typeof__(Mix_##name) *name;
    MIX_FUNCTIONS(MIX_MEMBER)
#undef MIX_MEMBER
} MixFunctions;

extern MixFunctions mix;

/* Fills `mix`. The library then stays until the process ends. */
bool sdl_mixer_load(Error *error);
