#include "physics/collision/narrow_phase.h"

enum { PATCH_COUNT = 128 };

const Patch *narrow_phase_patch(NarrowPhase *narrow, const SolverBody *body, const SolverBody *terrain,
                                double time) {
    if (narrow->patches.count == 0) {
        storage_clear(narrow->set->storage, &narrow->patches);
        for (int i = 0; i < PATCH_COUNT; i++) array_push(&narrow->patches)->owner = (Pair){0, 0};
    }
    CachedPatch *cached = &narrow->patches.items[(body->id + 43 * terrain->id) % PATCH_COUNT];
    if (cached->owner.a != body->id || cached->owner.b != terrain->id) {
        Shape shape = shape_at(terrain, time);
        patch_fill(&cached->patch, &shape, box_grown(swept_box(narrow->set, body, time), 1));
        cached->owner = (Pair){body->id, terrain->id};
    }
    return &cached->patch;
}

typedef struct PairTest {
    NarrowPhase *narrow;
    const SolverBody *a, *b;
    Shape shape; /* Of a. */
    bool any_overlap;
} PairTest;

static inline void collide_piece(void *context, const Shape *piece) {
    PairTest *test = context;
    const SolverBody *a = test->a, *b = test->b;
    Manifold manifold = shape_collide(&test->shape, piece);
    if (!is_touching(&test->shape, piece, manifold, b) || is_settled(a, b, manifold.normal)) return;
    if (b->is_solved && !a->is_guest) return;
    test->any_overlap |= manifold.distance < -box_skin(test->shape.box);
    Contact *contact = array_push(&test->narrow->contacts);
    bool is_crowded = b->role == ROLE_DYNAMIC && a->crowded && b->crowded;
    *contact = (Contact){manifold.normal, manifold.distance, a->id, b->id, 0, 0, is_crowded};
    if (b->role != ROLE_DYNAMIC || is_crowded) return;
    uint32_t *first = test->narrow->first_contact.items;
    contact->next_of_a = first[a->id];
    contact->next_of_b = first[b->id];
    first[a->id] = first[b->id] = (uint32_t)test->narrow->contacts.count;
}

bool narrow_phase_collide(NarrowPhase *narrow, const Pairs *pairs) {
    const SolverSet *set = narrow->set;
    storage_clear(set->storage, &narrow->contacts);
    if (!set->has_dynamic) return false;
    storage_zero(set->storage, &narrow->first_contact, set->bodies.count);
    PairTest test = {.narrow = narrow};
    FOR_EACH_ITEM (const Pair, pair, *pairs) {
        const SolverBody *a = test.a = solver_body(set, pair->a), *b = test.b = solver_body(set, pair->b);
        if (!are_near(a, b, minus(a->position, b->position))) continue;
        if (a->role != ROLE_DYNAMIC || is_sensor_pair(a, b)) continue;
        Shape other = shape_near(narrow, a, b, 0);
        test.shape = shape_facing(a, b, 0);
        collider_visit(&other, box_grown(test.shape.box, SLOP), collide_piece, &test);
    }
    return test.any_overlap;
}
