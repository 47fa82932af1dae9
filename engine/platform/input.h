/* What the keyboard, the pointer, fingers and gamepads do, as plain events. */
#pragma once

#include "base/maths.h"
#include "platform/key_names.h"

#include <stddef.h>

enum { GAMEPAD_LIMIT = 8, GAMEPAD_CONTROL_COUNT = 25, FINGER_LIMIT = 20 };

typedef enum InputKind {
    INPUT_KEY,     /* name, place, on, shift */
    INPUT_REPEAT,  /* name, place, shift: a held key repeats. */
    INPUT_TEXT,    /* name: the UTF-8 that was typed. */
    INPUT_COMPOSE, /* name: what the input method has not yet committed; number: characters before its caret.
                    */
    INPUT_MOVE,    /* point */
    INPUT_LEAVE,   /* The pointer has left the window. */
    INPUT_BUTTON,  /* number (1 left, 2 middle, 3 right), on, point */
    INPUT_WHEEL,   /* point: notches to the right and away from the user. */
    INPUT_TOUCH,   /* number, on, is_move, point: a finger lands, moves or lifts. */
    INPUT_PAD,     /* number, name, value */
    INPUT_CONNECT, /* number, on */
    INPUT_FOCUS,   /* on */
    INPUT_QUIT,
    INPUT_SUSPEND, /* The game is out of sight, and may be ended with no other warning. */
    INPUT_REDRAW,  /* Something else happened to the window. */
} InputKind;

typedef struct InputEvent {
    InputKind kind;
    bool on, shift, is_move;
    int number;               /* A gamepad or a finger takes the lowest number from 1 that is free. */
    double value;             /* From 0 to 1. Each direction of a stick is a control of its own. */
    Vector point;             /* In the window's units; for a finger, in shares of its size. */
    const char *name, *place; /* NULL where the kind has none. They last until the next event is taken. */
} InputEvent;

typedef struct Gamepad {
    struct _SDL_GameController *controller; /* NULL for a free number. */
    double values[GAMEPAD_CONTROL_COUNT];
    Vector sticks[2]; /* From -1 to 1, before the dead zone. */
} Gamepad;

typedef struct Finger {
    bool is_down;
    int64_t device, id; /* SDL's. */
} Finger;

/* Zeroed, it is ready. */
typedef struct Input {
    bool gamepads_tried, gamepads_open;
    Gamepad gamepads[GAMEPAD_LIMIT];
    Finger fingers[FINGER_LIMIT];
    char name[KEY_NAME_SIZE], place[KEY_NAME_SIZE];
    char *text;
    InputEvent ready[4]; /* A stick's motion can change each of its four controls. */
    size_t ready_count, ready_taken;
} Input;

/* Call it before the window opens. */
void input_prepare(void);

/* Takes the next event, or returns false. */
bool input_poll(Input *input, InputEvent *event);

/* Starts to notice gamepads, which can take the system a tenth of a second. Only the first call acts. */
void input_open_gamepads(Input *input);

/* Shakes the gamepad with that number, if there is one and it can, in place of any shaking under way. */
void input_rumble(int number, double strength, double seconds);

void input_close(Input *input);

extern const char *const gamepad_control_names[GAMEPAD_CONTROL_COUNT];
