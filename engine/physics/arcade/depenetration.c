/* Parts bodies that overlap as a step starts, which only a script or a crush can cause. It changes positions
 * and no velocities, so nothing is flung. */
#include "base/random.h"
#include "physics/solver.h"

/* How many solids an actor may cross in one step, on its way out of them. */
enum { ESCAPE_LIMIT = 4096 };

/* In order of preference. */
static const Vector directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};

typedef struct Escape {
    Shape shape;
    Vector direction;
    bool straddles;  /* It reaches above one of them. */
    double distance; /* That clears all the static solids that the shape overlaps. */
} Escape;

/* Goes clear of the piece's bounds, then back until it touches. */
static void clear_piece(void *context, const Shape *piece) {
    Escape *escape = context;
    Box a = escape->shape.box, b = piece->box;
    if (piece->one_way || shape_gap(&escape->shape, piece).distance >= -box_skin(a)) return;
    escape->straddles |= a.top < b.top;
    Vector direction = escape->direction;
    double distance = direction.x == 0 ? (direction.y < 0 ? a.bottom - b.top : b.bottom - a.top)
                                       : (direction.x < 0 ? a.right - b.left : b.right - a.left);
    Shape outside = shape_moved(escape->shape, times(direction, distance));
    Hit hit;
    if (distance < POSITION_LIMIT && shape_sweep(&outside, piece, times(direction, -distance), &hit))
        distance *= 1 - hit.share;
    escape->distance = greater(escape->distance, greater(distance, box_skin(a) / 2));
}

static bool clear_actor(void *context, Actor *other) {
    Escape *escape = context;
    if (other->role != ROLE_STATIC || other->sensor) return true;
    Shape shape = actor_shape(other, 0);
    collider_visit(&shape, escape->shape.box, clear_piece, escape);
    return true;
}

/* Moves the actor to the nearest place along an axis that no static solid takes. The way out of one block
 * may lead into the next, so all four ways are followed, the shortest first. A body that has grown
 * through a thin floor is not dropped below it. */
static void escape_statics(World *world, Actor *actor) {
    double distances[COUNT_OF(directions)] = {0};
    size_t way = 0;
    for (int round = 0; round < ESCAPE_LIMIT; round++) {
        for (size_t i = way = 0; i < COUNT_OF(directions); i++)
            if (distances[i] < distances[way]) way = i;
        Escape escape = {shape_moved(actor_shape(actor, 0), times(directions[way], distances[way])),
                         directions[way], false, 0};
        visit_neighbours(world, actor, escape.shape.box, TREE_ANCHORED, clear_actor, &escape);
        if (escape.distance == 0) break;
        bool would_drop =
            escape.straddles && distances[way] == 0 && directions[way].y > 0 && actor->gravity > 0;
        distances[way] += would_drop ? INFINITY : escape.distance;
        way = 0;
    }
    actor->position = along(actor->position, directions[way], distances[way]);
}

static double least_side(const Actor *actor) {
    return lesser(actor->extent.right - actor->extent.left, actor->extent.bottom - actor->extent.top);
}

/* Bodies on the very same spot have no normal of their own, and would all part along one line. */
static Vector parting_normal(const Contact *contact, const Actor *a, const Actor *b) {
    if (a->position.x != b->position.x || a->position.y != b->position.y) return contact->normal;
    Random random = {(uint64_t)a->slot << 32 | b->slot};
    if (!are_balls(a, b)) {
        bool is_square = a->extent.right == a->extent.bottom && b->extent.right == b->extent.bottom;
        return is_square ? directions[random_bits(&random) % COUNT_OF(directions)] : contact->normal;
    }
    double x = random_between(&random, -1, 1);
    return unit((Vector){x, copysign(1 - fabs(x), random_between(&random, -1, 1))});
}

/* How much of the parting falls to `a`. Weight and immovable things are passed on whole, so that a stack is
 * set right in one step. */
static double share_of_first(const Contact *contact, const Actor *a, const Actor *b) {
    if (b->role != ROLE_DYNAMIC) return 1;
    bool shallow =
        -contact->distance < lesser(least_side(a), least_side(b)) / 2 && !a->crowded && !b->crowded;
    if (shallow && is_ground_for(a, contact->normal)) return 1;
    if (shallow && is_ground_for(b, opposite(contact->normal))) return 0;
    if (a->pinned != b->pinned) return b->pinned;
    return b->tuning->mass / (a->tuning->mass + b->tuning->mass);
}

static void part(World *world, const Contact *contact) {
    Actor *a = &world->actors.items[contact->a], *b = &world->actors.items[contact->b];
    Vector *shift_a = &world->shifts.items[contact->a], *shift_b = &world->shifts.items[contact->b];
    Vector normal = b->role == ROLE_DYNAMIC ? parting_normal(contact, a, b) : contact->normal;
    double depth = -contact->distance - dot(minus(*shift_a, *shift_b), normal);
    if (depth <= box_skin(actor_box(a, 0))) return;
    double share = share_of_first(contact, a, b);
    *shift_a = along(*shift_a, normal, depth * share);
    *shift_b = along(*shift_b, normal, depth * (share - 1));
    a->pinned = b->pinned = a->pinned || b->pinned || b->role != ROLE_DYNAMIC;
}

static bool is_overlap(const World *world, const Contact *contact) {
    return contact->distance < -box_skin(actor_box(&world->actors.items[contact->a], 0));
}

/* Frees actors from static solids, and lists the other contacts from the lowest up. */
static void escape_and_sort(World *world) {
    world->sorter.entries.count = 0;
    FOR_EACH_ITEM (const Contact, contact, world->contacts) {
        Actor *a = &world->actors.items[contact->a], *b = &world->actors.items[contact->b];
        bool overlaps = is_overlap(world, contact);
        if (overlaps) note_touch(world, a, b, contact->normal, 0, false);
        if (b->role == ROLE_STATIC) {
            if (!overlaps || a->queued) continue;
            Vector start = a->position;
            escape_statics(world, a);
            world->shifts.items[contact->a] = minus(a->position, start);
            a->pinned = a->queued = true;
            continue;
        }
        float height =
            b->role == ROLE_DYNAMIC ? (float)-(actor_box(a, 0).bottom + actor_box(b, 0).bottom) : -INFINITY;
        sorter_add(&world->sorter, world->is_crowded ? 0 : number_key(height),
                   (size_t)(contact - world->contacts.items));
    }
    sorter_sort(&world->sorter);
}

/* Shifts are worked out among the actors alone, and then followed only as far as immovable solids allow. */
void separate_overlaps(World *world) {
    array_resize(&world->shifts, world->actors.count);
    memset(world->shifts.items, 0, world->shifts.count * sizeof(Vector));
    escape_and_sort(world);
    FOR_EACH_ITEM (const Keyed, entry, world->sorter.entries)
        part(world, &world->contacts.items[entry->item]);
    for (size_t i = 1; i < world->shifts.count; i++) {
        Actor *actor = &world->actors.items[i];
        actor->first_contact = NONE;
        if (actor->role != ROLE_DYNAMIC || (is_zero(world->shifts.items[i]) && !actor->queued)) continue;
        Vector rest =
            minus(plus(world->slots.items[actor->slot].position, world->shifts.items[i]), actor->position);
        actor->queued = false;
        slide_until_blocked(world, actor, (Vector){0, rest.y}, 0, ROLE_KINEMATIC);
        slide_until_blocked(world, actor, (Vector){rest.x, 0}, 0, ROLE_KINEMATIC);
        register_path(world, actor);
    }
}
