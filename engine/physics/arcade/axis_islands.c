#include "physics/arcade/axis_islands.h"

/* Passes over the contacts, there and back. What still presses after them becomes an impact. */
enum { PASS_LIMIT = 16 };

static double component(Vector vector, int axis) {
    return axis == 0 ? vector.x : vector.y;
}

static bool can_join(const SolverSet *set, const Contact *contact, int axis) {
    return component(contact->normal, 1 - axis) == 0 && !contact->is_impact &&
           solver_body(set, contact->b)->role == ROLE_DYNAMIC;
}

static bool any_presses(const NarrowPhase *narrow, const ArcadeBody *bodies, int axis) {
    FOR_EACH_ITEM (const Contact, contact, narrow->contacts)
        if (can_join(narrow->set, contact, axis) &&
            closing_speed(&bodies[contact->a], &bodies[contact->b], contact->normal) > 0)
            return true;
    return false;
}

static Island *island_of(Island *nodes, uint32_t id) {
    while (nodes[id].parent != id) id = nodes[id].parent = nodes[nodes[id].parent].parent;
    return &nodes[id];
}

static bool join_if_pressing(Island *nodes, const Contact *contact, int axis) {
    Island *a = island_of(nodes, contact->a), *b = island_of(nodes, contact->b);
    if ((b->speed - a->speed) * component(contact->normal, axis) <= 0) return false;
    a->speed = (a->speed * a->mass + b->speed * b->mass) / (a->mass + b->mass);
    a->mass += b->mass;
    b->parent = a->parent;
    return true;
}

static void sort_contacts(Sorter *order, const NarrowPhase *narrow, int axis) {
    const SolverSet *set = narrow->set;
    sorter_clear(order, set->storage);
    FOR_EACH_ITEM (const Contact, contact, narrow->contacts) {
        if (!can_join(set, contact, axis)) continue;
        Vector place = plus(solver_body(set, contact->a)->position, solver_body(set, contact->b)->position);
        sorter_add(order, number_key((float)component(place, axis)), contact - narrow->contacts.items);
    }
    sorter_sort(order);
}

static void solve_along(AxisIslands *islands, const NarrowPhase *narrow, ArcadeBody *bodies, int axis) {
    sort_contacts(&islands->order, narrow, axis);
    storage_clear(narrow->set->storage, &islands->nodes);
    for (uint32_t id = 0; id < narrow->set->bodies.count; id++)
        *array_push(&islands->nodes) =
            (Island){id, mass_of(&bodies[id]), component(bodies[id].velocity, axis)};
    size_t count = islands->order.entries.count;
    bool joined = true;
    for (int pass = 0; joined && pass < PASS_LIMIT; pass++) {
        joined = false;
        for (size_t i = 0; i < count; i++) {
            uint32_t contact = islands->order.entries.items[pass % 2 ? count - 1 - i : i].item;
            joined |= join_if_pressing(islands->nodes.items, &narrow->contacts.items[contact], axis);
        }
    }
    for (uint32_t id = 0; id < islands->nodes.count; id++)
        *(axis == 0 ? &bodies[id].velocity.x : &bodies[id].velocity.y) =
            island_of(islands->nodes.items, id)->speed;
}

bool axis_islands_solve(AxisIslands *islands, const NarrowPhase *narrow, ArcadeBody *bodies) {
    bool across = any_presses(narrow, bodies, 0);
    if (across) solve_along(islands, narrow, bodies, 0);
    bool down = any_presses(narrow, bodies, 1);
    if (down) solve_along(islands, narrow, bodies, 1);
    return across || down;
}
