/* Velocities for the actors that already touch. Braces spread from whatever is immovable, which is exact for
 * stacks and rows; convoys settle what is free to move; heaps of balls, which neither can, are relaxed. */
#include "physics/solver.h"

/* How often one actor passes braces on, and how many sweeps of impulses a heap gets. */
enum { VISIT_LIMIT = 8, HEAP_SWEEPS = 4 };

/* Pixels per second that are only rounding. */
#define STILL 1e-7

static double closing_speed(const Actor *a, const Actor *b, Vector normal) {
    return dot(minus(b->velocity, a->velocity), normal);
}

/* Returns whether any two actors lean on each other at a slant. */
static bool classify_contacts(World *world) {
    bool has_heap = false;
    FOR_EACH_ITEM (Contact, contact, world->contacts) {
        Actor *a = &world->actors.items[contact->a], *b = &world->actors.items[contact->b];
        double speed = closing_speed(a, b, contact->normal);
        contact->bounces |= speed > 0 && impact_bounce(world, a, b, contact->normal, speed) > 0;
        if (contact->bounces) continue;
        if (speed > 0) note_touch(world, a, b, contact->normal, 0, false);
        if (b->role == ROLE_DYNAMIC && is_oblique(contact->normal)) has_heap = a->heaped = b->heaped = true;
    }
    return has_heap;
}

static void enqueue(World *world, Actor *actor) {
    if (actor->queued || actor->visits == VISIT_LIMIT) return;
    actor->queued = true;
    actor->visits++;
    *array_push(&world->queue) = actor_index(world, actor);
}

static bool is_braced_as_well(const Actor *actor, Brace brace) {
    for (const Brace *old = actor->braces; old < actor->braces + actor->brace_count; old++)
        if (old->normal.x == brace.normal.x && old->normal.y == brace.normal.y && old->speed >= brace.speed)
            return true;
    return false;
}

static void brace_neighbours(World *world, uint32_t index) {
    const Actor *actor = &world->actors.items[index];
    FOR_EACH_LINK (link, world, index) {
        Brace brace = {.direct = false};
        Actor *other = link_far_end(world, link, index, &brace.normal);
        if (link->bounces || closing_speed(other, actor, brace.normal) < 0) continue;
        if (!braces_block(actor, opposite(brace.normal), &brace.role)) continue;
        brace.speed = firm_speed(actor, brace);
        if (is_braced_as_well(other, brace)) continue;
        brace_add(other, brace);
        braces_apply(other);
        enqueue(world, other);
    }
}

static void spread_braces(World *world) {
    world->queue.count = 0;
    FOR_EACH_ITEM (const Contact, contact, world->contacts) {
        Actor *a = &world->actors.items[contact->a], *b = &world->actors.items[contact->b];
        if (b->role == ROLE_DYNAMIC || contact->bounces) continue;
        brace_add(a, (Brace){contact->normal, dot(b->motion, contact->normal), b->role, true});
        enqueue(world, a);
    }
    FOR_EACH_ITEM (const uint32_t, index, world->queue) braces_apply(&world->actors.items[*index]);
    for (size_t next = 0; next < world->queue.count; next++) {
        world->actors.items[world->queue.items[next]].queued = false;
        brace_neighbours(world, world->queue.items[next]);
    }
}

/* Lists the actors of every heap, and all that touch them in turn, from the lowest up. */
static void sort_heaps(World *world) {
    world->sorter.entries.count = 0;
    FOR_EACH_ACTOR (actor, world)
        if (actor->heaped) sorter_add(&world->sorter, 0, actor_index(world, actor));
    for (size_t next = 0; next < world->sorter.entries.count; next++) {
        uint32_t index = world->sorter.entries.items[next].item;
        const Actor *actor = &world->actors.items[index];
        Box box = actor_box(actor, 0);
        world->sorter.entries.items[next].key =
            number_key((float)((box.top + box.bottom) * (actor->gravity < 0 ? 1 : -1)));
        FOR_EACH_LINK (link, world, index) {
            Vector normal;
            Actor *other = link_far_end(world, link, index, &normal);
            if (other->heaped || link->bounces) continue;
            other->heaped = true;
            sorter_add(&world->sorter, 0, actor_index(world, other));
        }
    }
    sorter_sort(&world->sorter);
}

static void relax_links(World *world, uint32_t index) {
    FOR_EACH_LINK (link, world, index)
        if (link->a == index && !link->bounces)
            exchange_impulse(&world->actors.items[link->a], &world->actors.items[link->b], link->normal, 0);
}

/* The few sweeps leave a ball being squeezed up by others that then do not come down, which would keep the
 * heap simmering. So it may rise only if more than one step's weight drives it. */
void hold_down(const World *world, Actor *actor) {
    Vector down = {0, copysign(1, actor->gravity)};
    double rise = dot(minus(actor->carry, actor->velocity), down);
    if (rise < 2 * fabs(actor->gravity) * world->seconds)
        brace_add(actor, (Brace){down, dot(actor->carry, down), ROLE_DYNAMIC, false});
}

/* A ball in a heap that stands on something takes the others as firm. It is only ever slowed by them, and
 * stopped if that takes too long, so a heap comes to rest. */
static void lean_on_heap(World *world, uint32_t index) {
    Actor *actor = &world->actors.items[index];
    Vector normal;
    actor->queued = false;
    FOR_EACH_LINK (link, world, index) {
        const Actor *other = link_far_end(world, link, index, &normal);
        if (link->bounces || !other->earthed) continue;
        normal = opposite(normal);
        join_rider(actor, other);
        double speed = lesser(dot(other->velocity, normal), dot(actor->carry, normal));
        actor->earthed = true;
        if (dot(actor->velocity, normal) <= speed)
            brace_add(actor, (Brace){normal, speed, ROLE_DYNAMIC, false});
    }
    if (!actor->earthed) return;
    hold_down(world, actor);
    if (actor->visits == VISIT_LIMIT) actor->velocity = actor->carry;
    braces_apply(actor);
    FOR_EACH_LINK (link, world, index) {
        Actor *other = link_far_end(world, link, index, &normal);
        if (link->bounces || closing_speed(other, actor, normal) <= STILL) continue;
        enqueue(world, other);
        if (other->earthed && dot(minus(actor->velocity, actor->carry), normal) > STILL)
            enqueue(world, actor);
    }
}

static void relax_heaps(World *world) {
    sort_heaps(world);
    for (int sweep = 0; sweep < HEAP_SWEEPS; sweep++)
        FOR_EACH_ITEM (const Keyed, entry, world->sorter.entries) relax_links(world, entry->item);
    world->queue.count = 0;
    FOR_EACH_ITEM (const Keyed, entry, world->sorter.entries) {
        Actor *actor = &world->actors.items[entry->item];
        actor->earthed = actor->brace_count > 0 && actor->gravity != 0;
        actor->visits = 0;
        if (actor->gravity != 0) enqueue(world, actor);
    }
    for (size_t next = 0; next < world->queue.count; next++) lean_on_heap(world, world->queue.items[next]);
}

void solve_resting(World *world) {
    if (world->contacts.count == 0) return;
    carry_riders(world);
    bool has_heap = classify_contacts(world);
    spread_braces(world);
    if (form_convoys(world)) {
        FOR_EACH_ACTOR (actor, world) actor->brace_count = actor->visits = 0;
        spread_braces(world);
    }
    if (has_heap) relax_heaps(world);
}
