/* The kernels for pivots and rows. Their anchors turn with the bodies, once for each substep. The solver
 * repeats the last substep's impulses body by body, along the directions that they had then, so a constraint
 * that turns applies the difference. */
#pragma once

#include "physics/rigid/lanes.h"

typedef struct Planar {
    Floats x, y;
} Planar;

/* By way of a series for the tangent of half the angle, which keeps the length exactly. */
KERNEL Planar turn_by(Floats angle) {
    Floats half = lanes_min(lanes_max(angle * 0.5F, splat(-2)), splat(2)), square = half * half;
    Floats tangent = half + half * square * (1.0F / 3 + square * (2.0F / 15 + square * (17.0F / 315)));
    Floats scale = 2 / (1 + tangent * tangent);
    return (Planar){scale - 1, scale * tangent};
}

KERNEL Planar rotated(Planar a, Planar turn) {
    return (Planar){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

KERNEL Floats crossed(Planar a, Planar b) {
    return a.x * b.y - a.y * b.x;
}

/* From each centre of mass to its anchor, and from b's anchor to a's. */
typedef struct Anchors {
    Planar a, b, apart;
} Anchors;

KERNEL Anchors anchors_now(const Anchors *first, Four shift_a, Four shift_b, Planar turn_b) {
    Planar a = rotated(first->a, turn_by(shift_a.z)), b = rotated(first->b, turn_b);
    Planar apart = {first->apart.x + (shift_a.x - shift_b.x) + ((a.x - first->a.x) - (b.x - first->b.x)),
                    first->apart.y + (shift_a.y - shift_b.y) + ((a.y - first->a.y) - (b.y - first->b.y))};
    return (Anchors){a, b, apart};
}

/* The impulse of the whole step so far, once a pass has changed that of its substep. */
KERNEL Floats add_up(Floats total, Floats old, Floats new, PassKind pass) {
    return pass == PASS_PUSH ? total : pass == PASS_RELAX ? total + new : total + (new - old);
}

typedef struct PivotBatch {
    _Alignas(BATCH_ALIGNMENT) Ends a;
    Ends b;
    Anchors first, now;
    Floats mass_xx, mass_xy, mass_yy;
    Floats spin_a, spin_b; /* What the latest turn adds to the bodies' spins. */
    Floats rate, share, is_spring, impulse_limit;
    Planar impulse, total;
    bool all_move, has_limit;
} PivotBatch;

KERNEL void apply_at_pivot(const PivotBatch *batch, Planar impulse, Four *a, Four *b) {
    Axis axis = {impulse.x, impulse.y, crossed(batch->now.a, impulse), crossed(batch->now.b, impulse)};
    apply(axis, &batch->a, &batch->b, a, b);
}

static void load_pivots(const KernelState *state, void *batches, size_t count, Link *const *lanes) {
    static const PivotConstraint blank = {.force_limit = INFINITY};
    for (PivotBatch *batch = batches; count-- > 0; batch++, lanes += LANES) {
        const Link *links[LANES];
        batch->all_move = load_ends(state, lanes, &blank.link, links, &batch->a, &batch->b);
        Four anchors = gather_members(links, offsetof(PivotConstraint, anchor_a_x));
        Four apart = gather_members(links, offsetof(PivotConstraint, apart_x));
        Four soft = gather_members(links, offsetof(PivotConstraint, softness));
        batch->first = batch->now =
            (Anchors){{anchors.x, anchors.y}, {anchors.z, anchors.w}, {apart.x, apart.y}};
        batch->impulse = (Planar){apart.z * state->seconds, apart.w * state->seconds};
        batch->total = (Planar){splat(0), splat(0)};
        batch->rate = soft.x, batch->share = soft.y, batch->is_spring = soft.z;
        batch->impulse_limit = soft.w * state->seconds;
        batch->has_limit = lanes_any((Floats)(soft.w < INFINITY));
        Four a = gather(state->velocities, batch->a.slots), b = gather(state->velocities, batch->b.slots);
        apply_at_pivot(batch, batch->impulse, &a, &b);
        scatter_both(state, &batch->a, &batch->b, a, b, batch->all_move);
    }
}

KERNEL void turn_pivots(const KernelState *state, PivotBatch *batch) {
    Four shift_a = gather(state->shifts, batch->a.slots), shift_b = gather(state->shifts, batch->b.slots);
    Anchors old = batch->now, now = anchors_now(&batch->first, shift_a, shift_b, turn_by(shift_b.z));
    Floats of_a = batch->a.inverse_inertia, of_b = batch->b.inverse_inertia;
    batch->spin_a = of_a * crossed((Planar){now.a.x - old.a.x, now.a.y - old.a.y}, batch->impulse);
    batch->spin_b = of_b * crossed((Planar){now.b.x - old.b.x, now.b.y - old.b.y}, batch->impulse);
    Floats linear = batch->a.inverse_mass + batch->b.inverse_mass;
    Floats xx = linear + of_a * now.a.y * now.a.y + of_b * now.b.y * now.b.y;
    Floats yy = linear + of_a * now.a.x * now.a.x + of_b * now.b.x * now.b.x;
    Floats xy = of_a * now.a.x * now.a.y + of_b * now.b.x * now.b.y;
    Floats scale = inverse_or_zero(xx * yy - xy * xy);
    batch->mass_xx = yy * scale, batch->mass_xy = xy * scale, batch->mass_yy = xx * scale;
    batch->now = now;
}

KERNEL void solve_pivot_batches(KernelState state, PivotBatch *batch, size_t count, PassKind pass) {
    for (size_t i = 0; pass == PASS_PUSH && i < count; i++) turn_pivots(&state, &batch[i]);
    for (; count > 0; count--, batch++) {
        Four a = gather(state.velocities, batch->a.slots), b = gather(state.velocities, batch->b.slots);
        if (pass == PASS_PUSH) a.z += batch->spin_a, b.z -= batch->spin_b;
        const Anchors *now = &batch->now;
        Floats rate = pass == PASS_PUSH ? batch->rate : batch->rate * batch->is_spring;
        Floats share =
            pass == PASS_PUSH ? batch->share : choose(batch->is_spring > 0, batch->share, splat(1));
        Floats x = (a.x - b.x) - (a.z * now->a.y - b.z * now->b.y) + rate * now->apart.x;
        Floats y = (a.y - b.y) + (a.z * now->a.x - b.z * now->b.x) + rate * now->apart.y;
        Planar impulse = {share * (batch->impulse.x - (batch->mass_xx * x + batch->mass_xy * y)),
                          share * (batch->impulse.y - (batch->mass_xy * x + batch->mass_yy * y))};
        if (batch->has_limit) {
            Floats size = lanes_sqrt(impulse.x * impulse.x + impulse.y * impulse.y);
            Floats kept = choose(size > batch->impulse_limit, batch->impulse_limit / size, splat(1));
            impulse = (Planar){impulse.x * kept, impulse.y * kept};
        }
        apply_at_pivot(batch, (Planar){impulse.x - batch->impulse.x, impulse.y - batch->impulse.y}, &a, &b);
        batch->total = (Planar){add_up(batch->total.x, batch->impulse.x, impulse.x, pass),
                                add_up(batch->total.y, batch->impulse.y, impulse.y, pass)};
        batch->impulse = impulse;
        scatter_both(&state, &batch->a, &batch->b, a, b, batch->all_move);
    }
}

static void solve_pivots(const KernelState *state, void *batches, size_t count, PassKind pass) {
    if (pass == PASS_PUSH)
        solve_pivot_batches(*state, batches, count, PASS_PUSH);
    else
        solve_pivot_batches(*state, batches, count, pass == PASS_RELAX ? PASS_RELAX : PASS_REBOUND);
}

static void store_pivots(const KernelState *state, void *batches, size_t count, Link *const *lanes,
                         PassKind pass) {
    for (const PivotBatch *batch = batches; count-- > 0; batch++, lanes += LANES) {
        Floats x = batch->impulse.x / state->seconds, y = batch->impulse.y / state->seconds;
        Floats mean_x = batch->total.x * state->step_rate, mean_y = batch->total.y * state->step_rate;
        for (int lane = 0; lane < LANES && lanes[lane]; lane++) {
            PivotConstraint *pivot = (PivotConstraint *)lanes[lane];
            pivot->mean_x = mean_x[lane], pivot->mean_y = mean_y[lane];
            if (pass != PASS_REBOUND) pivot->force_x = x[lane], pivot->force_y = y[lane];
        }
    }
}

typedef struct RowBatch {
    _Alignas(BATCH_ALIGNMENT) Ends a;
    Ends b;
    Anchors first;
    Planar first_axis;
    Floats offset, turning, is_radial, speed, rate, share, is_spring, least, most;
    Axis axis;
    Floats measure, mass, impulse, total;
    bool all_move;
} RowBatch;

KERNEL void turn_rows(const KernelState *state, RowBatch *batch, Four *a, Four *b) {
    Four shift_a = gather(state->shifts, batch->a.slots), shift_b = gather(state->shifts, batch->b.slots);
    Planar turn_b = turn_by(shift_b.z), along = rotated(batch->first_axis, turn_b);
    Anchors now = anchors_now(&batch->first, shift_a, shift_b, turn_b);
    Floats shrink = inverse_or_zero(lanes_sqrt(now.apart.x * now.apart.x + now.apart.y * now.apart.y));
    Truths is_radial = batch->is_radial > 0;
    along = (Planar){choose(is_radial, now.apart.x * shrink, along.x),
                     choose(is_radial, now.apart.y * shrink, along.y)};
    Planar from_b = {now.b.x + now.apart.x, now.b.y + now.apart.y};
    Axis old = batch->axis;
    Axis axis = {along.x, along.y, crossed(now.a, along) + batch->turning,
                 crossed(from_b, along) + batch->turning};
    Axis change = {axis.x - old.x, axis.y - old.y, axis.arm_a - old.arm_a, axis.arm_b - old.arm_b};
    apply(scaled(change, batch->impulse), &batch->a, &batch->b, a, b);
    batch->axis = axis;
    batch->mass = mass_along(axis, &batch->a, &batch->b);
    batch->measure = batch->offset + (now.apart.x * along.x + now.apart.y * along.y) +
                     batch->turning * (shift_a.z - shift_b.z);
}

static void load_rows(const KernelState *state, void *batches, size_t count, Link *const *lanes) {
    static const RowConstraint blank = {.force = 0};
    for (RowBatch *batch = batches; count-- > 0; batch++, lanes += LANES) {
        const Link *links[LANES];
        batch->all_move = load_ends(state, lanes, &blank.link, links, &batch->a, &batch->b);
        Four anchors = gather_members(links, offsetof(RowConstraint, anchor_a_x));
        Four apart = gather_members(links, offsetof(RowConstraint, apart_x));
        Four terms = gather_members(links, offsetof(RowConstraint, offset));
        Four soft = gather_members(links, offsetof(RowConstraint, softness));
        Four bounds = gather_members(links, offsetof(RowConstraint, least));
        batch->first = (Anchors){{anchors.x, anchors.y}, {anchors.z, anchors.w}, {apart.x, apart.y}};
        batch->first_axis = (Planar){apart.z, apart.w};
        batch->offset = terms.x, batch->turning = terms.y, batch->is_radial = terms.z, batch->speed = terms.w;
        batch->rate = soft.x, batch->share = soft.y, batch->is_spring = soft.z;
        batch->impulse = soft.w * state->seconds;
        batch->total = splat(0);
        batch->least = bounds.x * state->seconds, batch->most = bounds.y * state->seconds;
        batch->axis = (Axis){splat(0), splat(0), splat(0), splat(0)};
        Four a = gather(state->velocities, batch->a.slots), b = gather(state->velocities, batch->b.slots);
        turn_rows(state, batch, &a, &b);
        scatter_both(state, &batch->a, &batch->b, a, b, batch->all_move);
    }
}

/* A limit that has not been reached lets the measure come exactly up to it in a substep. */
static void solve_rows(const KernelState *shared, void *batches, size_t count, PassKind pass) {
    KernelState state = *shared;
    for (RowBatch *batch = batches; count-- > 0; batch++) {
        Four a = gather(state.velocities, batch->a.slots), b = gather(state.velocities, batch->b.slots);
        if (pass == PASS_PUSH) turn_rows(&state, batch, &a, &b);
        Truths is_soft = batch->is_spring >= splat(pass == PASS_PUSH ? 0.0F : 1.0F);
        Truths is_slack =
            ((batch->least == 0) & (batch->measure > 0)) | ((batch->most == 0) & (batch->measure < 0));
        Floats rate = choose(is_slack, splat(1 / state.seconds), choose(is_soft, batch->rate, splat(0)));
        Floats share = choose(is_soft & ~is_slack, batch->share, splat(1));
        Floats excess = parting(batch->axis, a, b) - batch->speed + rate * batch->measure;
        Floats impulse = share * (batch->impulse - batch->mass * excess);
        impulse = lanes_min(lanes_max(impulse, batch->least), batch->most);
        apply(scaled(batch->axis, impulse - batch->impulse), &batch->a, &batch->b, &a, &b);
        batch->total = add_up(batch->total, batch->impulse, impulse, pass);
        batch->impulse = impulse;
        scatter_both(&state, &batch->a, &batch->b, a, b, batch->all_move);
    }
}

static void store_rows(const KernelState *state, void *batches, size_t count, Link *const *lanes,
                       PassKind pass) {
    for (const RowBatch *batch = batches; count-- > 0; batch++, lanes += LANES)
        for (int lane = 0; lane < LANES && lanes[lane]; lane++) {
            RowConstraint *row = (RowConstraint *)lanes[lane];
            float mean = batch->total[lane] * state->step_rate;
            row->mean_x = batch->axis.x[lane] * mean, row->mean_y = batch->axis.y[lane] * mean;
            if (pass != PASS_REBOUND) row->force = batch->impulse[lane] / state->seconds;
        }
}
