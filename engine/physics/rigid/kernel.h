/* The solver's arithmetic, on batches of constraints that share no movable body, one in each vector lane. See
 * common/lanes.h. */
#pragma once

#include "physics/rigid/constraint.h"

#include <math.h>
#include <stddef.h>

/* The bodies by slot, and the settings of a substep. */
typedef struct KernelState {
    Quad *velocities; /* x, y and the spin. */
    Quad *free;       /* What they would be in this substep, without constraints. */
    Quad *shifts;     /* x, y and the turn, since the step began. */
    Quad *inertias;   /* The inverses of the mass and of the moment of inertia. */
    uint32_t first_movable;
    float seconds;
    float step_rate; /* Whole steps in a second. */
    Softness contact, stiff_contact;
    bool has_rebounds;
    float push_limit; /* The greatest speed at which overlaps are undone. */
} KernelState;

typedef enum PassKind {
    PASS_PUSH,    /* Before the bodies move: also mends overlaps and stretch. */
    PASS_RELAX,   /* After: takes the speed of that mending out again. */
    PASS_REBOUND, /* After the last substep: relaxes, and gives contacts that hit their rebound. */
} PassKind;

typedef struct KindKernel {
    size_t batch_size;
    /* `lanes` has a constraint or NULL for each lane of each batch. Loading also applies the first guess. */
    void (*load)(const KernelState *state, void *batches, size_t count, Link *const *lanes);
    void (*solve)(const KernelState *state, void *batches, size_t count, PassKind pass);
    /* Writes the results back, after the last pass of that kind. */
    void (*store)(const KernelState *state, void *batches, size_t count, Link *const *lanes, PassKind pass);
} KindKernel;

typedef struct Kernel {
    size_t lanes;
    KindKernel kinds[KIND_COUNT];
} Kernel;

enum { BATCH_ALIGNMENT = 64 };

#define KERNEL __attribute__((always_inline)) static inline

extern const Kernel kernel_portable, kernel_avx2, kernel_avx512;
