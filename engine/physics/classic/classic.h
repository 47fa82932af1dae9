/* The solver for classic bodies, by Engine.js's rules. They fall last, from the lowest up, among arcade
 * bodies that have already moved. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/collision/contact_log.h"

typedef struct Neighbour {
    uint32_t id, next; /* `next` counts from 1. */
} Neighbour;

/* With its first two members set and the rest zeroed, it is ready. */
typedef struct ClassicSolver {
    BroadPhase *broad;
    ContactLog *log;
    /* Scratch. */
    ARRAY(Neighbour) neighbours;     /* The broad phase's pairs, as a linked list for each classic body. */
    ARRAY(uint32_t) first_neighbour; /* By id, counted from 1. */
    Sorter order;
} ClassicSolver;

/* Moves the solver set's classic bodies, and writes them back to the scene. */
void classic_step(ClassicSolver *solver);
