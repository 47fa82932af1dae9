#include "physics/arcade/resting.h"

#include "physics/arcade/constraints.h"

/* How often one body passes constraints on. */
enum { VISIT_LIMIT = 8 };

/* Marks the contacts that bounce, and logs the others that press. */
static void classify_contacts(Resting *stage, ArcadeBody *bodies, double seconds) {
    FOR_EACH_ITEM (Contact, contact, stage->narrow->contacts) {
        ArcadeBody *a = &bodies[contact->a], *b = &bodies[contact->b];
        double speed = closing_speed(a, b, contact->normal);
        contact->is_impact |= speed > 0 && restitution(a, b, contact->normal, speed, seconds) > 0;
        if (contact->is_impact || speed <= 0) continue;
        double share = b->base->role == ROLE_DYNAMIC ? mass_of(b) / (mass_of(a) + mass_of(b)) : 1;
        contact_log_add(stage->log, a->base, b->base, contact->normal, 0, RECORD_TOUCHED)->impulse =
            (float)(speed * mass_of(a) * share);
    }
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

void resting_solve(Resting *stage) {
    if (stage->narrow->contacts.count == 0) return;
    arcade_bodies_extend(stage->bodies);
    ArcadeBody *bodies = stage->bodies->list.items;
    classify_contacts(stage, bodies, stage->narrow->set->seconds);
    propagate_constraints(stage, bodies);
    if (axis_islands_solve(&stage->islands, stage->narrow, bodies)) {
        FOR_EACH_ITEM (ArcadeBody, body, stage->bodies->list) body->constraint_count = 0;
        propagate_constraints(stage, bodies);
    }
}
