#include "physics/rigid/dormancy.h"

#include "physics/collision/state_hash.h"
#include "physics/rigid/selection.h"

/* An island sleeps once no point of it has been faster than this, in pixels per second, for this long. */
#define STILL_SPEED 0.5
#define STILL_SECONDS 0.5

/* An immovable solid whose bounds are this near a body's is part of the signature. The broad phase pairs them
 * whether the body sleeps or not. */
#define NEIGHBOUR_GAP 0.25

void dormancy_reset(Dormancy *dormancy) {
    Storage *storage = dormancy->bodies->set->storage;
    storage_clear(storage, &dormancy->rests);
    storage_clear(storage, &dormancy->islands);
    storage_clear(storage, &dormancy->contacts);
    dormancy->sleeping_count = 0;
}

void dormancy_renumber(Dormancy *dormancy) {
    proxies_renumber(dormancy->bodies->set->proxies, &dormancy->rests);
    contacts_renumber(&dormancy->contacts, dormancy->bodies->set->proxies);
}

static Rest *rest_of(const Dormancy *dormancy, uint32_t id) {
    return &dormancy->rests.items[root_of(dormancy->bodies, id)->base->proxy];
}

/* NULL if the body is in none that sleeps. */
static SleepingIsland *sleeping_island(const Dormancy *dormancy, uint32_t id) {
    uint32_t number = id == FLOOR_ID ? 0 : rest_of(dormancy, id)->island;
    return number && dormancy->islands.items[number - 1].is_asleep ? &dormancy->islands.items[number - 1]
                                                                   : NULL;
}

/* A step has already moved the bodies that it has not yet solved, so it takes them from their proxies. */
static uint64_t hash_of(const SolverSet *set, const SolverBody *body, bool is_step_over) {
    return hash_chain(body->figure->serial,
                      is_step_over ? hash_body_now(body->figure) : hash_body(proxy_of(set, body)));
}

static void add_neighbour(Dormancy *dormancy, uint32_t id, uint32_t other, bool is_step_over) {
    SleepingIsland *island = sleeping_island(dormancy, id);
    const SolverSet *set = dormancy->bodies->set;
    if (!island || other == FLOOR_ID || root_of(dormancy->bodies, other)->is_dynamic) return;
    uint64_t *hash = &dormancy->hashes.items[other];
    if (*hash == 0) *hash = hash_of(set, solver_body(set, other), is_step_over);
    const SolverBody *root = root_of(dormancy->bodies, other)->base;
    island->sum += root->id == other ? *hash : hash_chain(*hash, hash_of(set, root, is_step_over));
}

static void add_up_signatures(Dormancy *dormancy, const Pairs *pairs, const Joints *joints,
                              bool is_step_over) {
    const SolverSet *set = dormancy->bodies->set;
    uint64_t rules = hash_rules(set->proxies->scene->settings);
    storage_zero(set->storage, &dormancy->hashes, dormancy->bodies->list.count);
    FOR_EACH_ITEM (SleepingIsland, island, dormancy->islands) island->sum = rules;
    for (uint32_t id = 1; id < dormancy->bodies->list.count; id++) {
        SleepingIsland *island = sleeping_island(dormancy, id);
        if (island) island->sum += hash_of(set, solver_body(set, id), is_step_over);
    }
    FOR_EACH_ITEM (const Pair, pair, *pairs) {
        const SolverBody *a = solver_body(set, pair->a), *b = solver_body(set, pair->b);
        if (dormancy->bodies->list.items[pair->b].is_dynamic || !selection_concerns(dormancy->bodies, *pair))
            continue;
        if (box_touches(box_grown(box_at(a, 0), NEIGHBOUR_GAP), box_at(b, 0)))
            add_neighbour(dormancy, pair->a, pair->b, is_step_over);
    }
    FOR_EACH_ITEM (const JointEntry, entry, joints->list) {
        add_neighbour(dormancy, entry->a, entry->b, is_step_over);
        add_neighbour(dormancy, entry->b, entry->a, is_step_over);
    }
}

static void wake(Dormancy *dormancy, SleepingIsland *island) {
    island->is_asleep = false;
    dormancy->sleeping_count--;
}

/* The sleeping island of a pair whose other body may disturb it, or NULL. */
static SleepingIsland *disturbed_island(const Dormancy *dormancy, Pair pair) {
    SleepingIsland *of_a = sleeping_island(dormancy, pair.a), *of_b = sleeping_island(dormancy, pair.b);
    const RigidBody *other = root_of(dormancy->bodies, of_a ? pair.b : pair.a);
    return !of_a == !of_b || (!other->is_dynamic && !is_moving(other)) ? NULL : of_a ? of_a : of_b;
}

/* A woken island's contacts give the solver its first guess again. */
static void forget_woken(Dormancy *dormancy, ContactFinder *finder) {
    FOR_EACH_ITEM (Rest, rest, dormancy->rests)
        if (rest->island && !dormancy->islands.items[rest->island - 1].is_asleep) *rest = (Rest){0};
    size_t kept = 0;
    FOR_EACH_ITEM (const RigidContact, contact, dormancy->contacts)
        *(dormancy->rests.items[contact->proxy_a].island ? &dormancy->contacts.items[kept++]
                                                         : array_push(&finder->former)) = *contact;
    dormancy->contacts.count = kept;
}

static void mark_asleep(Dormancy *dormancy) {
    for (uint32_t id = 1; id < dormancy->bodies->list.count; id++) {
        RigidBody *body = &dormancy->bodies->list.items[id];
        if (!sleeping_island(dormancy, id)) continue;
        body->is_asleep = true;
        body->is_guest = body->base->is_guest = rest_of(dormancy, id)->is_guest;
        body->base->sides =
            body->base->former_sides & (body->is_guest ? SIDE_LEFT | SIDE_RIGHT | SIDE_ABOVE : 0xff);
        body->motion.travel = body->velocity = (Vector){0, 0};
    }
}

/* A platform still has its sleeping load, and must carry it if a script moves it next. */
static void mark_platforms(const Dormancy *dormancy) {
    const SolverSet *set = dormancy->bodies->set;
    const Proxy *proxies = set->proxies->list.items;
    FOR_EACH_ITEM (const RigidContact, contact, dormancy->contacts) {
        if (contact->proxy_b == NONE || !proxies[contact->proxy_b].is_immovable) continue;
        SolverBody *platform = root_of(dormancy->bodies, proxies[contact->proxy_b].solver_body)->base;
        if (platform->role != ROLE_KINEMATIC || !(contact->record_flags & RECORD_LASTS)) continue;
        const RigidBody *load = root_of(dormancy->bodies, proxies[contact->proxy_a].solver_body);
        platform->sides |= side_of(opposite(normal_of(contact)));
        platform->has_rider |= is_ground_for(load->base, normal_of(contact));
    }
}

void dormancy_wake(Dormancy *dormancy, ContactFinder *finder, const Joints *joints, const Pairs *pairs) {
    size_t count = dormancy->sleeping_count;
    if (count == 0) return;
    for (uint32_t id = 1; id < dormancy->bodies->list.count; id++)
        dormancy->bodies->list.items[id].is_near |= sleeping_island(dormancy, id) != NULL;
    add_up_signatures(dormancy, pairs, joints, false);
    FOR_EACH_ITEM (SleepingIsland, island, dormancy->islands)
        if (island->is_asleep && island->sum != island->signature) wake(dormancy, island);
    SleepingIsland *island = NULL;
    FOR_EACH_ITEM (const JointEntry, entry, joints->list)
        if ((island = disturbed_island(dormancy, (Pair){entry->a, entry->b}))) wake(dormancy, island);
    FOR_EACH_ITEM (const Pair, pair, *pairs)
        if ((island = disturbed_island(dormancy, *pair)) && selection_concerns(dormancy->bodies, *pair) &&
            contacts_would_touch(finder, *pair))
            wake(dormancy, island);
    if (dormancy->sleeping_count < count) forget_woken(dormancy, finder);
    mark_asleep(dormancy);
    mark_platforms(dormancy);
}

static bool is_still(const SolverSet *set, const RigidBody *body, const RigidBody *root) {
    Vector moved = minus(figure_position(root->base->figure), proxy_of(set, root->base)->position);
    double swing = fabs(root->motion.angle) * (body->motion.reach + box_least_side(body->base->extent) / 2);
    double speed = fabs(root->base->body->vx) + fabs(root->base->body->vy);
    return fabs(moved.x) + fabs(moved.y) + swing <= STILL_SPEED * set->seconds && speed <= SLOW_SPEED;
}

/* Returns whether any island is ready to sleep. A body that nothing holds may be drifting, however slowly. */
static bool note_rests(Dormancy *dormancy, Islands *islands) {
    const SolverSet *set = dormancy->bodies->set;
    bool any_is_ready = false;
    const RigidBody *bodies = dormancy->bodies->list.items;
    Rest *rests = dormancy->rests.items;
    FOR_EACH_FIXED (const RigidBody, body, dormancy->bodies->list) {
        const RigidBody *root = &bodies[body->root];
        if (!root->is_solved) continue;
        Rest *rest = &rests[body->proxy];
        RigidIsland *island = island_at(islands, body->root);
        rest->seconds = root->starts_slow && root->is_held && !island->is_driven && is_still(set, body, root)
                            ? rest->seconds + (float)set->seconds
                            : 0;
        island->is_restless |= rest->seconds < STILL_SECONDS;
        any_is_ready |= !island->is_restless;
    }
    return any_is_ready;
}

static uint32_t take_free_number(Dormancy *dormancy, uint32_t after) {
    while (after < dormancy->islands.count && dormancy->islands.items[after].is_asleep) after++;
    if (after == dormancy->islands.count) array_push(&dormancy->islands);
    dormancy->islands.items[after] = (SleepingIsland){.is_asleep = true};
    dormancy->sleeping_count++;
    return after + 1;
}

static void freeze(Dormancy *dormancy, const RigidBody *body, uint32_t number) {
    const RigidBody *root = &dormancy->bodies->list.items[body->root];
    dormancy->rests.items[body->base->proxy] = (Rest){number, 0, root->is_guest};
    if (body != root || body->is_guest) return;
    Body *state = body->base->body;
    state->vx = state->vy = 0;
    state->sides |= SIDE_ASLEEP;
    if (body->turns) state->tuning->spin = 0;
}

void dormancy_settle(Dormancy *dormancy, Islands *islands, ContactFinder *finder, const Joints *joints) {
    const SolverSet *set = dormancy->bodies->set;
    if (dormancy->rests.count == 0) storage_zero(set->storage, &dormancy->rests, set->proxies->list.count);
    if (!note_rests(dormancy, islands)) return;
    uint32_t last = 0;
    FOR_EACH_ITEM (const RigidBody, body, dormancy->bodies->list) {
        RigidIsland *island = island_at(islands, body->root);
        if (!root_of(dormancy->bodies, body->root)->is_solved || island->is_restless) continue;
        if (!island->number) island->number = last = take_free_number(dormancy, last);
        freeze(dormancy, body, island->number);
    }
    if (last == 0) return;
    add_up_signatures(dormancy, &finder->fixed_pairs, joints, true);
    FOR_EACH_ITEM (SleepingIsland, island, dormancy->islands)
        if (island->signature == 0) island->signature = island->sum;
    size_t kept = 0;
    FOR_EACH_ITEM (const RigidContact, contact, finder->contacts)
        *(dormancy->rests.items[contact->proxy_a].island ? array_push(&dormancy->contacts)
                                                         : &finder->contacts.items[kept++]) = *contact;
    finder->contacts.count = kept;
}
