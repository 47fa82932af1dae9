/* Reports overlaps that block nothing, where one of the two bodies is turned or has been moved by the contact
 * solver. It runs once every body has moved, and sweeps each straight from where it was to where it is. */
#pragma once

#include "physics/collision/contact_log.h"
#include "physics/rigid/rigid_body.h"

/* `pairs` are ordered, as the bodies were before the step. */
void sensors_report(RigidBodies *bodies, const Pairs *pairs, ContactLog *log);
