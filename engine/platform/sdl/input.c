#include "platform/input.h"

#include <SDL.h>
#include <math.h>

/* The buttons in SDL's order, then each stick's directions, then the triggers. */
const char *const gamepad_control_names[GAMEPAD_CONTROL_COUNT] = {"a",
                                                                  "b",
                                                                  "x",
                                                                  "y",
                                                                  "back",
                                                                  "guide",
                                                                  "start",
                                                                  "l3",
                                                                  "r3",
                                                                  "l1",
                                                                  "r1",
                                                                  "up",
                                                                  "down",
                                                                  "left",
                                                                  "right",
                                                                  "left stick left",
                                                                  "left stick right",
                                                                  "left stick up",
                                                                  "left stick down",
                                                                  "right stick left",
                                                                  "right stick right",
                                                                  "right stick up",
                                                                  "right stick down",
                                                                  "l2",
                                                                  "r2"};

enum { FIRST_STICK = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, FIRST_TRIGGER = FIRST_STICK + 8 };

/* A worn stick rests this far from its centre. */
#define DEAD_ZONE 0.2
/* Finer steps would only record the sensor's noise. */
#define AXIS_STEPS 128

static void copy_lower_case(char name[INPUT_NAME_SIZE], const char *text) {
    SDL_strlcpy(name, text, INPUT_NAME_SIZE);
    for (; *name; name++)
        if (*name >= 'A' && *name <= 'Z') *name += 'a' - 'A';
}

size_t input_key_count(void) {
    return SDL_NUM_SCANCODES;
}

void input_key_name(size_t index, char name[INPUT_NAME_SIZE]) {
    copy_lower_case(name, SDL_GetScancodeName((SDL_Scancode)index));
}

static InputEvent *emit(Input *input, InputEvent event) {
    input->ready[input->ready_count] = event;
    return &input->ready[input->ready_count++];
}

/* A key that types a character is named by it. SDL_GetKeyName() will not do for those, since under
 * sdl2-compat it gives what they type with Shift. The character must be below U+0800. */
static const char *name_of_key(SDL_Keycode code, char character[3]) {
    if (code <= SDLK_SPACE || code == SDLK_DELETE || code & SDLK_SCANCODE_MASK) return SDL_GetKeyName(code);
    if (code < 0x80)
        SDL_snprintf(character, 3, "%c", code);
    else
        SDL_snprintf(character, 3, "%c%c", 0xc0 | code >> 6, 0x80 | (code & 0x3f));
    return character;
}

/* Under a Cyrillic or Greek layout a key goes by its place, so that a game's "w" is still there. */
static void translate_key(Input *input, const SDL_KeyboardEvent *key) {
    enum { END_OF_LATIN = 0x250 };
    SDL_Keycode code = key->keysym.sym;
    bool by_place = code == SDLK_UNKNOWN || (code >= END_OF_LATIN && !(code & SDLK_SCANCODE_MASK));
    char character[3];
    const char *name = by_place ? SDL_GetScancodeName(key->keysym.scancode) : name_of_key(code, character);
    if (!*name) return;
    InputEvent event = {key->repeat ? INPUT_REPEAT : INPUT_KEY, .on = key->state == SDL_PRESSED};
    copy_lower_case(emit(input, event)->name, name);
}

static void translate_window(Input *input, Uint8 change) {
    if (change == SDL_WINDOWEVENT_FOCUS_GAINED || change == SDL_WINDOWEVENT_FOCUS_LOST)
        emit(input, (InputEvent){INPUT_FOCUS, .on = change == SDL_WINDOWEVENT_FOCUS_GAINED});
    else
        emit(input, (InputEvent){.kind = change == SDL_WINDOWEVENT_LEAVE ? INPUT_LEAVE : INPUT_REDRAW});
}

/* The gamepad that holds the controller, or for NULL the first free one. */
static Gamepad *find_gamepad(Input *input, const SDL_GameController *controller) {
    for (size_t i = 0; i < GAMEPAD_LIMIT; i++)
        if (input->gamepads[i].controller == controller) return &input->gamepads[i];
    return NULL;
}

static Gamepad *gamepad_of(Input *input, SDL_JoystickID id) {
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? find_gamepad(input, controller) : NULL;
}

static int number_of(const Input *input, const Gamepad *gamepad) {
    return (int)(gamepad - input->gamepads) + 1;
}

static void connect_gamepad(Input *input, int device) {
    Gamepad *gamepad = find_gamepad(input, NULL);
    if (!gamepad || gamepad_of(input, SDL_JoystickGetDeviceInstanceID(device))) return;
    *gamepad = (Gamepad){.controller = SDL_GameControllerOpen(device)};
    if (gamepad->controller)
        emit(input, (InputEvent){INPUT_CONNECT, true, .number = number_of(input, gamepad)});
}

static void disconnect_gamepad(Input *input, Gamepad *gamepad) {
    if (!gamepad) return;
    SDL_GameControllerClose(gamepad->controller);
    gamepad->controller = NULL;
    emit(input, (InputEvent){INPUT_CONNECT, false, .number = number_of(input, gamepad)});
}

static void set_control(Input *input, Gamepad *gamepad, int control, double value) {
    if (!gamepad || gamepad->values[control] == value) return;
    gamepad->values[control] = value;
    InputEvent event = {INPUT_PAD, .number = number_of(input, gamepad), .value = value};
    copy_lower_case(emit(input, event)->name, gamepad_control_names[control]);
}

static double tilt(int position) {
    double share = ((double)position / SDL_JOYSTICK_AXIS_MAX - DEAD_ZONE) / (1 - DEAD_ZONE);
    return round(clamp(share, 0, 1) * AXIS_STEPS) / AXIS_STEPS;
}

static void translate_axis(Input *input, const SDL_ControllerAxisEvent *motion) {
    Gamepad *gamepad = gamepad_of(input, motion->which);
    if (motion->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        int trigger = motion->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
        set_control(input, gamepad, FIRST_TRIGGER + trigger, tilt(motion->value));
        return;
    }
    int pair = FIRST_STICK + 2 * motion->axis, positive = motion->value > 0;
    set_control(input, gamepad, pair + !positive, 0);
    set_control(input, gamepad, pair + positive, tilt(SDL_abs(motion->value)));
}

static void translate_gamepad(Input *input, const SDL_Event *event) {
    const SDL_ControllerButtonEvent *button = &event->cbutton;
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: connect_gamepad(input, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        disconnect_gamepad(input, gamepad_of(input, event->cdevice.which));
        break;
    case SDL_CONTROLLERAXISMOTION: translate_axis(input, &event->caxis); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (button->button < FIRST_STICK)
            set_control(input, gamepad_of(input, button->which), button->button,
                        button->state == SDL_PRESSED);
        break;
    default: break;
    }
}

static void translate(Input *input, const SDL_Event *event) {
    const SDL_MouseButtonEvent *button = &event->button;
    switch (event->type) {
    case SDL_QUIT: emit(input, (InputEvent){.kind = INPUT_QUIT}); break;
    case SDL_WINDOWEVENT: translate_window(input, event->window.event); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: translate_key(input, &event->key); break;
    case SDL_TEXTINPUT:
        SDL_utf8strlcpy(emit(input, (InputEvent){.kind = INPUT_TEXT})->name, event->text.text,
                        INPUT_NAME_SIZE);
        break;
    case SDL_MOUSEMOTION:
        emit(input, (InputEvent){INPUT_MOVE, .point = {event->motion.x, event->motion.y}});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        emit(input, (InputEvent){INPUT_BUTTON, button->state == SDL_PRESSED, button->button,
                                 .point = {button->x, button->y}});
        break;
    case SDL_MOUSEWHEEL:
        emit(input, (InputEvent){INPUT_WHEEL, .point = {event->wheel.preciseX, event->wheel.preciseY}});
        break;
    default: translate_gamepad(input, event);
    }
}

void input_prepare(void) {
    /* Otherwise SDL swallows the click that brings the window forward. */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
}

bool input_poll(Input *input, InputEvent *event) {
    while (input->ready_taken == input->ready_count) {
        SDL_Event raw;
        input->ready_taken = input->ready_count = 0;
        if (!SDL_PollEvent(&raw)) return false;
        translate(input, &raw);
    }
    *event = input->ready[input->ready_taken++];
    return true;
}

void input_open_gamepads(Input *input) {
    if (input->gamepads_tried) return;
    input->gamepads_tried = true;
    /* Otherwise a Nintendo pad's "a" would be its right button, and every other pad's the lower one. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    input->gamepads_open = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void input_close(Input *input) {
    if (input->gamepads_open) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *input = (Input){0};
}
