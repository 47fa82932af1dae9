/* The part of `integrate` for turned colliders. Each is placed as it was at the start of the step, and gets
 * its leaf. Those that can move join the solver set. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/rigid/rigid_body.h"

/* For one whose proxy has saved its start, and which is expected to travel this far. A part is only listed,
 * since its root may come later. */
void turned_bodies_enter(BroadPhase *broad, uint32_t proxy, Role role, Vector travel);

static inline TurnedBody *list_turned(SolverSet *set, uint32_t proxy, bool is_tumbler) {
    if (set->turned.count == 0) array_resize(&set->turned_index, set->proxies->list.count);
    set->turned_index.items[proxy] = (uint32_t)set->turned.count;
    TurnedBody *turned = array_push(&set->turned);
    turned->proxy = turned->root = proxy;
    turned->is_tumbler = is_tumbler;
    return turned;
}

/* The dynamic ones of a step. Each gets its id as it enters, and they are placed in batches: small ones,
 * while their data is in the cache, or one that all cores share. Set the first two members, and zero the
 * rest. */
typedef struct Tumblers {
    BroadPhase *broad;
    RigidBodies *rigid;
    size_t batch_size;
    size_t placed_count; /* Of the set's turned bodies. */
} Tumblers;

void turned_bodies_begin_tumblers(Tumblers *tumblers);
void turned_bodies_place_tumblers(Tumblers *tumblers);

/* As turned_bodies_enter, for a dynamic one. It has not been moved: the contact solver always does that. */
static inline void turned_bodies_enter_tumbler(Tumblers *tumblers, uint32_t index) {
    SolverSet *set = tumblers->broad->set;
    Proxy *proxy = &set->proxies->list.items[index];
    if (!tumblers->batch_size) turned_bodies_begin_tumblers(tumblers);
    if (has_points(proxy->figure)) outline_of(proxy->figure); /* Only this thread may allocate one. */
    list_turned(set, index, true);
    solver_set_admit(set, proxy, SHAPE_TERRAIN, ROLE_DYNAMIC);
    if (set->turned.count - tumblers->placed_count >= tumblers->batch_size)
        turned_bodies_place_tumblers(tumblers);
}

/* Once every body has been seen: places the last tumblers, and the parts. */
void turned_bodies_finish(Tumblers *tumblers);
