/* What the keyboard, the pointer and gamepads do, as plain events. */
#pragma once

#include "base/maths.h"

#include <stddef.h>

enum { GAMEPAD_LIMIT = 8, GAMEPAD_CONTROL_COUNT = 25, INPUT_NAME_SIZE = 32 };

typedef enum InputKind {
    INPUT_KEY,     /* name, on */
    INPUT_REPEAT,  /* name: a held key repeats. */
    INPUT_TEXT,    /* name: the UTF-8 that was typed. */
    INPUT_MOVE,    /* point */
    INPUT_LEAVE,   /* The pointer has left the window. */
    INPUT_BUTTON,  /* number (1 left, 2 middle, 3 right), on, point */
    INPUT_WHEEL,   /* point: notches to the right and away from the user. */
    INPUT_PAD,     /* number, name, value */
    INPUT_CONNECT, /* number, on */
    INPUT_FOCUS,   /* on */
    INPUT_QUIT,
    INPUT_REDRAW, /* Something else happened to the window. */
} InputKind;

typedef struct InputEvent {
    InputKind kind;
    bool on;
    int number;   /* A gamepad takes the lowest number from 1 that is free. */
    double value; /* From 0 to 1. Each direction of a stick is a control of its own. */
    Vector point; /* In the window's units. */
    char name[INPUT_NAME_SIZE];
} InputEvent;

typedef struct Gamepad {
    struct _SDL_GameController *controller; /* NULL for a free number. */
    double values[GAMEPAD_CONTROL_COUNT];
} Gamepad;

/* Zeroed, it is ready. */
typedef struct Input {
    bool gamepads_tried, gamepads_open;
    Gamepad gamepads[GAMEPAD_LIMIT];
    InputEvent ready[2]; /* A stick that crosses its centre changes two controls. */
    size_t ready_count, ready_taken;
} Input;

/* Call it before the window opens. */
void input_prepare(void);

/* Takes the next event, or returns false. */
bool input_poll(Input *input, InputEvent *event);

/* Starts to notice gamepads, which can take the system a tenth of a second. Only the first call acts. */
void input_open_gamepads(Input *input);

void input_close(Input *input);

extern const char *const gamepad_control_names[GAMEPAD_CONTROL_COUNT];

/* The lower-case name of each key that SDL knows, for an index below input_key_count(); perhaps "". */
size_t input_key_count(void);
void input_key_name(size_t index, char name[INPUT_NAME_SIZE]);
