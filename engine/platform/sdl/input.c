#include "platform/input.h"

#include "base/memory.h"
#include "platform/rumble.h"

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
#define AXIS_STEPS 250
/* Fine enough to keep the direction of a stick that is barely tilted. */
#define VALUE_STEPS 4096

static void emit(Input *input, InputEvent event) {
    input->ready[input->ready_count++] = event;
}

static void translate_key(Input *input, const SDL_KeyboardEvent *key) {
    key_name(key->keysym.scancode, key->keysym.sym, input->name);
    key_place(key->keysym.scancode, input->place);
    if (!*input->name) return;
    emit(input, (InputEvent){key->repeat ? INPUT_REPEAT : INPUT_KEY, key->state == SDL_PRESSED,
                             (key->keysym.mod & KMOD_SHIFT) != 0, .name = input->name,
                             .place = *input->place ? input->place : input->name});
}

static const char *keep_text(Input *input, const char *text) {
    free(input->text);
    return input->text = memory_copy_string(text);
}

/* The caret follows the part that the input method has selected. Either number is -1 if it does not say. */
static void translate_composition(Input *input, const char *text, int start, int length) {
    int count = (int)SDL_utf8strlen(text), caret = start < 0 ? count : start + SDL_max(length, 0);
    emit(input, (InputEvent){INPUT_COMPOSE, .number = SDL_min(caret, count), .name = keep_text(input, text)});
}

/* The finger of an event; for a new one, the first that is free. */
static Finger *find_finger(Input *input, const SDL_TouchFingerEvent *touch) {
    Finger *spare = NULL;
    for (Finger *finger = input->fingers; finger < input->fingers + FINGER_LIMIT; finger++) {
        if (finger->is_down && finger->device == touch->touchId && finger->id == touch->fingerId)
            return finger;
        if (!finger->is_down && !spare) spare = finger;
    }
    return touch->type == SDL_FINGERDOWN ? spare : NULL;
}

/* SDL cannot be asked about a device that it does not list, such as a web page's. */
static bool is_trackpad(SDL_TouchID device) {
    for (int i = 0; i < SDL_GetNumTouchDevices(); i++)
        if (SDL_GetTouchDevice(i) == device) return SDL_GetTouchDeviceType(device) != SDL_TOUCH_DEVICE_DIRECT;
    return false;
}

static void translate_finger(Input *input, const SDL_TouchFingerEvent *touch) {
    Finger *finger = find_finger(input, touch);
    if (!finger || is_trackpad(touch->touchId)) return;
    *finger = (Finger){touch->type != SDL_FINGERUP, touch->touchId, touch->fingerId};
    emit(input, (InputEvent){INPUT_TOUCH, finger->is_down, .is_move = touch->type == SDL_FINGERMOTION,
                             .number = (int)(finger - input->fingers) + 1, .point = {touch->x, touch->y}});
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
    if (!gamepad->controller) return;
    SDL_GameControllerSetPlayerIndex(gamepad->controller, number_of(input, gamepad) - 1);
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
    emit(input, (InputEvent){INPUT_PAD, .number = number_of(input, gamepad), .value = value,
                             .name = gamepad_control_names[control]});
}

/* One coordinate of a stick or a trigger that is `distance` from rest, with the dead zone taken out. */
static double tilt(double coordinate, double distance) {
    if (distance <= DEAD_ZONE) return 0;
    double travel = (lesser(distance, 1) - DEAD_ZONE) / (1 - DEAD_ZONE);
    return round(coordinate / distance * travel * VALUE_STEPS) / VALUE_STEPS;
}

/* The direction that is left comes first, so that opposite ones are never down together. */
static void set_axis(Input *input, Gamepad *gamepad, int pair, double value) {
    set_control(input, gamepad, pair + (value <= 0), 0);
    set_control(input, gamepad, pair + (value > 0), fabs(value));
}

static void translate_axis(Input *input, const SDL_ControllerAxisEvent *motion) {
    Gamepad *gamepad = gamepad_of(input, motion->which);
    if (!gamepad) return;
    double position = round((double)motion->value / SDL_JOYSTICK_AXIS_MAX * AXIS_STEPS) / AXIS_STEPS;
    if (motion->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        int trigger = motion->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
        set_control(input, gamepad, FIRST_TRIGGER + trigger, tilt(position, position));
        return;
    }
    int side = motion->axis / 2;
    Vector *stick = &gamepad->sticks[side];
    *(motion->axis % 2 ? &stick->y : &stick->x) = position;
    double distance = sqrt(stick->x * stick->x + stick->y * stick->y);
    set_axis(input, gamepad, FIRST_STICK + 4 * side, tilt(stick->x, distance));
    set_axis(input, gamepad, FIRST_STICK + 4 * side + 2, tilt(stick->y, distance));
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
    case SDL_APP_WILLENTERBACKGROUND: emit(input, (InputEvent){.kind = INPUT_SUSPEND}); break;
    case SDL_WINDOWEVENT: translate_window(input, event->window.event); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: translate_key(input, &event->key); break;
    case SDL_TEXTINPUT:
        emit(input, (InputEvent){INPUT_TEXT, .name = keep_text(input, event->text.text)});
        break;
    case SDL_TEXTEDITING:
        translate_composition(input, event->edit.text, event->edit.start, event->edit.length);
        break;
    case SDL_TEXTEDITING_EXT:
        translate_composition(input, event->editExt.text, event->editExt.start, event->editExt.length);
        SDL_free(event->editExt.text);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: translate_finger(input, &event->tfinger); break;
    case SDL_MOUSEMOTION:
        emit(input, (InputEvent){INPUT_MOVE, .point = {event->motion.x, event->motion.y}});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        emit(input, (InputEvent){INPUT_BUTTON, button->state == SDL_PRESSED, .number = button->button,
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
    /* Otherwise it cuts a composition at 31 bytes, and hides the input method's list of candidates. */
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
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
    rumble_prepare();
    input->gamepads_open = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void input_rumble(int number, double strength, double seconds) {
    SDL_GameController *controller = SDL_GameControllerFromPlayerIndex(number - 1);
    /* SDL takes no time to mean for ever. */
    int milliseconds = (int)ceil(seconds * 1000);
    if (controller) rumble_start(controller, milliseconds > 0 ? strength : 0, milliseconds);
}

void input_close(Input *input) {
    free(input->text);
    if (input->gamepads_open) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *input = (Input){0};
}
