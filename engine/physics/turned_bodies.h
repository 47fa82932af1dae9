/* The part of `integrate` for turned colliders. Each is placed as it was at the start of the step, and gets
 * its leaf. Those that can move join the solver set. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/collision/solver_entry.h"

/* For one whose proxy has saved its start, and which is expected to travel this far. A part is only listed,
 * since its root may come later. */
void turned_bodies_enter(BroadPhase *broad, uint32_t proxy, Role role, Vector travel);

static inline TurnedBody *list_turned(SolverSet *set, uint32_t proxy, bool is_pending) {
    if (set->turned.count == 0) array_resize(&set->turned_index, set->proxies->list.count);
    set->turned_index.items[proxy] = (uint32_t)set->turned.count;
    TurnedBody *turned = array_push(&set->turned);
    turned->proxy = turned->root = proxy;
    turned->is_pending = is_pending;
    return turned;
}

/* The same for a dynamic one, which has not been moved: the contact solver always does that. It only gets its
 * id here, and its outline, since making one allocates. */
static inline void turned_bodies_enter_dynamic(SolverSet *set, uint32_t index) {
    Proxy *proxy = &set->proxies->list.items[index];
    if (has_points(proxy->figure)) outline_of(proxy->figure);
    list_turned(set, index, true);
    solver_set_admit(set, proxy, SHAPE_TERRAIN, ROLE_DYNAMIC);
}

/* Once every body has been seen: places the dynamic ones, on all cores, and then the parts. */
void turned_bodies_place(BroadPhase *broad);
