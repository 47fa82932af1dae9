/* Frees the turned bodies that a script has put deep in a static solid, or grown across one. Contacts cannot:
 * among many pieces each one pushes its own way, and a thin one pushes a body out on its far side. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/rigid/contacts.h"

/* Last in a step: moves each to the nearest free place. */
void buried_free(const ContactFinder *finder, BroadPhase *broad);
