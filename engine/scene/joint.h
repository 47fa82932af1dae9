/* A joint between two bodies, or between one and the world. It holds for as long as it is in the chain that
 * its figure `a` keeps, so snapshots save and restore joints with their figures. */
#pragma once

#include "scene/figure.h"

#include <math.h>

typedef enum JointKind {
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_WHEEL,
    JOINT_WELD,
    JOINT_DISTANCE,
    JOINT_ROPE,
    JOINT_SPRING,
    JOINT_DRAG,
} JointKind;

/* How many joints may have one figure as their `a`; and the most forces that one joint needs. */
enum { JOINTS_OF_FIGURE_LIMIT = 1000, JOINT_FORCE_LIMIT = 6 };

typedef struct Joint {
    Object object;
    struct Joint *next; /* The next older joint of `a`. */
    FigureLink a, b;    /* `b` is zeroed for the world. */
    /* Each in its own figure's coordinates. The axis is a unit vector in those of `b`. */
    Vector anchor_a, anchor_b, axis;
    double angle;                    /* The rotation of `a` less that of `b`, when it was made. */
    double length;                   /* Between the anchors of a distance, a rope or a spring. */
    double low, high;                /* The limits of its travel; infinite for none. */
    double motor;                    /* The speed to drive at; infinite for none. */
    double force_limit;              /* Of the motor, or of a drag. */
    double breaking_force;           /* Infinite for none, like the one above. */
    double frequency, damping_ratio; /* Of its spring. */
    uint16_t kind;
    uint16_t is_made;   /* Its constructor has returned. */
    uint32_t has_begun; /* A step has found its figures in the scene, so it ends when either leaves. */
    /* Derived. */
    float forces[JOINT_FORCE_LIMIT]; /* Those of the last step, from which the next one starts. */
    float tension;                   /* The size of the mean force between its anchors. */
} Joint;

extern const ObjectClass joint_class;

/* Loops over the joints whose `a` is this figure. */
#define FOR_EACH_JOINT(name, figure) \
    for (Joint *name = (figure)->extras ? (figure)->extras->joints : NULL; name; (name) = (name)->next)

/* Whether a distance joint is free to change its length: it is rigid unless it has a motor or a limit. */
static inline bool joint_travels(const Joint *joint) {
    return isfinite(joint->motor) || isfinite(joint->low) || isfinite(joint->high);
}

void joint_forget_forces(void *self);

/* Puts it in the chain of `a`, which has extras. False if that is full. */
bool joint_attach(Joint *joint);

/* Takes it out of the chain, if it is there. */
void joint_end(Joint *joint);

/* False once it has ended, or has lost a figure or a body. */
bool joint_holds(const Joint *joint);

/* The part of that which does not search the chain. */
bool joint_has_figures(const Joint *joint);

/* Whether a joint joins these two. */
bool are_joined(const Figure *a, const Figure *b);
