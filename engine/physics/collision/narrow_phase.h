/* Finds which of the broad phase's pairs touch as the step starts. The contacts between dynamic bodies
 * also form a graph, which the solvers walk. */
#pragma once

#include "physics/collision/solver_set.h"

/* A body that slides round a curve leaves it in short hops. Within this many pixels the contact goes on. */
#define CONTACT_MARGIN 1.0

/* Two solid bodies that touch or overlap, by id. `a` is dynamic. Terrain gives one for each piece. */
typedef struct Contact {
    Vector normal; /* From b to a. */
    double distance;
    uint32_t a, b;
    uint32_t next_of_a, next_of_b; /* In the graph, counted from 1. */
    bool is_impact; /* They bounce, or are deep in a crowd, so they do not rest on each other. */
} Contact;

/* The terrain near one body. */
typedef struct CachedPatch {
    Pair owner;
    Patch patch;
} CachedPatch;

typedef struct NarrowPhase {
    SolverSet *set;
    ARRAY(Contact) contacts;
    ARRAY(uint32_t) first_contact; /* Of each body, counted from 1. */
    ARRAY(CachedPatch) patches;    /* A pair has one place among them, which it may lose to another. */
} NarrowPhase;

/* Fills `contacts`, and returns whether any of them overlap. */
bool narrow_phase_collide(NarrowPhase *narrow, const Pairs *pairs);

/* The pieces of terrain along the rest of a body's sweep. Valid until the next call. */
const Patch *narrow_phase_patch(NarrowPhase *narrow, const SolverBody *body, const SolverBody *terrain,
                                double time);

/* The shape of `other`, ready to be tested against the body. */
static inline Shape shape_near(NarrowPhase *narrow, const SolverBody *body, const SolverBody *other,
                               double time) {
    Shape shape = shape_at(other, time);
    if (shape.kind == SHAPE_TERRAIN) shape.patch = narrow_phase_patch(narrow, body, other, time);
    return shape;
}

static inline Contact *graph_contact(const NarrowPhase *narrow, uint32_t number) {
    return number ? &narrow->contacts.items[number - 1] : NULL;
}

/* Loops over a body's contacts in the graph. */
#define FOR_EACH_CONTACT_OF(name, narrow, id)                                            \
    for (Contact *name = graph_contact(narrow, (narrow)->first_contact.items[id]); name; \
         (name) = graph_contact(narrow, (name)->a == (id) ? (name)->next_of_a : (name)->next_of_b))

/* The other body of a contact, and the normal that points at it. */
static inline uint32_t contact_other(const Contact *contact, uint32_t id, Vector *normal) {
    *normal = contact->a == id ? opposite(contact->normal) : contact->normal;
    return contact->a == id ? contact->b : contact->a;
}

/* Whether a dynamic body's shape touches a piece of a solid one, given their manifold. */
static inline bool is_touching(const Shape *shape, const Shape *piece, Manifold manifold,
                               const SolverBody *other) {
    double reach = other->role == ROLE_DYNAMIC && is_oblique(manifold.normal) ? SLOP : box_skin(shape->box);
    return manifold.distance <= reach && !manifold.corner && shape_blocks(shape, piece, manifold);
}

static inline bool are_circles(const SolverBody *a, const SolverBody *b) {
    return (a->kind == SHAPE_CIRCLE) & (b->kind == SHAPE_CIRCLE);
}

/* Of two circles: from b's centre to a's, when a's position is at `offset` from b's. */
static inline Vector centres_apart(const SolverBody *a, const SolverBody *b, Vector offset) {
    Vector twice = {a->extent.left + a->extent.right - b->extent.left - b->extent.right,
                    a->extent.top + a->extent.bottom - b->extent.top - b->extent.bottom};
    return along(offset, twice, 0.5);
}

/* Of two circles whose centres are this far apart: whether they are within the margin of touching. */
static inline bool circles_are_near(const SolverBody *a, const SolverBody *b, Vector apart) {
    double reach = (a->extent.right - a->extent.left + b->extent.right - b->extent.left) / 2 +
                   (a->bounce + b->bounce < 1 ? CONTACT_MARGIN : SLOP);
    return dot(apart, apart) <= reach * reach;
}

/* A cheap test that spares most pairs a manifold. False if they surely do not touch with `a` at `offset` from
 * `b`. */
static inline bool are_near(const SolverBody *a, const SolverBody *b, Vector offset) {
    if (are_circles(a, b)) return circles_are_near(a, b, centres_apart(a, b, offset));
    return box_touches(box_grown(box_moved(a->extent, offset), CONTACT_MARGIN), b->extent);
}
