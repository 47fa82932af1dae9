/* Finds the bodies whose paths in this step come near each other, and adds them to the solver set. Each leaf
 * of its tree is the swept box of one proxy. */
#pragma once

#include "physics/collision/solver_set.h"

typedef struct BroadPhase {
    SolverSet *set;
    Tree tree;
    Pairs pairs;     /* Ordered pairs of the ids of bodies that may meet. */
    bool is_crowded; /* They were too many: only those that touch are listed, and every body must query. */
    size_t work;     /* How many bodies this step's queries have visited. */
} BroadPhase;

/* Fills `pairs`, once every leaf is set. */
void broad_phase_find_pairs(BroadPhase *broad);

/* Makes a body's leaf cover the rest of its sweep. Returns false if it did already. */
bool broad_phase_move(BroadPhase *broad, const SolverBody *body);

/* Returns false to end the query. */
typedef bool BodyVisitor(void *context, SolverBody *other);

/* Visits the bodies with one of the tree's `roles`, the floor included, that may meet this one in the box.
 * Those that are joined to it do not. False if the step has no work left for that; the body must then not
 * move. */
bool broad_phase_query(BroadPhase *broad, const SolverBody *body, Box box, uint32_t roles, BodyVisitor *visit,
                       void *context);
