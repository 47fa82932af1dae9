#include "platform/rumble.h"

#include <SDL.h>

void rumble_prepare(void) {}

void rumble_start(SDL_GameController *controller, double strength, int milliseconds) {
    Uint16 level = (Uint16)(strength * SDL_MAX_UINT16);
    SDL_GameControllerRumble(controller, level, level, (Uint32)milliseconds);
}
