#include "scene/joint.h"

void joint_forget_forces(void *self) {
    Joint *joint = self;
    memset(joint->forces, 0, sizeof joint->forces);
    joint->tension = 0;
}

const ObjectClass joint_class = {
    .size = sizeof(Joint),
    .state_end = offsetof(Joint, forces),
    .defaults = &(const Joint){.low = -INFINITY,
                               .high = INFINITY,
                               .motor = INFINITY,
                               .force_limit = INFINITY,
                               .breaking_force = INFINITY},
    .references = (const Reference[]){{offsetof(Joint, next), false}, {0, false}},
    .restored = joint_forget_forces,
};

static void note_change(Joint *joint) {
    Store *store = object_store(joint);
    store->joint_revision++;
    store_note_edit(store, joint);
}

bool joint_attach(Joint *joint) {
    Figure *figure = figure_follow(joint->a);
    size_t count = 0;
    FOR_EACH_JOINT(other, figure) count++;
    if (count >= JOINTS_OF_FIGURE_LIMIT) return false;
    object_assign(&joint->next, figure->extras->joints);
    object_assign(&figure->extras->joints, joint);
    note_change(joint);
    return true;
}

/* The member that points to the joint, or NULL. */
static Joint **place_in_chain(const Joint *joint) {
    const Figure *figure = figure_follow(joint->a);
    if (!figure || !figure->extras) return NULL;
    Joint **place = &figure->extras->joints;
    while (*place && *place != joint) place = &(*place)->next;
    return *place ? place : NULL;
}

void joint_end(Joint *joint) {
    Joint **place = place_in_chain(joint);
    if (!place) return;
    note_change(joint);
    joint_forget_forces(joint);
    object_retain(joint);
    object_assign(place, joint->next);
    object_assign(&joint->next, NULL);
    object_release(joint);
}

static bool can_hold(const Joint *joint, FigureLink link) {
    const Figure *figure = figure_follow(link);
    return figure && figure->body && (figure_in_scene(figure) || !joint->has_begun);
}

bool joint_has_figures(const Joint *joint) {
    return can_hold(joint, joint->a) && (!joint->b.figure || can_hold(joint, joint->b));
}

bool joint_holds(const Joint *joint) {
    return joint_has_figures(joint) && place_in_chain(joint);
}

static bool joins_to(const Figure *a, const Figure *b) {
    FOR_EACH_JOINT(joint, a)
    if (joint->b.figure == b && joint->b.serial == b->serial) return true;
    return false;
}

bool are_joined(const Figure *a, const Figure *b) {
    return joins_to(a, b) || joins_to(b, a);
}
