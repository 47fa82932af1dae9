/* Bodies in vector lanes. */
#pragma once

#include "physics/rigid/floats.h"

typedef int32_t Truths __attribute__((vector_size(4 * LANES)));

/* Four numbers of each lane. */
typedef struct Four {
    Floats x, y, z, w;
} Four;

/* EACH_PART lists an expression for each group of four lanes, given the first lane of that group. */
#if LANES == 16
#define EACH_PART(of, ...) of(0, __VA_ARGS__), of(4, __VA_ARGS__), of(8, __VA_ARGS__), of(12, __VA_ARGS__)
#elif LANES == 8
#define EACH_PART(of, ...) of(0, __VA_ARGS__), of(4, __VA_ARGS__)
#else
#define EACH_PART(of, ...) of(0, __VA_ARGS__)
#endif

/* Shuffles within each group of four lanes. From 4 on, a number means a lane of `v`. */
#define SHUFFLE(u, v, a, b, c, d) __builtin_shufflevector(u, v, EACH_PART(PLACES, a, b, c, d))
#define PLACES(first, a, b, c, d) PLACE(first, a), PLACE(first, b), PLACE(first, c), PLACE(first, d)
#define PLACE(first, i) ((first) + (i) % 4 + (i) / 4 * LANES)

KERNEL Four transposed(Four rows) {
    Floats a = SHUFFLE(rows.x, rows.y, 0, 4, 1, 5), b = SHUFFLE(rows.z, rows.w, 0, 4, 1, 5);
    Floats c = SHUFFLE(rows.x, rows.y, 2, 6, 3, 7), d = SHUFFLE(rows.z, rows.w, 2, 6, 3, 7);
    return (Four){SHUFFLE(a, b, 0, 1, 4, 5), SHUFFLE(a, b, 2, 3, 6, 7), SHUFFLE(c, d, 0, 1, 4, 5),
                  SHUFFLE(c, d, 2, 3, 6, 7)};
}

/* `quad(lane)` is the Quad of a lane. */
#define QUAD_OF_PART(first, quad, row) quad((first) + (row))
#define GATHER_ROW(quad, row) lanes_join((const Quad[]){EACH_PART(QUAD_OF_PART, quad, row)})
#define GATHER(quad) \
    transposed((Four){GATHER_ROW(quad, 0), GATHER_ROW(quad, 1), GATHER_ROW(quad, 2), GATHER_ROW(quad, 3)})

/* A slot is kept in the lanes as its offset in bytes, which spares each access a shift. */
KERNEL Quad *quad_at(const Quad *quads, uint32_t offset) {
    return (Quad *)(void *)((char *)quads + offset);
}

KERNEL Four gather(const Quad *quads, const uint32_t *slots) {
#define QUAD(lane) *quad_at(quads, slots[lane])
    return GATHER(QUAD);
#undef QUAD
}

/* The four floats at this offset in each lane's constraint. */
KERNEL Four gather_members(const Link *const *links, size_t offset) {
#define QUAD(lane) *(const Quad *)(const void *)((const char *)links[lane] + offset)
    return GATHER(QUAD);
#undef QUAD
}

KERNEL Floats splat(float value) {
    return (Floats){0} + value;
}

KERNEL Floats choose(Truths condition, Floats yes, Floats no) {
    return (Floats)((condition & (Truths)yes) | (~condition & (Truths)no));
}

KERNEL Floats inverse_or_zero(Floats value) {
    return choose(value > 0, 1 / choose(value > 0, value, splat(1)), splat(0));
}

/* One of the two bodies of each lane's constraint. */
typedef struct Ends {
    uint32_t slots[LANES];
    Floats inverse_mass, inverse_inertia;
} Ends;

/* Fills `links`, with a constraint that does nothing for each empty lane. Returns whether every body can
 * move. */
KERNEL bool load_ends(const KernelState *state, Link *const *lanes, const Link *blank, const Link **links,
                      Ends *a, Ends *b) {
    bool all_move = true;
    for (int lane = 0; lane < LANES; lane++) {
        links[lane] = lanes[lane] ? lanes[lane] : blank;
        a->slots[lane] = links[lane]->a * (uint32_t)sizeof(Quad);
        b->slots[lane] = links[lane]->b * (uint32_t)sizeof(Quad);
        all_move &= (links[lane]->a >= state->first_movable) & (links[lane]->b >= state->first_movable);
    }
    Four of_a = gather(state->inertias, a->slots), of_b = gather(state->inertias, b->slots);
    a->inverse_mass = of_a.x, a->inverse_inertia = of_a.y;
    b->inverse_mass = of_b.x, b->inverse_inertia = of_b.y;
    return all_move;
}

/* Immovable bodies are not written, since other threads read them. */
KERNEL void scatter(const KernelState *state, Quad *quads, const Ends *ends, Four velocities, bool all_move) {
    Four rows = transposed((Four){velocities.x, velocities.y, velocities.z, velocities.z});
    Floats each[] = {rows.x, rows.y, rows.z, rows.w};
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++)
        if (all_move || ends->slots[lane] >= state->first_movable * (uint32_t)sizeof(Quad))
            *quad_at(quads, ends->slots[lane]) = lanes_part(each[lane % 4], lane / 4);
}

KERNEL void scatter_both(const KernelState *state, const Ends *a, const Ends *b, Four of_a, Four of_b,
                         bool all_move) {
    if (all_move) {
        scatter(state, state->velocities, a, of_a, true);
        scatter(state, state->velocities, b, of_b, true);
    } else {
        scatter(state, state->velocities, a, of_a, false);
        scatter(state, state->velocities, b, of_b, false);
    }
}

/* A direction, and each body's arm for it (a Jacobian). */
typedef struct Axis {
    Floats x, y, arm_a, arm_b;
} Axis;

/* How fast a leaves b along it; or, given their shifts, how far it has. */
KERNEL Floats parting(Axis axis, Four a, Four b) {
    return ((a.x - b.x) * axis.x + (a.y - b.y) * axis.y) + (a.z * axis.arm_a - b.z * axis.arm_b);
}

KERNEL Floats mass_along(Axis axis, const Ends *a, const Ends *b) {
    return inverse_or_zero((a->inverse_mass + b->inverse_mass) * (axis.x * axis.x + axis.y * axis.y) +
                           a->inverse_inertia * axis.arm_a * axis.arm_a +
                           b->inverse_inertia * axis.arm_b * axis.arm_b);
}

/* Gives a an impulse and a torque, and b the opposite of those. */
KERNEL void apply(Axis impulse, const Ends *a, const Ends *b, Four *of_a, Four *of_b) {
    of_a->x += a->inverse_mass * impulse.x;
    of_a->y += a->inverse_mass * impulse.y;
    of_a->z += a->inverse_inertia * impulse.arm_a;
    of_b->x -= b->inverse_mass * impulse.x;
    of_b->y -= b->inverse_mass * impulse.y;
    of_b->z -= b->inverse_inertia * impulse.arm_b;
}

KERNEL Axis scaled(Axis axis, Floats factor) {
    return (Axis){axis.x * factor, axis.y * factor, axis.arm_a * factor, axis.arm_b * factor};
}
