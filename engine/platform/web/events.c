/* Puts the page's input in SDL's queue, from which sdl/input.c takes it as on any system. */
#include "platform/key_names.h"
#include "platform/keyboard.h"
#include "platform/web/browser.h"

#include <SDL.h>

void browser_key(const char *place, bool down, bool repeat, bool shift) {
    int scancode = key_scancode(place);
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .state = down ? SDL_PRESSED : SDL_RELEASED,
                                       .repeat = repeat,
                                       .keysym = {.scancode = (SDL_Scancode)scancode,
                                                  .sym = keyboard_code_at(scancode, place),
                                                  .mod = shift ? KMOD_LSHIFT : KMOD_NONE}}});
}

void browser_text(const char *text) {
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
    SDL_PushEvent(&event);
}

void browser_compose(const char *text, int characters_before_caret) {
    SDL_Event event = {
        .editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text), .start = characters_before_caret}};
    if (event.editExt.text && SDL_PushEvent(&event) != 1) SDL_free(event.editExt.text);
}

void browser_finger(int id, int change, float share_of_width, float share_of_height) {
    const Uint32 types[] = {SDL_FINGERUP, SDL_FINGERMOTION, SDL_FINGERDOWN};
    SDL_PushEvent(&(SDL_Event){
        .tfinger = {.type = types[change + 1], .fingerId = id, .x = share_of_width, .y = share_of_height}});
}

void browser_move(int x, int y) {
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
}

void browser_button(int button, bool down, int x, int y) {
    SDL_PushEvent(&(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = (Uint8)button,
                                          .state = down ? SDL_PRESSED : SDL_RELEASED,
                                          .x = x,
                                          .y = y}});
}

void browser_wheel(float right, float away) {
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseX = right, .preciseY = away}});
}

static void push_window_event(Uint8 change) {
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
}

void browser_leave(void) {
    push_window_event(SDL_WINDOWEVENT_LEAVE);
}

void browser_focus(bool gained) {
    push_window_event(gained ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST);
}

void browser_suspend(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_APP_WILLENTERBACKGROUND});
}
