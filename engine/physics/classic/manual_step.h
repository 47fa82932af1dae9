/* The parts of Engine.js's step that a script may run itself, between steps: see physics.h. */
#pragma once

#include "physics/collision/query_tree.h"

void manual_apply_gravity(const Scene *scene, Figure *figure);
bool manual_rest_on_floor(QueryTree *query, Figure *figure);
bool manual_land(QueryTree *query, Figure *figure);
