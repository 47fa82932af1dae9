/* How a body moves while nothing is in its way. */
#pragma once

#include "physics/common/vector.h"
#include "scene/body.h"
#include "scene/scene.h"

/* No speed grows past this, and no body flies further. */
#define SPEED_LIMIT 1e15
#define POSITION_LIMIT 1e18

/* Pixels per second squared for each unit of Settings.gravity. */
#define GRAVITY_UNIT 100

static inline double floor_height(const Settings *settings) {
    return settings->has_floor ? (double)settings->height : INFINITY;
}

static inline double within(double value, double limit) {
    return __builtin_expect(fabs(value) <= limit, 1) ? value : copysign(limit, value);
}

static inline Vector speed_limited(Vector velocity, const BodyTuning *tuning) {
    double limit = tuning->max_speed, speed = limit > 0 ? magnitude(velocity) : 0;
    if (speed > limit) velocity = (Vector){velocity.x / speed * limit, velocity.y / speed * limit};
    return within_each(velocity, SPEED_LIMIT);
}

static inline void move_to(Transform *transform, Vector position) {
    position = within_each(position, POSITION_LIMIT);
    transform->x = position.x;
    transform->y = position.y;
}

/* Leapfrog integration: half of a step's gravity acts before the move and half after it, which follows a
 * parabola exactly at any step rate. */
static inline double half_kick(double vy, double gravity, double seconds) {
    return within(vy + gravity * (seconds / 2), SPEED_LIMIT);
}

/* The velocity that a dynamic body moves by in a step, if it begins it with this vertical speed. */
static inline Vector mid_step_velocity(const Body *body, double vy, double gravity, double seconds) {
    return (Vector){body->vx, half_kick(vy, gravity, seconds)};
}

/* Engine.js's acceleration. */
static inline double next_fall(double fall, const Settings *settings) {
    return within(fall + fall / (settings->steps_per_second * 100), SPEED_LIMIT);
}
