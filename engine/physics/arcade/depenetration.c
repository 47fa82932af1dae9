#include "physics/arcade/depenetration.h"

#include "physics/collision/escape.h"
#include "physics/collision/shape_cast.h"

static Vector parting_normal(const Contact *contact, const SolverBody *a, const SolverBody *b) {
    if (a->position.x != b->position.x || a->position.y != b->position.y) return contact->normal;
    if (are_circles(a, b)) return parting_direction(a->proxy, b->proxy);
    bool is_square = a->extent.right == a->extent.bottom && b->extent.right == b->extent.bottom;
    return is_square ? parting_axis(a->proxy, b->proxy) : contact->normal;
}

/* How much of the parting falls to `a`. Weight and immovable things are passed on whole, so that a stack is
 * set right in one step. */
static double share_of_first(const Depenetration *stage, const Contact *contact, const SolverBody *a,
                             const SolverBody *b) {
    if (b->role != ROLE_DYNAMIC) return 1;
    double side = lesser(box_least_side(a->extent), box_least_side(b->extent));
    bool shallow = -contact->distance < side / 2 && !a->crowded && !b->crowded;
    if (shallow && is_ground_for(a, contact->normal)) return 1;
    if (shallow && is_ground_for(b, opposite(contact->normal))) return 0;
    const Correction *corrections = stage->corrections.items;
    if (corrections[a->id].forced != corrections[b->id].forced) return corrections[b->id].forced;
    return b->tuning->mass / (a->tuning->mass + b->tuning->mass);
}

static void part(Depenetration *stage, const SolverSet *set, const Contact *contact) {
    const SolverBody *a = solver_body(set, contact->a), *b = solver_body(set, contact->b);
    Correction *of_a = &stage->corrections.items[contact->a], *of_b = &stage->corrections.items[contact->b];
    Vector normal = b->role == ROLE_DYNAMIC ? parting_normal(contact, a, b) : contact->normal;
    double depth = -contact->distance - dot(minus(of_a->shift, of_b->shift), normal);
    if (depth <= box_skin(box_at(a, 0))) return;
    double share = share_of_first(stage, contact, a, b);
    of_a->shift = along(of_a->shift, normal, depth * share);
    of_b->shift = along(of_b->shift, normal, depth * (share - 1));
    of_a->forced = of_b->forced = of_a->forced || of_b->forced || b->role != ROLE_DYNAMIC;
}

/* Frees bodies from static solids, and lists the other contacts from the lowest up. */
static void escape_and_sort(Depenetration *stage, const NarrowPhase *narrow) {
    sorter_clear(&stage->order, narrow->set->storage);
    FOR_EACH_ITEM (const Contact, contact, narrow->contacts) {
        SolverBody *a = solver_body(narrow->set, contact->a), *b = solver_body(narrow->set, contact->b);
        bool overlaps = contact->distance < -box_skin(box_at(a, 0));
        if (overlaps) contact_log_add(stage->log, a, b, contact->normal, 0, RECORD_TOUCHED);
        if (b->role != ROLE_STATIC) {
            float height =
                b->role == ROLE_DYNAMIC ? (float)-(box_at(a, 0).bottom + box_at(b, 0).bottom) : -INFINITY;
            uint64_t key = stage->broad->is_crowded ? 0 : number_key(height);
            sorter_add(&stage->order, key, contact - narrow->contacts.items);
        } else if (overlaps && !stage->corrections.items[contact->a].escaped) {
            Vector start = a->position;
            escape_statics(stage->broad, a);
            stage->corrections.items[contact->a] = (Correction){minus(a->position, start), true, true};
        }
    }
    sorter_sort(&stage->order);
}

/* Shifts are worked out among the bodies alone, and then followed only as far as immovable solids allow. */
void depenetrate(Depenetration *stage, const NarrowPhase *narrow) {
    const SolverSet *set = narrow->set;
    storage_zero(set->storage, &stage->corrections, set->bodies.count);
    escape_and_sort(stage, narrow);
    FOR_EACH_ITEM (const Keyed, entry, stage->order.entries)
        part(stage, set, &narrow->contacts.items[entry->item]);
    for (uint32_t id = 0; id < stage->corrections.count; id++) {
        SolverBody *body = solver_body(set, id);
        Correction correction = stage->corrections.items[id];
        if (body->role != ROLE_DYNAMIC || (is_zero(correction.shift) && !correction.escaped)) continue;
        Vector rest = minus(plus(proxy_of(set, body)->position, correction.shift), body->position);
        move_until_blocked(stage->broad, body, (Vector){0, rest.y}, 0, ROLE_KINEMATIC);
        move_until_blocked(stage->broad, body, (Vector){rest.x, 0}, 0, ROLE_KINEMATIC);
        broad_phase_move(stage->broad, body);
    }
}
