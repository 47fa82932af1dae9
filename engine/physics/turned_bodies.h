/* The part of `integrate` for turned colliders. Each is placed as it was at the start of the step, and gets
 * its leaf. Those that can move join the solver set. */
#pragma once

#include "physics/collision/broad_phase.h"

/* For one whose proxy has saved its start, and which is expected to travel this far. A part is only listed,
 * since its root may come later. */
void turned_bodies_enter(BroadPhase *broad, uint32_t proxy, Role role, Vector travel);

/* Once every body has been seen. */
void turned_bodies_place_parts(BroadPhase *broad);
