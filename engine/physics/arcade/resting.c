#include "physics/arcade/resting.h"

#include "physics/arcade/constraints.h"

/* How often one body passes constraints on, and how many iterations of impulses a heap gets. */
enum { VISIT_LIMIT = 8, HEAP_ITERATIONS = 4 };

/* Pixels per second that are only rounding. */
#define STILL 1e-7

/* Marks the contacts that bounce. Returns whether any two dynamic bodies lean on each other at a slant. */
static bool classify_contacts(Resting *stage, ArcadeBody *bodies, double seconds) {
    bool has_heap = false;
    FOR_EACH_ITEM (Contact, contact, stage->narrow->contacts) {
        ArcadeBody *a = &bodies[contact->a], *b = &bodies[contact->b];
        double speed = closing_speed(a, b, contact->normal);
        contact->is_impact |= speed > 0 && restitution(a, b, contact->normal, speed, seconds) > 0;
        if (contact->is_impact) continue;
        if (speed > 0) contact_log_add(stage->log, a->base, b->base, contact->normal, 0, RECORD_TOUCHED);
        if (is_oblique(contact->normal) && b->base->role == ROLE_DYNAMIC)
            has_heap = a->in_heap = b->in_heap = true;
    }
    return has_heap;
}

static void clear_queue(Resting *stage) {
    const SolverSet *set = stage->narrow->set;
    storage_clear(set->storage, &stage->queue);
    storage_zero(set->storage, &stage->marks, set->bodies.count);
}

static void enqueue(Resting *stage, uint32_t id) {
    QueueMark *mark = &stage->marks.items[id];
    if (mark->queued || mark->visits == VISIT_LIMIT) return;
    *mark = (QueueMark){mark->visits + 1, true};
    *array_push(&stage->queue) = id;
}

static bool is_redundant(const ArcadeBody *body, Constraint new) {
    FOR_EACH_CONSTRAINT (const Constraint, old, body)
        if (old->normal.x == new.normal.x && old->normal.y == new.normal.y && old->speed >= new.speed)
            return true;
    return false;
}

/* Constrains each neighbour that presses on the body in a direction in which it is blocked. */
static void constrain_neighbours(Resting *stage, ArcadeBody *bodies, uint32_t id) {
    stage->marks.items[id].queued = false;
    FOR_EACH_CONTACT_OF (contact, stage->narrow, id) {
        Constraint constraint = {.direct = false};
        uint32_t other = contact_other(contact, id, &constraint.normal);
        if (contact->is_impact || closing_speed(&bodies[other], &bodies[id], constraint.normal) < 0) continue;
        if (!constraints_block(&bodies[id], opposite(constraint.normal), &constraint.role)) continue;
        constraint.speed = propagated_speed(&bodies[id], constraint);
        if (is_redundant(&bodies[other], constraint)) continue;
        constraints_add(&bodies[other], constraint);
        constraints_solve(&bodies[other]);
        enqueue(stage, other);
    }
}

static void propagate_constraints(Resting *stage, ArcadeBody *bodies) {
    clear_queue(stage);
    FOR_EACH_ITEM (const Contact, contact, stage->narrow->contacts) {
        const SolverBody *b = solver_body(stage->narrow->set, contact->b);
        if (b->role == ROLE_DYNAMIC || contact->is_impact) continue;
        Vector normal = contact->normal;
        constraints_add(&bodies[contact->a], (Constraint){normal, dot(b->motion, normal), b->role, true});
        enqueue(stage, contact->a);
    }
    FOR_EACH_ITEM (const uint32_t, id, stage->queue) constraints_solve(&bodies[*id]);
    for (size_t i = 0; i < stage->queue.count; i++)
        constrain_neighbours(stage, bodies, stage->queue.items[i]);
}

/* Lists the bodies of every heap, and all that touch them in turn, from the lowest up. */
static void sort_heaps(Sorter *order, const NarrowPhase *narrow, ArcadeBody *bodies) {
    sorter_clear(order, narrow->set->storage);
    for (size_t id = 0; id < narrow->set->bodies.count; id++)
        if (bodies[id].in_heap) sorter_add(order, 0, id);
    for (size_t next = 0; next < order->entries.count; next++) {
        uint32_t id = order->entries.items[next].item;
        Box box = box_at(bodies[id].base, 0);
        double height = (box.top + box.bottom) * (bodies[id].base->gravity < 0 ? 1 : -1);
        order->entries.items[next].key = number_key((float)height);
        FOR_EACH_CONTACT_OF (contact, narrow, id) {
            uint32_t other = contact->a == id ? contact->b : contact->a;
            if (bodies[other].in_heap || contact->is_impact) continue;
            bodies[other].in_heap = true;
            sorter_add(order, 0, other);
        }
    }
    sorter_sort(order);
}

/* A ball in a heap that stands on something takes the others as immovable. It is only ever slowed by them,
 * and stopped if that takes too many visits, so a heap comes to rest. */
static void settle_on_heap(Resting *stage, ArcadeBody *bodies, uint32_t id) {
    ArcadeBody *body = &bodies[id];
    const Vector *carry = &body->base->carry;
    Vector normal;
    stage->marks.items[id].queued = false;
    FOR_EACH_CONTACT_OF (contact, stage->narrow, id) {
        const ArcadeBody *other = &bodies[contact_other(contact, id, &normal)];
        if (contact->is_impact || !other->grounded) continue;
        normal = opposite(normal);
        join_rider(body, other);
        double speed = lesser(dot(other->velocity, normal), dot(*carry, normal));
        body->grounded = true;
        if (dot(body->velocity, normal) <= speed)
            constraints_add(body, (Constraint){normal, speed, ROLE_DYNAMIC, false});
    }
    if (!body->grounded) return;
    constraints_hold_down(body, stage->narrow->set->seconds);
    if (stage->marks.items[id].visits == VISIT_LIMIT) body->velocity = *carry;
    constraints_solve(body);
    FOR_EACH_CONTACT_OF (contact, stage->narrow, id) {
        uint32_t other = contact_other(contact, id, &normal);
        if (contact->is_impact || closing_speed(&bodies[other], body, normal) <= STILL) continue;
        enqueue(stage, other);
        if (bodies[other].grounded && dot(minus(body->velocity, *carry), normal) > STILL) enqueue(stage, id);
    }
}

static void solve_heaps(Resting *stage, ArcadeBody *bodies) {
    sort_heaps(&stage->heap_order, stage->narrow, bodies);
    for (int iteration = 0; iteration < HEAP_ITERATIONS; iteration++)
        FOR_EACH_ITEM (const Keyed, entry, stage->heap_order.entries)
            FOR_EACH_CONTACT_OF (contact, stage->narrow, entry->item)
                if (contact->a == entry->item && !contact->is_impact)
                    exchange_impulse(&bodies[contact->a], &bodies[contact->b], contact->normal, 0);
    clear_queue(stage);
    FOR_EACH_ITEM (const Keyed, entry, stage->heap_order.entries) {
        ArcadeBody *body = &bodies[entry->item];
        body->grounded = body->constraint_count > 0 && body->base->gravity != 0;
        if (body->base->gravity != 0) enqueue(stage, entry->item);
    }
    for (size_t i = 0; i < stage->queue.count; i++) settle_on_heap(stage, bodies, stage->queue.items[i]);
}

void resting_solve(Resting *stage) {
    if (stage->narrow->contacts.count == 0) return;
    arcade_bodies_extend(stage->bodies);
    ArcadeBody *bodies = stage->bodies->list.items;
    bool has_heap = classify_contacts(stage, bodies, stage->narrow->set->seconds);
    propagate_constraints(stage, bodies);
    if (axis_islands_solve(&stage->islands, stage->narrow, bodies)) {
        FOR_EACH_ITEM (ArcadeBody, body, stage->bodies->list) body->constraint_count = 0;
        propagate_constraints(stage, bodies);
    }
    if (has_heap) solve_heaps(stage, bodies);
}
