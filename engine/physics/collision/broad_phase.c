/* Who is near whom. */
#include "physics/solver.h"

/* With more pairs than this the world is crowded: they are not listed, and each actor looks about itself. */
enum { PAIRS_PER_BODY = 12, SPARE_PAIRS = 100000 };

/* In a crowded world, an actor stops listing pairs after this many deep overlaps, or anchored neighbours. */
enum { OVERLAP_LIMIT = 6, ANCHOR_LIMIT = 64 };

/* A search for what cannot be a wall to it ends after its share of this many looks, plus a few. */
enum { CROWD_WORK = 4000000, FEWEST_LOOKS = 64 };

/* Past this many looks in one step, actors wait for the next instead of searching. */
enum { WORK_PER_BODY = 512, SPARE_WORK = 16000000 };

static Box remaining_path(const World *world, const Actor *actor) {
    Box path = path_from(world, actor, actor->time);
    return actor->role == ROLE_CLASSIC ? box_swept(path, (Vector){0, actor->body->fall}) : path;
}

bool register_path(World *world, Actor *actor) {
    Box path = remaining_path(world, actor);
    if (tree_covers(&world->tree, actor->slot, box_grown(path, SLOP / 2))) return false;
    tree_update(&world->tree, actor->slot, box_grown(path, SLOP), actor->filter);
    return true;
}

const Patch *patch_around(World *world, const Actor *actor, const Actor *terrain, double time) {
    if (world->patch_owners.count == 0) {
        array_resize(&world->patches, PATCH_COUNT);
        array_resize(&world->patch_owners, PATCH_COUNT);
        memset(world->patch_owners.items, 0, PATCH_COUNT * sizeof(Pair));
    }
    Pair pair = {actor_index(world, actor), actor_index(world, terrain)};
    size_t place = (pair.a + 43 * pair.b) % PATCH_COUNT;
    Pair *owner = &world->patch_owners.items[place];
    if (owner->a != pair.a || owner->b != pair.b) {
        Shape shape = actor_shape(terrain, time);
        patch_fill(&world->patches.items[place], &shape, box_grown(path_from(world, actor, time), 1));
        *owner = pair;
    }
    return &world->patches.items[place];
}

typedef struct Visit {
    World *world;
    uint32_t slot, ignored_roles;
    size_t looks_left;
    ActorVisitor *visit;
    void *context;
} Visit;

static bool visit_slot(void *context, uint32_t slot) {
    Visit *visit = context;
    if (slot == visit->slot) return true;
    visit->world->work++;
    if (visit->looks_left-- == 0) return false;
    Actor *other = actor_of(visit->world, slot);
    return other->filter.roles & visit->ignored_roles || visit->visit(visit->context, other);
}

static bool can_be_blocked(const Actor *actor) {
    return actor->role >= ROLE_CLASSIC && !actor->sensor;
}

bool visit_neighbours(World *world, const Actor *actor, Box box, uint32_t roles, ActorVisitor *visit,
                      void *context) {
    if (!actor->filter.roles) return true;
    if (world->work > WORK_PER_BODY * world->slots.count + SPARE_WORK) return false;
    if (box.bottom >= world->floor && actor->role != ROLE_STATIC)
        visit(context, &world->actors.items[FLOOR_ACTOR]);
    uint32_t in_full = !world->is_crowded ? roles : can_be_blocked(actor) ? roles & TREE_ANCHORED : 0;
    Visit walk = {world, actor->slot, 0, SIZE_MAX, visit, context};
    Filter filter = {actor->filter.layer, actor->filter.mask, in_full};
    if (filter.roles) tree_query(&world->tree, actor->slot, box, filter, visit_slot, &walk);
    filter.roles = roles & ~in_full;
    if (!filter.roles) return true;
    walk.ignored_roles = in_full;
    walk.looks_left = FEWEST_LOOKS + CROWD_WORK / world->slots.count;
    tree_query(&world->tree, actor->slot, box, filter, visit_slot, &walk);
    return true;
}

typedef struct Crowd {
    World *world;
    Actor *actor;
    Box reach, middle;
    int overlaps, anchors;
} Crowd;

static bool pair_in_crowd(void *context, Actor *other) {
    Crowd *crowd = context;
    Actor *actor = crowd->actor;
    Box box = actor_box(other, 0);
    if (!box_touches(box, crowd->reach)) return true;
    if (can_be_blocked(actor)) {
        if (other->sensor) return true;
        bool has_looked = can_be_blocked(other) && other->slot < actor->slot && !other->crowded;
        if (!has_looked) *array_push(&crowd->world->pairs) = ordered_pair(crowd->world, actor, other);
        if (other->role <= ROLE_KINEMATIC) return ++crowd->anchors < ANCHOR_LIMIT;
    }
    crowd->overlaps += box_touches(box, crowd->middle);
    actor->crowded = crowd->overlaps >= OVERLAP_LIMIT;
    return !actor->crowded;
}

/* Lists only the solids that touch now. The flight finds the rest, since every actor counts as strayed. */
static void find_pairs_in_crowd(World *world) {
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        if (world->slots.items[slot].is_static && !world->slots.items[slot].roams) continue;
        Actor *actor = actor_of(world, slot);
        Box box = actor_box(actor, 0);
        double margin = lesser(box.right - box.left, box.bottom - box.top) / 4;
        Crowd crowd = {world, actor, box_grown(box, SLOP), box_grown(box, -margin), 0, 0};
        actor->strayed = true;
        actor->crowded = false;
        visit_neighbours(world, actor, crowd.reach, TREE_ANY, pair_in_crowd, &crowd);
    }
}

void find_pairs(World *world) {
    Pairs *pairs = &world->pairs;
    pairs->count = 0;
    size_t limit = PAIRS_PER_BODY * world->slots.count + SPARE_PAIRS;
    world->is_crowded = !tree_find_pairs(&world->tree, &world->sorter, pairs, limit);
    if (world->is_crowded) {
        find_pairs_in_crowd(world);
        return;
    }
    size_t found = pairs->count;
    FOR_EACH_ACTOR (actor, world) {
        if (actor->role == ROLE_STATIC || remaining_path(world, actor).bottom + SLOP < world->floor) continue;
        if (actor->filter.roles) *array_push(pairs) = (Pair){actor_index(world, actor), FLOOR_ACTOR};
    }
    actors_load_pairs(world, found);
}

typedef struct Meeting {
    World *world;
    Pair pair;
    Shape shape;
    bool overlaps;
} Meeting;

static inline void note_contact(void *context, const Shape *piece) {
    Meeting *meeting = context;
    World *world = meeting->world;
    Actor *a = &world->actors.items[meeting->pair.a], *b = &world->actors.items[meeting->pair.b];
    Gap gap = shape_gap(&meeting->shape, piece);
    if (!is_touch(&meeting->shape, piece, gap, b)) return;
    meeting->overlaps |= gap.distance < -box_skin(meeting->shape.box);
    Contact *contact = array_push(&world->contacts);
    *contact = (Contact){gap.normal, gap.distance, meeting->pair.a, meeting->pair.b, NONE, NONE, false};
    if (b->role != ROLE_DYNAMIC) return;
    if (a->crowded && b->crowded) {
        contact->bounces = true;
        return;
    }
    contact->next_of_a = a->first_contact;
    contact->next_of_b = b->first_contact;
    a->first_contact = b->first_contact = (uint32_t)world->contacts.count - 1;
}

bool find_contacts(World *world) {
    world->contacts.count = 0;
    if (!world->has_dynamic) return false;
    Meeting meeting = {.world = world};
    FOR_EACH_ITEM (const Pair, pair, world->pairs) {
        const Actor *a = &world->actors.items[pair->a], *b = &world->actors.items[pair->b];
        if (!are_near(a, b, minus(a->position, b->position)) || a->role != ROLE_DYNAMIC || only_sense(a, b))
            continue;
        Shape other = shape_beside(world, a, b, 0);
        meeting.pair = *pair;
        meeting.shape = shape_facing(a, b, 0);
        collider_visit(&other, box_grown(meeting.shape.box, SLOP), note_contact, &meeting);
    }
    return meeting.overlaps;
}

typedef struct Cast {
    Shape shape;
    Vector travel;
    double time;
    Role last_role;
    Obstacle first;
} Cast;

static bool cast_at(void *context, Actor *other) {
    Cast *cast = context;
    if (other->sensor || other->role > cast->last_role) return true;
    Shape shape = actor_shape(other, cast->time);
    Hit hit;
    if (!collider_sweep(&cast->shape, &shape, cast->travel, &hit)) return true;
    if (!cast->first.actor || hit.share < cast->first.hit.share) cast->first = (Obstacle){other, hit};
    return true;
}

Obstacle find_obstacle(World *world, const Actor *actor, Vector travel, double time, Role last_role) {
    Cast cast = {actor_shape(actor, time), travel, time, last_role, {.hit.share = 1}};
    cast.shape.one_way = false;
    bool has_looked =
        visit_neighbours(world, actor, box_grown(box_swept(cast.shape.box, travel), SLOP),
                         last_role <= ROLE_KINEMATIC ? TREE_ANCHORED : TREE_ANY, cast_at, &cast);
    return has_looked ? cast.first : (Obstacle){NULL, {.share = 0}};
}

void set_flush(Actor *actor, const Hit *hit) {
    Vector normal = hit->normal, flush = actor->position;
    if (is_oblique(normal)) return;
    if (normal.x == 0)
        flush.y = hit->face - (normal.y < 0 ? actor->extent.bottom : actor->extent.top);
    else
        flush.x = hit->face - (normal.x < 0 ? actor->extent.right : actor->extent.left);
    if (fabs(dot(minus(flush, actor->position), normal)) < SLOP) actor->position = flush;
}

void slide_until_blocked(World *world, Actor *actor, Vector travel, double time, Role last_role) {
    if (is_zero(travel)) return;
    Obstacle obstacle = find_obstacle(world, actor, travel, time, last_role);
    actor->position = along(actor->position, travel, obstacle.hit.share);
    if (obstacle.actor && obstacle.hit.share > 0) set_flush(actor, &obstacle.hit);
}
