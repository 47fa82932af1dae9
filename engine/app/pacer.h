/* Turns the passing of real time into whole steps, so that a game has one speed on any monitor. */
#pragma once

/* After a stall, the game catches up at most this many seconds and drops the rest. */
#define PACER_CATCH_UP_SECONDS 0.1

typedef struct Pacer {
    double last_time;
    double accumulator; /* Time that has passed but not been run, as a part of a step from 0 to 1. */
} Pacer;

/* How many steps to run now, at `rate` steps a second. */
int pacer_take_steps(Pacer *pacer, double now, double rate);

/* When the next step falls due. */
double pacer_next_step_time(const Pacer *pacer, double rate);
