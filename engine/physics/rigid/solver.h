/* The contact solver proper, after the soft step that Erin Catto published for Box2D 3: substeps, each with
 * one pass that pushes and one that relaxes. It knows bodies and constraints only as numbers.
 *
 * Bodies are split into blocks by their slots, which should follow their places. A block's own constraints
 * are solved by one thread, and those between blocks by the main thread afterwards. Within a block, graph
 * colouring makes batches for the vector lanes. None of that depends on how many threads or lanes there are.
 */
#pragma once

#include "physics/common/arrays.h"
#include "physics/rigid/kernel.h"

enum { COLOUR_LIMIT = 32 };

/* A block's constraints of one kind. */
typedef struct Batches {
    uint32_t first, count; /* In the solver's `sorted`. */
    uint32_t
        of_colour[COLOUR_LIMIT + 1]; /* How many have each colour; the last is for those that have none. */
    size_t batch_count, first_lane, first_byte;
} Batches;

typedef struct Block {
    uint32_t first_slot, end_slot;
    Batches kinds[KIND_COUNT];
} Block;

/* With `storage` set and the rest zeroed, it is ready. All of it is scratch. */
typedef struct Solver {
    Storage *storage;
    const Kernel *kernel;
    KernelState state;
    int substeps;
    bool has_steered;
    /* By slot. */
    ARRAY(Quad) velocities, shifts, inertias;
    ARRAY(Quad) free_velocities; /* What each would be in this substep, without constraints. */
    ARRAY(uint32_t) colours;     /* A bit for each that it has: twice, the second for between blocks. */
    ARRAY(Link *) constraints[KIND_COUNT];
    ARRAY(Block) blocks;      /* The last has no bodies, and holds the constraints between the others. */
    ARRAY(uint32_t) block_of; /* By constraint. */
    ARRAY(Link *) sorted, lanes;
    ARRAY(uint8_t) colour_of; /* By place in `sorted`. */
    ARRAY(char) batch_bytes;
} Solver;

/* Slot 0 is a body that stands still. */
void solver_begin(Solver *solver, double seconds, int substeps, size_t most_bodies);

/* Returns its slot. `velocity` has x, y, the spin, and 1 for a body that a script may be steering. `inertia`
 * has the inverses of the mass and of the moment of inertia, and then the acceleration along x and y. All
 * immovable bodies come before the first movable one. */
static inline uint32_t solver_add_body(Solver *solver, Quad velocity, Quad inertia) {
    size_t slot = solver->velocities.count++;
    solver->state.first_movable += inertia[0] == 0;
    solver->has_steered |= velocity[3] != 0;
    Quad *velocities = solver->velocities.items, *inertias = solver->inertias.items;
    velocities[slot] = velocity;
    inertias[slot] = inertia;
    return (uint32_t)slot;
}

/* The constraint must stay where it is until the solver has run. */
static inline void solver_add(Solver *solver, ConstraintKind kind, Link *constraint) {
    *array_push(&solver->constraints[kind]) = constraint;
}

/* Leaves its results in `velocities`, `shifts` and the constraints. */
void solver_run(Solver *solver, bool has_rebounds);

/* For tests, which compare the kernels: NULL for the best that the processor can run. */
void solver_choose_kernel(const Kernel *kernel);
