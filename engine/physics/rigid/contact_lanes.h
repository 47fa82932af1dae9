/* The kernel for contacts. A gap follows the bodies' shifts linearly, so a step needs its shapes only once.
 */
#pragma once

#include "physics/rigid/lanes.h"

/* From one substep to the next, a contact's load may grow by this factor and by what this many pixels per
 * second squared take. More than that is a hit. */
#define LOAD_GROWTH 1.15F
#define LOAD_ACCELERATION 6000.0F

typedef struct PointLanes {
    Floats arm_a, arm_b, mass, first_gap, gap, impulse;
} PointLanes;

typedef struct ContactBatch {
    _Alignas(BATCH_ALIGNMENT) Ends a;
    Ends b;
    Floats normal_x, normal_y, rate, share, total, former;
    bool all_move, has_friction, has_second;
    PointLanes points[2];
    Floats coupling; /* How fast one point parts for a unit impulse at the other. */
    Floats friction, friction_arm_a, friction_arm_b, friction_mass, friction_impulse;
    Floats rebounds[2];
} ContactBatch;

KERNEL Axis normal_axis(const ContactBatch *batch, const PointLanes *point) {
    return (Axis){batch->normal_x, batch->normal_y, point->arm_a, point->arm_b};
}

KERNEL Axis friction_axis(const ContactBatch *batch) {
    return (Axis){-batch->normal_y, batch->normal_x, batch->friction_arm_a, batch->friction_arm_b};
}

KERNEL void load_point(const KernelState *state, ContactBatch *batch, PointLanes *point, Four members,
                       Four *a, Four *b) {
    point->arm_a = members.x, point->arm_b = members.y;
    point->first_gap = point->gap = members.z;
    point->impulse = members.w * state->seconds;
    point->mass = mass_along(normal_axis(batch, point), &batch->a, &batch->b);
    apply(scaled(normal_axis(batch, point), point->impulse), &batch->a, &batch->b, a, b);
}

static void load_contacts(const KernelState *state, void *batches, size_t count, Link *const *lanes) {
    static const ContactConstraint blank = {.points[1].gap = NO_POINT};
    for (ContactBatch *batch = batches; count-- > 0; batch++, lanes += LANES) {
        const Link *links[LANES];
        batch->all_move = load_ends(state, lanes, &blank.link, links, &batch->a, &batch->b);
        Four a = gather(state->velocities, batch->a.slots), b = gather(state->velocities, batch->b.slots);
        Four normal = gather_members(links, offsetof(ContactConstraint, normal_x));
        Four across = gather_members(links, offsetof(ContactConstraint, friction_arm_a));
        Four second = gather_members(links, offsetof(ContactConstraint, points[1]));
        batch->normal_x = normal.x, batch->normal_y = normal.y;
        batch->rate = choose(normal.w > 0, splat(state->stiff_contact.rate), splat(state->contact.rate));
        batch->share = choose(normal.w > 0, splat(state->stiff_contact.share), splat(state->contact.share));
        batch->total = splat(0);
        if (state->has_rebounds) {
            Four rebounds = gather_members(links, offsetof(ContactConstraint, rebounds));
            batch->rebounds[0] = rebounds.x, batch->rebounds[1] = rebounds.y;
        }
        batch->has_friction = lanes_any((Floats)(normal.z > 0));
        batch->has_second = lanes_any((Floats)(second.z < NO_POINT));
        load_point(state, batch, &batch->points[0],
                   gather_members(links, offsetof(ContactConstraint, points)), &a, &b);
        if (batch->has_second) {
            load_point(state, batch, &batch->points[1], second, &a, &b);
            batch->coupling = batch->a.inverse_mass + batch->b.inverse_mass +
                              batch->a.inverse_inertia * batch->points[0].arm_a * second.x +
                              batch->b.inverse_inertia * batch->points[0].arm_b * second.y;
        }
        if (batch->has_friction) {
            batch->friction = normal.z, batch->friction_arm_a = across.x, batch->friction_arm_b = across.y;
            batch->friction_mass = mass_along(friction_axis(batch), &batch->a, &batch->b);
            batch->friction_impulse = across.z * state->seconds;
            apply(scaled(friction_axis(batch), batch->friction_impulse), &batch->a, &batch->b, &a, &b);
        }
        batch->former = batch->points[0].impulse + second.w * state->seconds;
        scatter_both(state, &batch->a, &batch->b, a, b, batch->all_move);
    }
}

/* One point in one pass. */
typedef struct PointDemand {
    Floats excess; /* How much faster than it must it parts. */
    Floats share;
} PointDemand;

/* Bodies that are apart may close exactly their gap in a substep (a speculative contact). A rebound is for
 * the points that have closed it. */
KERNEL PointDemand demand_of(const KernelState *state, const ContactBatch *batch, const PointLanes *point,
                             Four a, Four b, PassKind pass) {
    Floats allowed = lanes_max(point->gap, splat(0)) * (1 / state->seconds);
    if (pass == PASS_PUSH)
        allowed += lanes_max(lanes_min(point->gap, splat(0)) * batch->rate, splat(-state->push_limit));
    if (pass == PASS_REBOUND) {
        Floats rebound = batch->rebounds[point - batch->points];
        allowed = choose((rebound > 0) & (batch->total > 0) & (point->gap < 0.25F), -rebound,
                         lanes_max(allowed, -rebound));
    }
    return (PointDemand){parting(normal_axis(batch, point), a, b) + allowed,
                         pass == PASS_PUSH ? choose(point->gap > 0, splat(1), batch->share) : splat(1)};
}

/* The point's new impulse, if the other's has changed by this much. */
KERNEL Floats impulse_for(const PointLanes *point, PointDemand demand, Floats disturbance) {
    return lanes_max((point->impulse - point->mass * (demand.excess + disturbance)) * demand.share, splat(0));
}

/* Two points are solved together (a block solver), so that a box that lands flat does not start to rock:
 * first as if both pressed, and then each in turn, which is right too when one does not. Points that nearly
 * coincide have no sure joint solution, and start from their old impulses. Returns the change in the sum of
 * the impulses. */
KERNEL Floats solve_points(const KernelState *state, ContactBatch *batch, Four *a, Four *b, PassKind pass) {
    PointLanes *first = &batch->points[0], *second = &batch->points[1];
    PointDemand of_first = demand_of(state, batch, first, *a, *b, pass);
    Floats alone = impulse_for(first, of_first, splat(0)), change = alone - first->impulse;
    if (!batch->has_second) {
        apply(scaled(normal_axis(batch, first), change), &batch->a, &batch->b, a, b);
        first->impulse = alone;
        return change;
    }
    PointDemand of_second = demand_of(state, batch, second, *a, *b, pass);
    Floats coupling = batch->coupling, gain = coupling * second->mass * of_second.share;
    Floats loop = gain * coupling * first->mass * of_first.share;
    Floats guess = impulse_for(second, of_second, coupling * change) - second->impulse;
    guess =
        lanes_max(choose(loop < 0.9F, guess / (1 - lanes_min(loop, splat(0.9F))), guess), -second->impulse);
    Floats one = impulse_for(first, of_first, coupling * guess);
    change = one - first->impulse;
    Floats other = impulse_for(second, of_second, coupling * change), other_change = other - second->impulse;
    Floats sum = change + other_change;
    apply((Axis){batch->normal_x * sum, batch->normal_y * sum,
                 first->arm_a * change + second->arm_a * other_change,
                 first->arm_b * change + second->arm_b * other_change},
          &batch->a, &batch->b, a, b);
    first->impulse = one;
    second->impulse = other;
    return sum;
}

KERNEL void solve_friction(ContactBatch *batch, Floats normal_impulse, Four *a, Four *b) {
    Axis axis = friction_axis(batch);
    Floats grip = batch->friction * normal_impulse;
    Floats impulse = batch->friction_impulse - batch->friction_mass * parting(axis, *a, *b);
    impulse = lanes_min(lanes_max(impulse, -grip), grip);
    apply(scaled(axis, impulse - batch->friction_impulse), &batch->a, &batch->b, a, b);
    batch->friction_impulse = impulse;
}

/* The next substep starts from this one's impulses, which is right for a load but not for a hit: repeating
 * that would fling the bodies apart. So what is kept may only grow so fast, and the rest counts as free
 * motion. */
KERNEL void forget_hits(const KernelState *state, ContactBatch *batch, Floats impulse) {
    PointLanes *first = &batch->points[0], *second = &batch->points[1];
    Floats most = batch->former * LOAD_GROWTH + first->mass * (LOAD_ACCELERATION * state->seconds);
    batch->former = lanes_min(impulse, most);
    if (!lanes_any((Floats)(impulse > most))) return;
    Floats lost = choose(impulse > most, 1 - most / impulse, splat(0));
    Four a = gather(state->free, batch->a.slots), b = gather(state->free, batch->b.slots);
    for (PointLanes *point = first; point <= (batch->has_second ? second : first); point++) {
        apply(scaled(normal_axis(batch, point), point->impulse * lost), &batch->a, &batch->b, &a, &b);
        point->impulse -= point->impulse * lost;
    }
    if (batch->has_friction) {
        apply(scaled(friction_axis(batch), batch->friction_impulse * lost), &batch->a, &batch->b, &a, &b);
        batch->friction_impulse -= batch->friction_impulse * lost;
    }
    scatter(state, state->free, &batch->a, a, false);
    scatter(state, state->free, &batch->b, b, false);
}

KERNEL void solve_contact_batch(const KernelState *state, ContactBatch *batch, PassKind pass) {
    PointLanes *first = &batch->points[0], *second = &batch->points[1];
    if (pass == PASS_RELAX) {
        Four a = gather(state->shifts, batch->a.slots), b = gather(state->shifts, batch->b.slots);
        first->gap = first->first_gap + parting(normal_axis(batch, first), a, b);
        if (batch->has_second) second->gap = second->first_gap + parting(normal_axis(batch, second), a, b);
    }
    Four a = gather(state->velocities, batch->a.slots), b = gather(state->velocities, batch->b.slots);
    Floats change = solve_points(state, batch, &a, &b, pass);
    Floats impulse = batch->has_second ? first->impulse + second->impulse : first->impulse;
    if (batch->has_friction) solve_friction(batch, impulse, &a, &b);
    if (pass != PASS_PUSH) batch->total += pass == PASS_RELAX ? impulse : change;
    scatter_both(state, &batch->a, &batch->b, a, b, batch->all_move);
    if (pass == PASS_RELAX) forget_hits(state, batch, impulse);
}

static void solve_contacts(const KernelState *shared, void *batches, size_t count, PassKind pass) {
    KernelState state = *shared;
    ContactBatch *batch = batches, *end = batch + count;
    if (pass == PASS_PUSH)
        for (; batch < end; batch++) solve_contact_batch(&state, batch, PASS_PUSH);
    else if (pass == PASS_RELAX)
        for (; batch < end; batch++) solve_contact_batch(&state, batch, PASS_RELAX);
    else
        for (; batch < end; batch++) solve_contact_batch(&state, batch, PASS_REBOUND);
}

static void store_contacts(const KernelState *state, void *batches, size_t count, Link *const *lanes,
                           PassKind pass) {
    float rate = 1 / state->seconds;
    for (const ContactBatch *batch = batches; count-- > 0; batch++, lanes += LANES) {
        const PointLanes *points = batch->points;
        Floats first = points[0].impulse * rate,
               second = batch->has_second ? points[1].impulse * rate : splat(0);
        Floats friction = batch->has_friction ? batch->friction_impulse * rate : splat(0);
        Floats gap = batch->has_second ? lanes_min(points[0].gap, points[1].gap) : points[0].gap;
        for (int lane = 0; lane < LANES && lanes[lane]; lane++) {
            ContactConstraint *contact = (ContactConstraint *)lanes[lane];
            contact->impulse = batch->total[lane];
            if (pass == PASS_REBOUND) continue;
            contact->points[0].force = first[lane];
            contact->points[1].force = second[lane];
            contact->friction_force = friction[lane];
            contact->end_gap = gap[lane];
        }
    }
}
