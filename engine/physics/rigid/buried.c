#include "physics/rigid/buried.h"

#include "physics/collision/escape.h"
#include "physics/common/motion.h"

/* Only a script puts a body this many pixels into a static solid. */
#define BURIED_DEPTH 2

/* The centre of a concave body may lie outside it, so that of its first piece is taken. */
static bool is_buried(const SolverBody *body, const SolverBody *solid) {
    PlacedCollider placed;
    place_collider(body->figure, &placed);
    const Outline *outline = placed.outline;
    if (outline && outline->count == 0) return false;
    Vector centre =
        outline ? isometry_apply(&placed.isometry, outline->pieces[0].convex.centre) : placed.centre;
    Shape point = {.box = point_box(centre), .kind = SHAPE_BOX};
    Shape shape = shape_at(solid, 0);
    return collider_deepest(&point, &shape, 0, PIECES_SOLID).distance <= 0;
}

/* A joint may be meant to hold a body there, as the first link of a chain that hangs from a ceiling. */
void buried_free(const ContactFinder *finder, BroadPhase *broad) {
    uint32_t last = FLOOR_ID;
    for (size_t i = finder->first_fixed; i < finder->contacts.count; i++) {
        const RigidContact *contact = &finder->contacts.items[i];
        const RigidBody *root = root_of(finder->bodies, contact->a);
        const SolverBody *body = solver_body(broad->set, contact->a),
                         *solid = solver_body(broad->set, contact->b);
        if (first_gap_of(contact) > -BURIED_DEPTH || !body->turned || root->root == last) continue;
        if (root->has_joints || solid->role != ROLE_STATIC) continue;
        /* A box that has grown across a thin floor or wall would be pushed out on the far side. */
        bool has_crossed = contacts_has_flipped(finder, contact);
        if (!has_crossed && !is_buried(body, solid)) continue;
        SolverBody bounds = *body;
        bounds.kind = SHAPE_BOX, bounds.role = ROLE_DYNAMIC;
        bounds.position = bounds.motion = (Vector){0, 0};
        if (has_crossed) bounds.former_sides |= side_of(opposite(normal_of(contact)));
        /* What it has only sunk into, as the ground that it lies on, must not bar its way. */
        bounds.extent = box_grown(collider_bounds(body->figure), -allowed_depth(broad->set, body));
        escape_statics(broad, &bounds);
        move_to(root->base->transform, plus(figure_position(root->base->figure), bounds.position));
        last = root->root;
    }
}
