/* SDL 2 has no rumble in a browser. */
#include "platform/rumble.h"

#include "platform/web/browser.h"

#include <SDL.h>

void rumble_prepare(void) {
    browser_follow_gamepads();
}

void rumble_start(SDL_GameController *controller, double strength, int milliseconds) {
    SDL_JoystickID id = SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller));
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == id) browser_rumble(device, strength, milliseconds);
}
