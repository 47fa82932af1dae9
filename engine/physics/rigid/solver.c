#include "physics/rigid/solver.h"

#include "physics/common/lanes.h"
#include "platform/parallel.h"

enum { BLOCK_BODIES = 512, REBOUND_PASSES = 4 };

/* Fewer constraints than this would leave the widest batches mostly empty. */
enum { WORTH_16_LANES = 256 };

/* A contact is a spring with this many cycles for each substep, or twice as many if it `is_stiff`. Stiffer
 * ones make tall stacks shake. */
#define CONTACT_STIFFNESS 0.125
#define CONTACT_DAMPING 10

/* Pixels per second. */
#define PUSH_LIMIT 120

static const Kernel *chosen_kernel;

void solver_choose_kernel(const Kernel *kernel) {
    chosen_kernel = kernel;
}

void solver_begin(Solver *solver, double seconds, int substeps, size_t most_bodies) {
    double substep = seconds / substeps;
    solver->substeps = substeps;
    solver->state = (KernelState){
        .seconds = (float)substep,
        .step_rate = (float)(1 / seconds),
        .contact = softness_of(CONTACT_STIFFNESS / substep, CONTACT_DAMPING, substep),
        .stiff_contact = softness_of(2 * CONTACT_STIFFNESS / substep, 2 * CONTACT_DAMPING, substep),
        .push_limit = PUSH_LIMIT,
    };
    storage_clear(solver->storage, &solver->velocities);
    storage_clear(solver->storage, &solver->inertias);
    for (int kind = 0; kind < KIND_COUNT; kind++) storage_clear(solver->storage, &solver->constraints[kind]);
    array_reserve(&solver->velocities, most_bodies + 1);
    array_reserve(&solver->inertias, most_bodies + 1);
    solver->has_steered = false;
    solver_add_body(solver, (Quad){0}, (Quad){0});
}

/* Sizes an ARRAY of the solver's, and leaves its items unset. */
#define SIZE_SCRATCH(solver, member, size) \
    (storage_clear((solver)->storage, &(solver)->member), array_resize(&(solver)->member, size))

/* Returns how many bodies each has. An even number of blocks keeps two cores equally busy. */
static uint32_t make_blocks(Solver *solver) {
    uint32_t first = solver->state.first_movable, end = (uint32_t)solver->velocities.count;
    uint32_t count = end - first <= BLOCK_BODIES / 2 ? 1 : 2 + (end - first) / (2 * BLOCK_BODIES + 1) * 2;
    uint32_t size = (end - first) / count + 1;
    storage_zero(solver->storage, &solver->blocks, count + 1);
    for (uint32_t i = 0; i < count; i++, first += size) {
        solver->blocks.items[i].first_slot = first < end ? first : end;
        solver->blocks.items[i].end_slot = first + size < end ? first + size : end;
    }
    return size;
}

/* A counting sort by block, for each kind. */
static void sort_into_blocks(Solver *solver, uint32_t block_size) {
    Block *blocks = solver->blocks.items;
    uint32_t first_movable = solver->state.first_movable, between = (uint32_t)solver->blocks.count - 1,
             end = 0;
    uint64_t inverse_size = (UINT64_C(1) << 40) / block_size + 1;
    storage_clear(solver->storage, &solver->sorted);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        Link **links = solver->constraints[kind].items;
        size_t count = solver->constraints[kind].count;
        SIZE_SCRATCH(solver, block_of, count);
        array_resize(&solver->sorted, end + count);
        for (size_t i = 0; i < count; i++) {
            uint32_t a = links[i]->a < first_movable ? links[i]->b : links[i]->a;
            uint32_t b = links[i]->b < first_movable ? a : links[i]->b;
            a = (uint32_t)((a - first_movable) * inverse_size >> 40);
            b = (uint32_t)((b - first_movable) * inverse_size >> 40);
            blocks[solver->block_of.items[i] = a == b ? a : between].kinds[kind].count++;
        }
        for (Block *block = blocks; block <= blocks + between; block++)
            block->kinds[kind].first = end += block->kinds[kind].count;
        for (size_t i = count; i-- > 0;)
            solver->sorted.items[--blocks[solver->block_of.items[i]].kinds[kind].first] = links[i];
    }
}

/* Greedily. Constraints with what cannot move take colours from the far end, so that they are solved last. */
static void colour_batches(Solver *solver, Batches *batches, uint32_t *taken) {
    Link *const *links = solver->sorted.items + batches->first;
    uint8_t *colours = solver->colour_of.items + batches->first;
    uint32_t first_movable = solver->state.first_movable;
    for (uint32_t i = 0; i < batches->count; i++) {
        bool is_fixed = (links[i]->a < first_movable) | (links[i]->b < first_movable);
        uint32_t a = links[i]->a < first_movable ? links[i]->b : links[i]->a, b = is_fixed ? a : links[i]->b;
        uint32_t free = ~(taken[a] | taken[b]);
        int colour = !free ? COLOUR_LIMIT : is_fixed ? 31 - __builtin_clz(free) : __builtin_ctz(free);
        taken[a] |= (uint32_t)(UINT64_C(1) << colour);
        taken[b] |= (uint32_t)(UINT64_C(1) << colour);
        colours[i] = (uint8_t)colour;
        batches->of_colour[colour]++;
    }
    size_t lanes = solver->kernel->lanes;
    batches->batch_count = batches->of_colour[COLOUR_LIMIT];
    for (int colour = 0; colour < COLOUR_LIMIT; colour++)
        batches->batch_count += (batches->of_colour[colour] + lanes - 1) / lanes;
}

static void colour_block(void *context, size_t index) {
    Solver *solver = context;
    Block *block = &solver->blocks.items[index];
    size_t slots = solver->velocities.count;
    bool is_between = index + 1 == solver->blocks.count;
    uint32_t *taken = solver->colours.items + (is_between ? slots : 0);
    for (Batches *batches = block->kinds; batches < block->kinds + KIND_COUNT; batches++) {
        if (batches->count == 0) continue;
        size_t count = is_between ? slots : block->end_slot - block->first_slot;
        memset(taken + block->first_slot, 0, count * sizeof *taken);
        colour_batches(solver, batches, taken);
    }
}

static void reserve_batches(Solver *solver) {
    size_t lanes = 0, bytes = 0;
    FOR_EACH_ITEM (Block, block, solver->blocks)
        for (int kind = 0; kind < KIND_COUNT; kind++) {
            Batches *batches = &block->kinds[kind];
            batches->first_lane = lanes;
            batches->first_byte = bytes;
            lanes += batches->batch_count * solver->kernel->lanes;
            bytes += batches->batch_count * solver->kernel->kinds[kind].batch_size;
        }
    SIZE_SCRATCH(solver, lanes, lanes + 1);
    SIZE_SCRATCH(solver, batch_bytes, bytes + BATCH_ALIGNMENT);
}

static void *batches_at(const Solver *solver, const Batches *batches) {
    char *bytes = solver->batch_bytes.items;
    return bytes + (0 - (uintptr_t)bytes) % BATCH_ALIGNMENT + batches->first_byte;
}

/* A constraint without a colour has a batch to itself. */
static void fill_lanes(Solver *solver, const Batches *batches) {
    size_t width = solver->kernel->lanes, next[COLOUR_LIMIT + 1] = {0};
    Link **lanes = solver->lanes.items + batches->first_lane;
    memset((void *)lanes, 0, batches->batch_count * width * sizeof *lanes);
    for (int colour = 0; colour < COLOUR_LIMIT; colour++)
        next[colour + 1] = next[colour] + (batches->of_colour[colour] + width - 1) / width * width;
    for (uint32_t i = batches->first; i < batches->first + batches->count; i++) {
        uint8_t colour = solver->colour_of.items[i];
        lanes[next[colour]] = solver->sorted.items[i];
        next[colour] += colour == COLOUR_LIMIT ? width : 1;
    }
}

/* What a stage does to a block, in this order. */
typedef enum Task {
    TASK_LOAD = 1,       /* Starts the first substep. */
    TASK_ACCELERATE = 2, /* Starts a later one. */
    TASK_SPREAD = 4,
    TASK_MOVE = 8,
    TASK_SOLVE = 16,
    TASK_STORE = 32,
} Task;

typedef struct Stage {
    Solver *solver;
    unsigned tasks;
    PassKind pass;
} Stage;

/* The impulses that the constraints have built up are exactly what changed the velocity in the last substep,
 * so applying them again needs no pass over the constraints. */
static void accelerate(const KernelState *state, uint32_t first, uint32_t end, bool is_first) {
    Quad *velocities = state->velocities, *free = state->free;
    const Quad *inertias = state->inertias;
    Quad seconds = {state->seconds, state->seconds, 0, 0};
    if (is_first) memcpy(free + first, velocities + first, (end - first) * sizeof *free);
#pragma GCC unroll 4
    for (size_t slot = first; slot < end; slot++) {
        Quad velocity = velocities[slot], forced = velocity - free[slot];
        free[slot] = velocity +=
            __builtin_shufflevector(inertias[slot], inertias[slot], 2, 3, 2, 3) * seconds;
        velocities[slot] = velocity + forced;
    }
}

/* A script that steers a crowd gives it back, in each step, the speed that its contacts took in the last.
 * Taken all at once, that would press the crowd together before its forces could grow. So the part of a
 * steered body's velocity that the first guess opposes becomes a steady acceleration; only sideways, if it
 * has weight. */
static void spread_steering(Solver *solver, const Block *block) {
    Quad *velocities = solver->velocities.items, *free = solver->free_velocities.items;
    float substeps = (float)solver->substeps;
    for (uint32_t slot = block->first_slot; slot < block->end_slot; slot++) {
        Quad *inertia = &solver->inertias.items[slot], taken = (velocities[slot] - free[slot]) * substeps;
        bool has_weight = (*inertia)[3] != 0;
        if (has_weight) taken[1] = 0;
        float square = taken[0] * taken[0] + taken[1] * taken[1];
        float opposed = -(free[slot][0] * taken[0] + free[slot][1] * taken[1]);
        if (free[slot][3] == 0 || opposed <= 0 || square == 0) continue;
        Quad steady = taken * (opposed < square ? -opposed / square : -1) / substeps;
        (*inertia)[2] = steady[0] / solver->state.seconds;
        (*inertia)[3] += steady[1] / solver->state.seconds;
        free[slot] -= steady * (substeps - 1);
        velocities[slot] -= steady * (substeps - 1);
    }
}

static void move(const KernelState *state, uint32_t first, uint32_t end) {
    Quad *shifts = state->shifts;
    const Quad *velocities = state->velocities;
    float seconds = state->seconds;
#pragma GCC unroll 4
    for (size_t slot = first; slot < end; slot++) shifts[slot] += velocities[slot] * seconds;
}

static void run_block(void *context, size_t index) {
    const Stage *stage = context;
    Solver *solver = stage->solver;
    const Block *block = &solver->blocks.items[index];
    const KernelState *state = &solver->state;
    if (stage->tasks & (TASK_LOAD | TASK_ACCELERATE))
        accelerate(state, block->first_slot, block->end_slot, stage->tasks & TASK_LOAD);
    if (stage->tasks & TASK_SPREAD) spread_steering(solver, block);
    if (stage->tasks & TASK_MOVE) move(state, block->first_slot, block->end_slot);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        const Batches *batches = &block->kinds[kind];
        const KindKernel *kernel = &solver->kernel->kinds[kind];
        if (batches->count == 0) continue;
        void *start = batches_at(solver, batches);
        Link *const *lanes = solver->lanes.items + batches->first_lane;
        if (stage->tasks & TASK_LOAD) {
            fill_lanes(solver, batches);
            kernel->load(state, start, batches->batch_count, lanes);
        }
        if (stage->tasks & TASK_SOLVE) kernel->solve(state, start, batches->batch_count, stage->pass);
        if (stage->tasks & TASK_STORE) kernel->store(state, start, batches->batch_count, lanes, stage->pass);
    }
}

static void run_stage(Solver *solver, unsigned tasks, PassKind pass) {
    Stage stage = {solver, tasks, pass};
    parallel_for(solver->blocks.count - 1, run_block, &stage);
    run_block(&stage, solver->blocks.count - 1);
}

void solver_run(Solver *solver, bool has_rebounds) {
    size_t slots = solver->velocities.count;
    storage_zero(solver->storage, &solver->shifts, slots);
    SIZE_SCRATCH(solver, free_velocities, slots);
    SIZE_SCRATCH(solver, colours, 2 * slots);
    solver->state.has_rebounds = has_rebounds;
    solver->state.velocities = solver->velocities.items;
    solver->state.free = solver->free_velocities.items;
    solver->state.shifts = solver->shifts.items;
    solver->state.inertias = solver->inertias.items;
    sort_into_blocks(solver, make_blocks(solver));
    solver->kernel = chosen_kernel                           ? chosen_kernel
                     : solver->sorted.count < WORTH_16_LANES ? &UP_TO_8_LANES(kernel)
                                                             : &UP_TO_16_LANES(kernel);
    SIZE_SCRATCH(solver, colour_of, solver->sorted.count);
    parallel_for(solver->blocks.count, colour_block, solver);
    reserve_batches(solver);
    run_stage(solver, TASK_LOAD, PASS_PUSH);
    for (int substep = 1; substep <= solver->substeps; substep++) {
        run_stage(solver,
                  TASK_SOLVE | (substep > 1           ? TASK_ACCELERATE
                                : solver->has_steered ? TASK_SPREAD
                                                      : 0),
                  PASS_PUSH);
        move(&solver->state, 1, solver->state.first_movable);
        run_stage(solver, TASK_MOVE | TASK_SOLVE | (substep == solver->substeps ? TASK_STORE : 0),
                  PASS_RELAX);
    }
    for (int pass = 1; has_rebounds && pass <= REBOUND_PASSES; pass++)
        run_stage(solver, TASK_SOLVE | (pass == REBOUND_PASSES ? TASK_STORE : 0), PASS_REBOUND);
}
