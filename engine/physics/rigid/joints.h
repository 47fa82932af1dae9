/* Follows the scene's joints, and states each one as pivots and rows for the solver. */
#pragma once

#include "physics/rigid/rigid_body.h"
#include "physics/rigid/solver.h"
#include "scene/joint.h"

typedef struct JointEntry {
    Joint *joint;              /* Counted. */
    uint32_t proxy_a, proxy_b; /* The second is NONE for the world. */
    uint32_t a, b;             /* In this step: the ids of the roots. The world is the floor. */
    uint32_t mover;            /* One of those that is dynamic, or else the floor. */
    bool is_in_solver;         /* Its group is the one being solved, in which it has the constraints below. */
    bool has_pivot, has_rows;
    uint8_t rows; /* A bit for each of its forces that has a row. */
    uint32_t first_row;
} JointEntry;

typedef struct Joints {
    RigidBodies *bodies;
    ARRAY(JointEntry) list; /* Those whose figures are in the scene. */
    uint64_t revision;      /* The store's, when the list was made. */
    bool is_stale;
    ARRAY(Joint *) broken; /* Counted: those that broke in the last step. */
    /* Scratch. */
    ARRAY(PivotConstraint) pivots; /* By place in the list. */
    ARRAY(RowConstraint) rows;
} Joints;

/* Releases the joints. Unless this is for good, set `is_stale`. */
void joints_release(Joints *joints);

/* Catches up with the scene, and ends the joints that have lost a figure. */
void joints_update(Joints *joints);

/* Adds their bodies to the solver set. */
void joints_add_bodies(Joints *joints);

/* Once the rigid bodies are gathered: makes the dynamic ones that have a joint seeds. */
void joints_mark_bodies(Joints *joints);

/* Gives the solver the constraints of a group, and their bodies. */
void joints_add_constraints(Joints *joints, Solver *solver, uint8_t group);

/* Takes their forces back, and breaks those that are overloaded. */
void joints_take_forces(Joints *joints);
