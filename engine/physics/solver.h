/* What the stages of a step share. A step runs them in this order:
 *
 *   actors.c      moves every body as if it were alone, which is the end of it for most
 *   neighbours.c  finds those whose paths come near another's, and makes actors of them
 *   separate.c    parts actors that a script left overlapping
 *   carry.c       gives riders the motion of what they stand on
 *   resting.c     finds velocities that press into nothing already touched
 *   flight.c      moves the actors, stopping at each impact in order of time for impact.c
 *   arrival.c     notes what they touch in the end, and writes them back to the scene
 *   classic.c     lets classic bodies fall among the results
 *
 * No stage ever moves a body into another. So there is no penetration to correct, and nothing sinks. */
#pragma once

#include "physics/collision/query_tree.h"
#include "physics/collision/solver_set.h"
#include "physics/physics.h"

/* How many items ahead of its work a loop asks for memory. */
#define AHEAD ((size_t)8)

/* No speed grows past this, and no body flies further. */
#define SPEED_LIMIT 1e15
#define POSITION_LIMIT 1e18

/* A figure with a body, and what the step found it with. */
typedef struct Slot {
    Figure *figure; /* Counted. */
    Vector position;
    double speed;   /* vy, or a classic body's fall. */
    uint32_t actor; /* 0 for none. */
    uint8_t sides;
    bool is_static : 1;
    bool is_anchored : 1; /* Static or kinematic. */
    bool roams : 1; /* It is static, but a script has moved it, so it looks for sensors as a moving body does.
                     */
} Slot;

/* Two solid actors that touch or overlap as the step starts. `a` is dynamic. */
typedef struct Contact {
    Vector normal;
    double distance;
    uint32_t a, b;
    uint32_t next_of_a, next_of_b; /* Only contacts of two dynamic actors are linked. */
    bool bounces;                  /* Such a one is left to the flight. */
} Contact;

typedef struct Impact {
    double time;
    Hit hit;
    uint32_t a, b;
    uint16_t stamp_a, stamp_b;
} Impact;

/* That two slots' bodies met in a step; `b` is NONE for the floor. A pair may be noted more than once. */
typedef struct Touch {
    Vector normal;
    uint32_t a, b;
    float time;
    uint8_t side; /* Each side on which a body meets terrain is a contact of its own. */
    bool lasting; /* They still touch at the end of the step. */
    bool lingers; /* They end it close, on a curve. That prolongs a contact, but begins none. */
    bool met;     /* Or else it only lingers. */
    bool skipped; /* Its beginning was never told. */
} Touch;

typedef struct Touches {
    ARRAY(Touch) list;
    bool merged; /* It is sorted, and holds each pair once. */
} Touches;

/* A kinematic body with a rider, and where the last step left it. */
typedef struct Carrier {
    uint32_t slot;
    Vector position;
} Carrier;

/* A static or kinematic body that no step has seen yet, and where it was first noted. */
typedef struct Newcomer {
    Figure *figure; /* Counted. */
    Vector position;
} Newcomer;

/* Actors that have joined to move as one along an axis. */
typedef struct Convoy {
    uint32_t parent;
    double mass, speed;
} Convoy;

enum { PATCH_COUNT = 128 };

struct World {
    Scene *scene;
    ARRAY(Slot) slots;        /* In scene order. */
    ARRAY(Figure *) departed; /* Counted. A touch knows them as the slots past the last. */
    uint64_t revision;
    bool enrolled; /* The slots are those of that revision. */
    Tree tree;
    Index index;
    ARRAY(Carrier) carriers;
    ARRAY(Newcomer) newcomers;
    uint32_t noted_ticket; /* Figures with a later one have not been looked at. */
    Touches touches, former_touches;
    ARRAY(uint32_t) events; /* Indices of touches: first former ones, then present ones. */
    size_t events_taken, first_begun, first_brief;
    bool events_known;
    double checksum; /* Of the positions: a cheap hint that nothing moves. */
    bool seems_still, asleep;
    uint64_t fingerprint; /* Of a state that a step leaves as it is. */
    uint64_t edits;       /* Of the store and the list, as of the last step. */

    /* Of one step. */
    double seconds, gravity, floor;
    bool is_crowded, has_terrain, has_friction, has_classic, has_dynamic, has_moving_kinematic;
    size_t work, work_before_flight; /* Looks at neighbours. */

    ARRAY(Actor) actors;  /* Reserved in full, so they never move. */
    Pairs pairs;          /* Of actors that may meet. */
    Pairs closing_pairs;  /* Of those that may touch at the end of the step. */
    Pairs neighbours;     /* Linked lists for classic actors: a neighbour, and the next entry. */
    ARRAY(Carrier) lifts; /* Solid kinematic bodies that a script has raised, in order of slot. */
    ARRAY(Contact) contacts;
    ARRAY(Impact) impacts;
    ARRAY(Keyed) agenda; /* A heap of the impacts still to come. */
    ARRAY(uint32_t) queue;
    ARRAY(Convoy) convoys;
    ARRAY(Vector) shifts;
    Sorter sorter;
    ARRAY(Patch) patches; /* A pair of actors has one place among them, which it may lose to another. */
    ARRAY(Pair) patch_owners;
};

/* roster.c */
void roster_update(World *world);
void roster_clear(World *world);
void roster_forget_newcomers(World *world);

/* Before a first step, notes where the bodies are, so that it can tell which a script has moved. */
void roster_note_start(World *world);

/* A hash of all that a step reads, but for terrain. */
uint64_t roster_fingerprint(const World *world);

/* actors.c */
void actors_gather(World *world);
Actor *actor_load(World *world, uint32_t index);

/* Once the pairs are known, sweeps the raised solids that have a body to pick up. */
void actors_raise_lifts(World *world);

/* Turns the first `count` pairs from pairs of slots into ordered pairs of actors. */
void actors_load_pairs(World *world, size_t count);

void actor_store(World *world, Actor *actor);

static inline Actor *actor_of(World *world, uint32_t slot) {
    uint32_t index = world->slots.items[slot].actor;
    return index ? &world->actors.items[index] : actor_load(world, slot);
}

static inline uint32_t actor_index(const World *world, const Actor *actor) {
    return (uint32_t)(actor - world->actors.items);
}

/* Whether the actors are so many that one picked at random must be waited for. */
static inline bool outgrows_cache(const World *world) {
    return world->actors.count > 12000;
}

/* A compiler drops the call to a function that only fetches, unless it is inlined first. */
#define FETCHER __attribute__((always_inline)) static inline

FETCHER void fetch_bytes(const void *start, size_t size) {
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += 64) __builtin_prefetch((const char *)start + at);
    __builtin_prefetch((const char *)start + size - 1);
}

FETCHER void fetch_whole_actor(const Actor *actor) {
    fetch_bytes(actor, offsetof(Actor, braces) + sizeof(Brace));
}

/* Loops over every actor but the floor, and over those that join meanwhile. */
#define FOR_EACH_ACTOR(name, world)                                                                       \
    for (Actor *name = (world)->actors.items + 1; (name) < (world)->actors.items + (world)->actors.count; \
         (name)++)

/* Loops over the items of an ARRAY that does not grow meanwhile. */
#define FOR_EACH_ITEM(Item, name, array) \
    for (Item *name = (array).items; (size_t)((name) - (array).items) < (array).count; (name)++)

/* All that the actor covers from `time` to the end of the step. */
static inline Box path_from(const World *world, const Actor *actor, double time) {
    return box_swept(actor_box(actor, time), times(actor->motion, world->seconds - time));
}

static inline bool was_standing(const World *world, const Actor *actor) {
    return world->slots.items[actor->slot].sides & SIDE_RESTING;
}

static inline Pair ordered_pair(const World *world, Actor *a, Actor *b) {
    order_pair(&a, &b);
    return (Pair){actor_index(world, a), actor_index(world, b)};
}

/* Loops over the contacts of an actor with other dynamic ones. */
#define FOR_EACH_LINK(name, world, index)                                                  \
    for (Contact *name = link_at(world, (world)->actors.items[index].first_contact); name; \
         (name) = link_at(world, (name)->a == (index) ? (name)->next_of_a : (name)->next_of_b))

static inline Contact *link_at(const World *world, uint32_t index) {
    return index == NONE ? NULL : &world->contacts.items[index];
}

/* The far end of a link, and the normal that points at it. */
static inline Actor *link_far_end(const World *world, const Contact *link, uint32_t near, Vector *normal) {
    *normal = link->a == near ? opposite(link->normal) : link->normal;
    return &world->actors.items[link->a == near ? link->b : link->a];
}

/* neighbours.c */
void find_pairs(World *world);

/* Returns whether any overlap. */
bool find_contacts(World *world);

/* Makes the broad phase cover the rest of the actor's path. Returns false if it did already. */
bool register_path(World *world, Actor *actor);

/* Valid until the next call. */
const Patch *patch_around(World *world, const Actor *actor, const Actor *terrain, double time);

/* The shape of `other`, ready to be tested against the actor. */
static inline Shape shape_beside(World *world, const Actor *actor, const Actor *other, double time) {
    Shape shape = actor_shape(other, time);
    if (shape.kind == SHAPE_TERRAIN) shape.patch = patch_around(world, actor, other, time);
    return shape;
}

/* Returns false to end the visit. */
typedef bool ActorVisitor(void *context, Actor *other);

/* Visits the actors with one of the tree's `roles`, the floor included, that may meet this one in the box.
 * False if the step has no work left for that; the actor must then not move. */
bool visit_neighbours(World *world, const Actor *actor, Box box, uint32_t roles, ActorVisitor *visit,
                      void *context);

typedef struct Obstacle {
    Actor *actor; /* NULL for none. */
    Hit hit;
} Obstacle;

/* The first solid in the actor's way, as things stand at `time`, whose role is at most `last_role`. */
Obstacle find_obstacle(World *world, const Actor *actor, Vector travel, double time, Role last_role);
void slide_until_blocked(World *world, Actor *actor, Vector travel, double time, Role last_role);

/* Sets an actor that was found to touch a face exactly on it. */
void set_flush(Actor *actor, const Hit *hit);

/* The bounce of an impact at this speed; 0 if it is no more than a resting body's weight would cause. */
double impact_bounce(const World *world, const Actor *a, const Actor *b, Vector normal, double speed);

/* The other stages, in order. */
void separate_overlaps(World *world);
void solve_resting(World *world);
void fly(World *world);
void arrive(World *world);
void classic_step(World *world);

/* Parts of solve_resting. form_convoys returns whether it changed any velocity. */
void carry_riders(World *world);
bool form_convoys(World *world);

/* Gives a rider that a script has sunk into a descending one-way platform that platform's descent. */
void drop_riders(World *world);

/* Makes an actor that has come to lean on a rider a rider too. Its velocity stays as it is. */
void join_rider(Actor *actor, const Actor *rider);

/* Braces a ball in a heap against rising slowly. */
void hold_down(const World *world, Actor *actor);

/* impact.c */

/* Brings the actors to the moment of the impact, and changes their velocities and motions. */
void respond_to_impact(World *world, Actor *a, Actor *b, const Impact *impact);

/* Whether it has had so many impacts that its motion no longer follows its velocity, or is only its tow. */
bool is_tired(const Actor *actor);
bool is_spent(const Actor *actor);

/* Stops a dynamic actor for the rest of the step. */
void halt(Actor *actor);

/* contacts.c */
void touches_begin_step(World *world);

static inline void note_touch(World *world, const Actor *a, const Actor *b, Vector normal, double time,
                              bool lasting) {
    uint8_t side = b->kind == SHAPE_TERRAIN && !only_sense(a, b) ? side_of(normal) : 0;
    *array_push(&world->touches.list) =
        (Touch){normal, a->slot, b->slot, (float)time, side, lasting, .met = true};
}
