/* The public view of colliders, for drawing them. */
#pragma once

#include "physics/collision/collider.h"
