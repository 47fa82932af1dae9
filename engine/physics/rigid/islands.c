#include "physics/rigid/islands.h"

#include "physics/common/union_find.h"

/* An island gets more than the fewest substeps only while its constraints times its substeps stay below this.
 * Small ones cost little, and get more anyway: by their constraints, and by their contacts, which are softer
 * than joints. */
enum { WORK_LIMIT = 32768, FEW_CONSTRAINTS = 24, FEW_CONTACTS = 1024 };

/* No body counts as lighter than the heaviest of its island over this, or it could not bear that one. */
#define LOAD_LIMIT 1000

static void link_bodies(Islands *islands, RigidBody *a, RigidBody *b) {
    a->is_held = b->is_held = true;
    if (a->is_dynamic & b->is_dynamic) unite(islands->island_of.items, a->root, b->root);
}

static void note_bodies(Islands *islands) {
    for (uint32_t id = 0; id < islands->list.count; id++) {
        const RigidBody *body = &islands->bodies->list.items[id];
        uint32_t first = islands->island_of.items[id] =
            islands->island_of.items[islands->island_of.items[id]];
        RigidIsland *island = &islands->list.items[first];
        if (first == id)
            *island = (RigidIsland){body->inverse_mass, .most_inverse_mass = body->inverse_mass,
                                    .is_lone_ball = true};
        island->is_lone_ball &= (first == id) & !body->base->turned & !body->has_joints & !body->is_compound;
        island->has_seed |= body->is_seed & !body->is_asleep;
        if (body->inverse_mass < island->least_inverse_mass) island->least_inverse_mass = body->inverse_mass;
        if (body->inverse_mass > island->most_inverse_mass) island->most_inverse_mass = body->inverse_mass;
    }
}

static void note_constraints(Islands *islands, const ContactFinder *finder, const Joints *joints) {
    const RigidBody *bodies = islands->bodies->list.items;
    FOR_EACH_ITEM (const RigidContact, contact, finder->contacts) {
        RigidIsland *island = island_at(islands, bodies[contact->a].root);
        island->constraints++, island->contacts++;
        island->has_rebound |= has_rebound(&contact->constraint);
        if (bodies[contact->b].is_dynamic) continue;
        island->is_lone_ball &= bodies[contact->b].spin == 0;
        island->has_seed |= bodies[contact->b].spin != 0;
        island->is_driven |= is_moving(&bodies[contact->b]);
        island->is_grounded |= contact->constraint.normal_y * bodies[contact->a].gravity < 0;
    }
    FOR_EACH_ITEM (const JointEntry, entry, joints->list) {
        const RigidBody *mover = joint_mover(joints, entry);
        if (!mover) continue;
        const RigidBody *other = &bodies[entry->a + entry->b - mover->root];
        RigidIsland *island = island_at(islands, mover->root);
        island->constraints++;
        island->is_driven |= entry->joint->motor != INFINITY && entry->joint->motor != 0;
        island->is_grounded |= !other->is_dynamic;
        island->is_driven |= !other->is_dynamic && is_moving(other);
    }
}

/* A light body under a heavy one is squeezed, and a light link stretched, by the ratio of their masses over
 * the square of the substeps. */
static uint8_t choose_group(const RigidIsland *island) {
    float load = island->most_inverse_mass / island->least_inverse_mass;
    int level =
        island->constraints <= FEW_CONSTRAINTS ? 2 : island->contacts > 0 && island->contacts <= FEW_CONTACTS;
    level += (load > 2.5F) + (load > 8) + (load > 24);
    while (level >= GROUP_LIMIT / 2 ||
           (level > 0 && (size_t)island->constraints * (4U << level) > WORK_LIMIT))
        level--;
    return (uint8_t)(2 * level + island->has_rebound);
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
    for (uint32_t id = 0; id < bodies->list.count; id++) islands->island_of.items[id] = id;
    FOR_EACH_ITEM (const RigidContact, contact, finder->contacts)
        link_bodies(islands, root_of(bodies, contact->a), root_of(bodies, contact->b));
    FOR_EACH_ITEM (const JointEntry, entry, joints->list)
        if (entry->a != entry->b)
            link_bodies(islands, &bodies->list.items[entry->a], &bodies->list.items[entry->b]);
    note_bodies(islands);
    note_constraints(islands, finder, joints);
    bool any_is_dropped = false;
    islands->groups = 0;
    for (uint32_t id = 0; id < bodies->list.count; id++) {
        RigidBody *body = &bodies->list.items[id];
        RigidIsland *island = island_at(islands, id);
        island->has_seed &= !island->is_lone_ball;
        any_is_dropped |= body->is_held & body->is_dynamic & !island->has_seed;
        if (!island->has_seed) continue;
        if (islands->island_of.items[id] == id) island->group = choose_group(island);
        float excess = body->inverse_mass / (LOAD_LIMIT * island->least_inverse_mass);
        if (excess > 1) body->inverse_mass /= excess, body->inverse_inertia /= excess;
        body->is_solved = true;
        body->is_grounded = island->is_grounded;
        body->group = island->group;
        islands->groups |= (unsigned)body->is_held << body->group;
    }
    if (any_is_dropped) drop_unsolved_contacts(islands, finder);
}
