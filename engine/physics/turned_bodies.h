/* The stage that follows `integrate` for turned colliders, which it only lists: a part needs its root to have
 * been seen first. */
#pragma once

#include "physics/collision/broad_phase.h"

/* Places each as it was at the start of the step, and sets its leaf. Those that can move join the solver set.
 */
void turned_bodies_place(BroadPhase *broad);
