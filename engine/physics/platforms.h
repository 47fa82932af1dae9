/* A script that moves a platform a little, by a tween say, teleports it. These turn that into a sweep from
 * where it was, so that it carries its riders and picks up what it is raised into. */
#pragma once

#include "physics/collision/broad_phase.h"

/* In pixels per second. A platform that is moved faster has been teleported from under its riders. */
#define SCRIPTED_SPEED_LIMIT 1500

/* Before the pairs are found: sweeps the proxies' `platforms`, and grows each lift's leaf over its
 * rise. */
void platforms_sweep(BroadPhase *broad, const Platforms *lifts);

/* Once they are: sweeps only the lifts that have a body to pick up, so that a paddle adds no speed. */
void platforms_sweep_lifts(BroadPhase *broad, const Platforms *lifts);
