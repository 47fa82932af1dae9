/* Frees bodies that a script has put, or grown, inside others. */
#pragma once

#include "physics/collision/broad_phase.h"

/* Moves an upright body to the nearest place that no static solid takes. If its centre is outside them it
 * never crosses one, so a body that fits nowhere on its side of the walls stays as it is. */
void escape_statics(BroadPhase *broad, SolverBody *body);

/* Bodies on the very same spot have no normal of their own, and would all part along one line. These choose a
 * unit vector from their proxies: any one, or one along an axis. */
Vector parting_direction(uint32_t a, uint32_t b);
Vector parting_axis(uint32_t a, uint32_t b);
