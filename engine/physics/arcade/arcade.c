#include "physics/arcade/arcade.h"

void arcade_init(ArcadeSolver *solver, BroadPhase *broad, NarrowPhase *narrow, ContactLog *log) {
    ArcadeBodies *bodies = &solver->bodies;
    *solver = (ArcadeSolver){
        .bodies = {.set = broad->set},
        .depenetration = {.broad = broad, .log = log},
        .riding = {.narrow = narrow, .bodies = bodies},
        .resting = {.narrow = narrow, .bodies = bodies, .log = log},
        .toi = {.broad = broad, .narrow = narrow, .bodies = bodies, .log = log},
        .finalize = {.broad = broad, .narrow = narrow, .bodies = bodies, .log = log},
    };
}

void arcade_step(ArcadeSolver *solver, BroadPhase *broad, NarrowPhase *narrow) {
    storage_clear(broad->set->storage, &solver->bodies.list);
    if (narrow_phase_collide(narrow, &broad->pairs)) {
        depenetrate(&solver->depenetration, narrow);
        broad_phase_find_pairs(broad);
        narrow_phase_collide(narrow, &broad->pairs);
    }
    riding_solve(&solver->riding, &broad->pairs);
    resting_solve(&solver->resting);
    toi_solve(&solver->toi);
    finalize_bodies(&solver->finalize, &solver->toi.near_at_end);
}
