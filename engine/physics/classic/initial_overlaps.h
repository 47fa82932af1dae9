/* Classic bodies that overlap as an animation starts. As in Engine.js, each movable one is pushed sideways by
 * each earlier one that it is found on, in scene order. Then any that is sunk in a static one is lifted. */
#pragma once

#include "scene/scene.h"

void classic_resolve_initial_overlaps(Scene *scene);
