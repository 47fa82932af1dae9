#include "physics/rigid/islands.h"

#include "physics/common/union_find.h"

/* An island gets more than the fewest substeps only while its constraints times its substeps stay below this.
 * Small ones cost little, and get more anyway: by their constraints, and by their contacts, which are softer
 * than joints. */
enum { WORK_LIMIT = 32768, FEW_CONSTRAINTS = 24, FEW_CONTACTS = 1024 };

/* No body counts as lighter than the heaviest of its island over this, or it could not bear that one. */
#define LOAD_LIMIT 1000

/* Names each body's island, once the constraints have united them. */
static void note_bodies(Islands *islands) {
    const RigidBody *bodies = islands->bodies->list.items;
    uint32_t *island_of = islands->island_of.items;
    RigidIsland *list = islands->list.items;
    for (uint32_t id = 0, count = (uint32_t)islands->list.count; id < count; id++) {
        const RigidBody *body = &bodies[id];
        uint32_t first = island_of[id] = island_of[island_of[id]];
        RigidIsland *island = &list[first];
        float inverse_mass = body->inverse_mass;
        bool is_seed = body->is_seed & !body->is_asleep;
        if (first == id) {
            bool is_ball = !body->isometry & !body->has_joints & !body->is_compound;
            *island = (RigidIsland){inverse_mass, inverse_mass, .has_seed = is_seed, .is_lone_ball = is_ball};
            continue;
        }
        island->is_lone_ball = false;
        island->has_seed |= is_seed;
        if (inverse_mass < island->least_inverse_mass) island->least_inverse_mass = inverse_mass;
        if (inverse_mass > island->most_inverse_mass) island->most_inverse_mass = inverse_mass;
    }
}

static inline void link_bodies(uint32_t *island_of, RigidBody *a, RigidBody *b) {
    if (a->is_dynamic & b->is_dynamic) unite(island_of, a->root, b->root);
    a->is_held = b->is_held = true;
}

static void note_constraints(Islands *islands, const ContactFinder *finder, const Joints *joints) {
    const RigidBody *bodies = islands->bodies->list.items;
    const uint32_t *island_of = islands->island_of.items;
    RigidIsland *list = islands->list.items;
    FOR_EACH_FIXED (const RigidContact, contact, finder->contacts) {
        RigidIsland *island = &list[island_of[contact->roots.a]];
        island->contacts++;
        if (has_rebound(&contact->constraint)) island->has_rebound = true;
    }
    for (size_t i = finder->first_fixed; i < finder->contacts.count; i++) {
        const RigidContact *contact = &finder->contacts.items[i];
        RigidIsland *island = &list[island_of[contact->roots.a]];
        const RigidBody *other = &bodies[contact->roots.b];
        island->is_lone_ball &= other->spin == 0;
        island->has_seed |= other->spin != 0;
        island->is_driven |= is_moving(other);
        island->is_grounded |= contact->constraint.normal_y * bodies[contact->a].gravity < 0;
    }
    FOR_EACH_FIXED (const JointEntry, entry, joints->list) {
        const RigidBody *other = &bodies[entry->a + entry->b - entry->mover];
        if (entry->mover == FLOOR_ID) continue;
        RigidIsland *island = &list[island_of[entry->mover]];
        island->joints++;
        if (other->is_dynamic) continue;
        island->is_grounded = true;
        island->is_driven |= is_moving(other);
    }
}

/* A light body under a heavy one is squeezed, and a light link stretched, by the ratio of their masses over
 * the square of the substeps. */
static uint8_t choose_group(const RigidIsland *island) {
    size_t constraints = (size_t)island->contacts + island->joints;
    float load = island->most_inverse_mass / island->least_inverse_mass;
    int level = constraints <= FEW_CONSTRAINTS ? 2 : island->contacts > 0 && island->contacts <= FEW_CONTACTS;
    level += (load > 2.5F) + (load > 8) + (load > 24);
    while (level >= GROUP_LIMIT / 2 || (level > 0 && constraints * (4U << level) > WORK_LIMIT)) level--;
    return (uint8_t)(2 * level + island->has_rebound);
}

/* Returns whether it left out any body that has a constraint. */
static bool choose_solved(Islands *islands) {
    const uint32_t *island_of = islands->island_of.items;
    RigidIsland *list = islands->list.items;
    bool any_is_dropped = false, has_others = false;
    unsigned groups = 0;
    FOR_EACH_FIXED (RigidBody, body, islands->bodies->list) {
        RigidIsland *island = &list[*island_of++];
        if (!island->has_seed || island->is_lone_ball) {
            any_is_dropped |= body->is_held & body->is_dynamic;
            continue;
        }
        if (!island->has_group) island->group = choose_group(island), island->has_group = true;
        float most = LOAD_LIMIT * island->least_inverse_mass;
        if (body->inverse_mass > most)
            body->inverse_inertia *= most / body->inverse_mass, body->inverse_mass = most;
        groups |= (unsigned)body->is_held << island->group;
        has_others |= !body->is_seed;
        body->group = island->group;
        body->is_grounded = island->is_grounded;
        body->is_solved = true;
    }
    islands->groups = groups;
    islands->has_others = has_others;
    return any_is_dropped;
}

static void drop_unsolved_contacts(const Islands *islands, ContactFinder *finder) {
    size_t kept = 0, first_fixed = 0;
    FOR_EACH_ITEM (const RigidContact, contact, finder->contacts) {
        if (!root_of(islands->bodies, contact->a)->is_solved) continue;
        first_fixed += islands->bodies->list.items[contact->b].is_dynamic;
        if (contact != &finder->contacts.items[kept++]) finder->contacts.items[kept - 1] = *contact;
    }
    finder->contacts.count = kept;
    finder->first_fixed = first_fixed;
}

void islands_build(Islands *islands, ContactFinder *finder, const Joints *joints) {
    RigidBodies *bodies = islands->bodies;
    storage_clear(bodies->set->storage, &islands->list);
    array_resize(&islands->list, bodies->list.count);
    storage_clear(bodies->set->storage, &islands->island_of);
    array_resize(&islands->island_of, bodies->list.count);
    RigidBody *list = bodies->list.items;
    uint32_t *island_of = islands->island_of.items, count = (uint32_t)bodies->list.count;
    for (uint32_t id = 0; id < count; id++) island_of[id] = id;
    FOR_EACH_FIXED (const RigidContact, contact, finder->contacts)
        link_bodies(island_of, &list[contact->roots.a], &list[contact->roots.b]);
    FOR_EACH_FIXED (const JointEntry, entry, joints->list)
        if (entry->mover != FLOOR_ID) link_bodies(island_of, &list[entry->a], &list[entry->b]);
    note_bodies(islands);
    note_constraints(islands, finder, joints);
    if (choose_solved(islands)) drop_unsolved_contacts(islands, finder);
}
