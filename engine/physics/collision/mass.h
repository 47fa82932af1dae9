/* How a body's mass lies. */
#pragma once

#include "physics/common/vector.h"

typedef struct Mass {
    double mass;
    Vector centre;
    double inertia; /* About the centre. */
} Mass;

/* The two as one body. Either may be zeroed, for nothing. */
static inline Mass mass_sum(Mass a, Mass b) {
    if (a.mass == 0 || b.mass == 0) return a.mass == 0 ? b : a;
    double mass = a.mass + b.mass;
    Vector apart = minus(b.centre, a.centre);
    return (Mass){mass, along(a.centre, apart, b.mass / mass),
                  a.inertia + b.inertia + a.mass * b.mass / mass * dot(apart, apart)};
}
