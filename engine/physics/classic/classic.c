/* Classic bodies fall last, from the lowest up, among arcade bodies that have already moved. */
#include "physics/classic/landing.h"
#include "physics/common/motion.h"

typedef struct Fall {
    World *world;
    Actor *actor;
    Landing landing;
    Actor *solid;
    Vector shift; /* That kinematic bodies ask of it. */
    bool meets_sensor;
} Fall;

/* Half the neighbours in a stack are classic solids above, which cannot affect a body that falls. */
static inline bool is_left_behind(const World *world, const Actor *actor, const Actor *other) {
    return other->role == ROLE_CLASSIC && !other->sensor && !actor->sensor &&
           world->slots.items[actor->slot].speed > 0 &&
           other->position.y + other->extent.bottom <= actor->position.y + actor->extent.top;
}

static inline void link_neighbour(World *world, Actor *actor, uint32_t neighbour) {
    if (actor->role != ROLE_CLASSIC || is_left_behind(world, actor, &world->actors.items[neighbour])) return;
    *array_push(&world->neighbours) = (Pair){neighbour, actor->first_neighbour};
    actor->first_neighbour = (uint32_t)world->neighbours.count - 1;
}

/* False if it could not look, and so must stay. */
static inline bool visit_nearby(Fall *fall, Box area, ActorVisitor *visit) {
    World *world = fall->world;
    const Actor *actor = fall->actor;
    if (!actor->strayed || actor->crowded)
        for (uint32_t at = actor->first_neighbour; at != NONE; at = world->neighbours.items[at].b)
            visit(fall, &world->actors.items[world->neighbours.items[at].a]);
    uint32_t roles = actor->crowded ? TREE_STATIC | TREE_ANCHORED : TREE_ANY;
    return !actor->strayed || visit_neighbours(world, actor, box_grown(area, SLOP), roles, visit, fall);
}

/* Where an actor was as the step began. */
static Vector starting_position(const World *world, const Actor *actor) {
    return actor->role == ROLE_KINEMATIC ? actor->position : world->slots.items[actor->slot].position;
}

static bool consider_mover(void *context, Actor *other) {
    Fall *fall = context;
    if (other->role == ROLE_STATIC || only_sense(fall->actor, other)) return true;
    double seconds = fall->world->seconds;
    Vector carry = times(other->role == ROLE_KINEMATIC ? other->motion : other->carry, seconds);
    Shape shape = shape_facing(fall->actor, other, 0);
    Shape solid = collider_shape(other->figure, other->kind, other->one_way, other->extent,
                                 starting_position(fall->world, other));
    Hit hit;
    if (collider_sweep(&shape, &solid, (Vector){0, SLOP}, &hit) && hit.normal.y < 0) {
        if (is_zero(fall->shift)) fall->shift = carry;
    } else if (other->role == ROLE_KINEMATIC && collider_sweep(&shape, &solid, opposite(carry), &hit) &&
               hit.normal.y == 0) {
        fall->shift.x = carry.x * (1 - hit.share);
        note_touch(fall->world, fall->actor, other, hit.normal, seconds, true);
    }
    return true;
}

/* Lets kinematic bodies carry and push it sideways. Returns how far its platform has gone down. */
static double follow_movers(Fall *fall) {
    World *world = fall->world;
    Actor *actor = fall->actor;
    fall->shift = (Vector){0, 0};
    visit_nearby(fall, actor_box(actor, 0), consider_mover);
    double start = actor->position.x;
    slide_until_blocked(world, actor, (Vector){fall->shift.x, 0}, world->seconds, ROLE_STATIC);
    actor->carry = times((Vector){actor->position.x - start, fall->shift.y}, 1 / world->seconds);
    actor->strayed |= !is_zero(fall->shift);
    return greater(fall->shift.y, 0);
}

static inline bool consider_solid(void *context, Actor *other) {
    Fall *fall = context;
    if (!other->figure) return true;
    if (other->sensor || fall->actor->sensor) return fall->meets_sensor = true;
    Vector position = actor_position(other, fall->world->seconds);
    Shape shape = collider_shape(other->figure, other->kind, other->one_way, other->extent, position);
    landing_consider(&fall->landing, other->figure, &shape, other->role,
                     starting_position(fall->world, other).y - position.y);
    if (fall->landing.solid == other->figure) fall->solid = other;
    return true;
}

static bool sense(void *context, Actor *other) {
    const Fall *fall = context;
    World *world = fall->world;
    if (!other->sensor && !fall->actor->sensor) return true;
    Shape core = shape_core(actor_shape(fall->actor, 0)), shape = actor_shape(other, world->seconds);
    Vector back = minus(starting_position(world, fall->actor), fall->actor->position);
    Shape start = shape_moved(core, back);
    shape.one_way = false;
    Hit hit;
    if (collider_sweep(&start, &shape, opposite(back), &hit))
        note_touch(world, fall->actor, other, hit.normal, hit.share * world->seconds, false);
    if (collider_meets(&core, &shape, &hit.normal))
        note_touch(world, fall->actor, other, hit.normal, world->seconds, true);
    return true;
}

bool landing_hand_over(Figure *figure, Figure *solid, const Settings *settings) {
    FigureTies *ties = solid->ties ? solid->ties : figure_own_ties(solid);
    if (!ties || (ties->touched_by.figure == figure && ties->touched_by.serial == figure->serial))
        return false;
    ties->touched_by = figure_link(figure);
    bool takes_fall = body_role(solid->body) == ROLE_CLASSIC;
    if (takes_fall) solid->body->fall = figure->body->fall;
    figure->body->fall = settings->gravity;
    figure->body->fall_reset = true;
    return takes_fall;
}

static void stop_at_solid(World *world, Actor *actor, Actor *solid, const Landing *landing) {
    double y = landing->level - (landing->rising ? actor->extent.top : actor->extent.bottom);
    if (world->has_moving_kinematic && solid->role != ROLE_STATIC && y < actor->position.y - landing->skin)
        slide_until_blocked(world, actor, (Vector){0, y - actor->position.y}, world->seconds, ROLE_STATIC);
    else
        actor->position.y = y;
    actor->sides = landing->rising ? SIDE_ABOVE : SIDE_BELOW;
    note_touch(world, actor, solid, (Vector){0, landing->rising ? 1 : -1}, world->seconds, true);
    if (landing->rising) return;
    solid->strayed |= landing_hand_over(actor->figure, solid->figure, world->scene->settings);
    if (solid->role != ROLE_KINEMATIC || solid->carries) return;
    solid->carries = true;
    solid->sides |= SIDE_ABOVE;
    actor_store(world, solid);
}

static void fall_freely(World *world, Actor *actor, Body *body) {
    double resting_y = actor->sensor || body->ghost ? INFINITY : world->floor - actor->extent.bottom;
    bool rests = world->slots.items[actor->slot].sides & SIDE_BELOW && actor->position.y == resting_y &&
                 body->fall > 0;
    if (!rests) {
        actor->position.y += body->fall;
        body->fall = next_fall(body->fall, world->scene->settings);
    }
    if (actor->position.y < resting_y) return;
    actor->position.y = resting_y;
    actor->sides = SIDE_BELOW;
    note_touch(world, actor, &world->actors.items[FLOOR_ACTOR], (Vector){0, -1}, world->seconds, true);
}

static void take_step(World *world, Actor *actor) {
    Body *body = actor->body;
    Fall fall; /* Zeroing all of it would be a tenth of the step. */
    fall.world = world;
    fall.actor = actor;
    fall.solid = NULL;
    fall.meets_sensor = false;
    double reach = body->fall;
    if (world->has_moving_kinematic) {
        double sinking = follow_movers(&fall);
        if (reach > 0) reach += sinking;
    }
    landing_begin(&fall.landing, box_moved(actor->extent, actor->position), reach, world->floor);
    Box area = landing_area(&fall.landing);
    bool has_looked = visit_nearby(&fall, area, consider_solid);
    if (fall.solid)
        stop_at_solid(world, actor, fall.solid, &fall.landing);
    else if (has_looked)
        fall_freely(world, actor, body);
    if (fall.meets_sensor) visit_nearby(&fall, area, sense);
    actor_store(world, actor);
}

static inline void fetch_actor(const Actor *actor) {
    __builtin_prefetch(&actor->position);
    __builtin_prefetch(&actor->velocity);
    __builtin_prefetch(&actor->first_neighbour);
}

static void sort_lowest_first(World *world) {
    world->sorter.entries.count = 0;
    for (size_t i = 0; i < world->slots.count; i++) {
        const Slot *slot = &world->slots.items[i];
        if (slot->actor && world->actors.items[slot->actor].role == ROLE_CLASSIC)
            sorter_add(&world->sorter, number_key(-slot->position.y), slot->actor);
    }
    sorter_sort(&world->sorter);
}

void classic_step(World *world) {
    world->neighbours.count = 0;
    FOR_EACH_ITEM (const Pair, pair, world->pairs) {
        link_neighbour(world, &world->actors.items[pair->a], pair->b);
        link_neighbour(world, &world->actors.items[pair->b], pair->a);
    }
    size_t known = world->actors.count;
    sort_lowest_first(world);
    const Keyed *order = world->sorter.entries.items;
    for (size_t i = 0; i < world->sorter.entries.count; i++) {
        if (i + AHEAD < world->sorter.entries.count) fetch_actor(&world->actors.items[order[i + AHEAD].item]);
        take_step(world, &world->actors.items[order[i].item]);
    }
    /* A body that only a search came upon was put back where it started, by being loaded. */
    for (size_t late = known; late < world->actors.count; late++) {
        Actor *actor = &world->actors.items[late];
        actor->strayed = true;
        if (actor->role == ROLE_CLASSIC) take_step(world, actor);
    }
}
