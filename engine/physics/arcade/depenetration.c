#include "physics/arcade/depenetration.h"

#include "base/random.h"
#include "physics/collision/shape_cast.h"
#include "physics/common/motion.h"

/* How many solids a body may cross in one step, on its way out of them. */
enum { ESCAPE_LIMIT = 4096 };

/* In order of preference. */
static const Vector directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};

typedef struct Escape {
    Shape shape;
    Vector direction;
    double distance; /* That clears all the static solids that the shape overlaps. */
    bool straddles;  /* It reaches above one of them. */
} Escape;

/* Goes clear of the piece's bounds, then back until it touches. */
static void clear_piece(void *context, const Shape *piece) {
    Escape *escape = context;
    Box a = escape->shape.box, b = piece->box;
    if (piece->one_way || shape_collide(&escape->shape, piece).distance >= -box_skin(a)) return;
    escape->straddles |= a.top < b.top;
    Vector direction = escape->direction;
    double distance = direction.x == 0 ? (direction.y < 0 ? a.bottom - b.top : b.bottom - a.top)
                                       : (direction.x < 0 ? a.right - b.left : b.right - a.left);
    Shape outside = shape_moved(escape->shape, times(direction, distance));
    Hit hit;
    if (distance < POSITION_LIMIT && shape_sweep(&outside, piece, times(direction, -distance), &hit))
        distance *= 1 - hit.fraction;
    escape->distance = greater(escape->distance, greater(distance, box_skin(a) / 2));
}

static bool clear_body(void *context, SolverBody *other) {
    Escape *escape = context;
    if (other->role != ROLE_STATIC || other->sensor) return true;
    Shape shape = shape_at(other, 0);
    collider_visit(&shape, escape->shape.box, clear_piece, escape);
    return true;
}

/* Moves the body to the nearest place along an axis that no static solid takes. The way out of one block
 * may lead into the next, so all four ways are followed, the shortest first. A body that has grown
 * through a thin floor is not dropped below it. */
static void escape_statics(BroadPhase *broad, SolverBody *body) {
    double distances[COUNT_OF(directions)] = {0};
    size_t way = 0;
    for (int round = 0; round < ESCAPE_LIMIT; round++) {
        for (size_t i = way = 0; i < COUNT_OF(directions); i++)
            if (distances[i] < distances[way]) way = i;
        Shape shape = shape_moved(shape_at(body, 0), times(directions[way], distances[way]));
        Escape escape = {shape, directions[way], 0, false};
        broad_phase_query(broad, body, escape.shape.box, TREE_IMMOVABLE, clear_body, &escape);
        if (escape.distance == 0) break;
        bool would_drop =
            escape.straddles && distances[way] == 0 && directions[way].y > 0 && body->gravity > 0;
        distances[way] += would_drop ? INFINITY : escape.distance;
        way = 0;
    }
    body->position = along(body->position, directions[way], distances[way]);
}

/* Bodies on the very same spot have no normal of their own, and would all part along one line. */
static Vector parting_normal(const Contact *contact, const SolverBody *a, const SolverBody *b) {
    if (a->position.x != b->position.x || a->position.y != b->position.y) return contact->normal;
    Random random = {(uint64_t)a->proxy << 32 | b->proxy};
    if (!are_circles(a, b)) {
        bool is_square = a->extent.right == a->extent.bottom && b->extent.right == b->extent.bottom;
        return is_square ? directions[random_bits(&random) % COUNT_OF(directions)] : contact->normal;
    }
    double x = random_between(&random, -1, 1);
    return unit((Vector){x, copysign(1 - fabs(x), random_between(&random, -1, 1))});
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
