#include "physics/arcade/arcade_body.h"

void arcade_bodies_extend(ArcadeBodies *bodies) {
    const SolverSet *set = bodies->set;
    array_reserve(&bodies->list, set->proxies->list.count + 1);
    for (size_t id = bodies->list.count; id < set->bodies.count; id++) {
        ArcadeBody *body = memset(&bodies->list.items[id], 0, offsetof(ArcadeBody, constraints));
        body->base = &set->bodies.items[id];
        body->velocity = body->base->motion;
    }
    bodies->list.count = set->bodies.count;
}
