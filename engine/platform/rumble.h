#pragma once

struct _SDL_GameController;

/* Call it as SDL starts to look for gamepads. */
void rumble_prepare(void);

/* Runs both of a gamepad's motors, if it has any, at a strength from 0 to 1. */
void rumble_start(struct _SDL_GameController *controller, double strength, int milliseconds);
