/* Bodies that press on each other along an axis, with nothing immovable to stop them, go on as one at the
 * speed that keeps their momentum. Passing impulses from each to the next would only approach that, the more
 * slowly the longer the row and the more uneven its masses. */
#include "physics/solver.h"

/* Sweeps over the contacts, there and back. What is left after them, the flight deals with. */
enum { SWEEP_LIMIT = 16 };

static double *component(Vector *vector, int axis) {
    return axis == 0 ? &vector->x : &vector->y;
}

static bool is_link_along(const World *world, Contact *contact, int axis) {
    return *component(&contact->normal, 1 - axis) == 0 && !contact->bounces &&
           world->actors.items[contact->b].role == ROLE_DYNAMIC;
}

static bool any_presses(World *world, int axis) {
    FOR_EACH_ITEM (Contact, contact, world->contacts) {
        Vector closing =
            minus(world->actors.items[contact->b].velocity, world->actors.items[contact->a].velocity);
        if (dot(closing, contact->normal) > 0 && is_link_along(world, contact, axis)) return true;
    }
    return false;
}

static Convoy *convoy_of(World *world, uint32_t actor) {
    Convoy *convoys = world->convoys.items;
    while (convoys[actor].parent != actor)
        actor = convoys[actor].parent = convoys[convoys[actor].parent].parent;
    return &convoys[actor];
}

static bool join_if_pressing(World *world, Contact *link, int axis) {
    Convoy *a = convoy_of(world, link->a), *b = convoy_of(world, link->b);
    if ((b->speed - a->speed) * *component(&link->normal, axis) <= 0) return false;
    a->speed = (a->speed * a->mass + b->speed * b->mass) / (a->mass + b->mass);
    a->mass += b->mass;
    b->parent = a->parent;
    return true;
}

static void sort_links(World *world, int axis) {
    world->sorter.entries.count = 0;
    FOR_EACH_ITEM (Contact, contact, world->contacts) {
        if (!is_link_along(world, contact, axis)) continue;
        Vector place =
            plus(world->actors.items[contact->a].position, world->actors.items[contact->b].position);
        sorter_add(&world->sorter, number_key((float)*component(&place, axis)),
                   (size_t)(contact - world->contacts.items));
    }
    sorter_sort(&world->sorter);
}

static void form_along(World *world, int axis) {
    sort_links(world, axis);
    array_resize(&world->convoys, world->actors.count);
    for (uint32_t i = 0; i < world->actors.count; i++) {
        Actor *actor = &world->actors.items[i];
        world->convoys.items[i] = (Convoy){i, actor->tuning->mass, *component(&actor->velocity, axis)};
    }
    size_t count = world->sorter.entries.count;
    bool joined = true;
    for (int sweep = 0; joined && sweep < SWEEP_LIMIT; sweep++) {
        joined = false;
        for (size_t i = 0; i < count; i++) {
            uint32_t link = world->sorter.entries.items[sweep % 2 ? count - 1 - i : i].item;
            joined |= join_if_pressing(world, &world->contacts.items[link], axis);
        }
    }
    FOR_EACH_ACTOR (actor, world)
        *component(&actor->velocity, axis) = convoy_of(world, actor_index(world, actor))->speed;
}

bool form_convoys(World *world) {
    bool formed = false;
    for (int axis = 0; axis < 2; axis++) {
        if (!any_presses(world, axis)) continue;
        form_along(world, axis);
        formed = true;
    }
    return formed;
}
