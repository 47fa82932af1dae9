/* What the solver is given: contacts, pivots and rows, as plain numbers. Each group of four floats is loaded
 * at once. An arm is the cross product of the way from a body's centre of mass to a point with a direction. A
 * force is carried from one step to the next, as the solver's first guess (warm starting). */
#pragma once

#include "base/maths.h"

#include <stdint.h>

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));

/* The first member of every constraint: the solver's slots of its two bodies. */
typedef struct Link {
    uint32_t a, b;
} Link;

/* In the order in which they are solved: the last has the last word. */
typedef enum ConstraintKind { KIND_ROW, KIND_PIVOT, KIND_CONTACT, KIND_COUNT } ConstraintKind;

typedef struct ContactPoint {
    float arm_a, arm_b, gap, force;
} ContactPoint;

/* The gap of a second point that does not exist. */
#define NO_POINT 1e18F

/* Two shapes must not close their gaps along a normal from b to a, and rub across it. */
typedef struct ContactConstraint {
    Link link;
    float normal_x, normal_y, friction;
    float is_stiff; /* 1 if b is immovable or neither turns, which lets the contact be stiffer; or 0. */
    float friction_arm_a, friction_arm_b, friction_force;
    ContactPoint points[2];
    float rebounds[2]; /* The speed at which each point is to part if it hits. If negative, it may close. */
    /* Results. */
    float impulse; /* Along the normal, over the whole step. */
    float end_gap;
} ContactConstraint;

static inline bool has_rebound(const ContactConstraint *contact) {
    return contact->rebounds[0] > 0 || contact->rebounds[1] > 0;
}

/* A constraint acts as a damped spring, stable at any stiffness (a soft constraint). */
typedef struct Softness {
    float rate;  /* The share of its error that it mends in a second. */
    float share; /* Of the impulse that a rigid one would give. */
} Softness;

/* `seconds` is a substep's. */
static inline Softness softness_of(double frequency, double damping_ratio, double seconds) {
    double omega = 2 * PI * frequency, damping = 2 * damping_ratio + seconds * omega;
    double stiffness = seconds * omega * damping;
    return (Softness){damping > 0 ? (float)(omega / damping) : 0, (float)(stiffness / (1 + stiffness))};
}

/* The anchors of two bodies must be at one point. */
typedef struct PivotConstraint {
    Link link;
    float anchor_a_x, anchor_a_y, anchor_b_x, anchor_b_y; /* From each one's centre of mass. */
    float apart_x, apart_y;                               /* From b's anchor to a's. */
    float force_x, force_y;
    Softness softness;
    float is_spring; /* 1 if it is meant to be soft, and not just as stiff as the solver can be; or 0. */
    float force_limit;
    float mean_x, mean_y; /* Results: the mean force on a, over the step. */
} PivotConstraint;

/* One measure of a joint must be 0, or change at a given speed. The measure is the sum of `offset`, of
 * `turning` times a's turn against b's, and of the distance from b's anchor to a's: along an axis that turns
 * with b or, if `is_radial`, outright. */
typedef struct RowConstraint {
    Link link;
    float anchor_a_x, anchor_a_y, anchor_b_x, anchor_b_y;
    float apart_x, apart_y, axis_x, axis_y;
    float offset, turning, is_radial, speed;
    Softness softness;
    float is_spring, force;
    /* Of the force. Where one is 0 the row is a limit, which the measure may leave on that side. */
    float least, most;
    float mean_x, mean_y; /* Results, as a pivot's. */
} RowConstraint;
