/* Where a body that follows a flow field heads for. Points are measured from the grid's origin. */
#pragma once

#include "scene/flow_field.h"

/* The centre of a cell up to a few ahead, to which a box can go straight without touching a wall; or else a
 * point nearby from which it can. A box larger than a cell counts as a cell. It is the goal's centre in the
 * goal, and the box's own where there is no way. The field must be up to date. */
Vector field_route_waypoint(FlowField *field, Box box, bool away);
