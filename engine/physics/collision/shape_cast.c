#include "physics/collision/shape_cast.h"

typedef struct Cast {
    Shape shape;
    Vector travel;
    double time;
    Role last_role;
    Obstacle first;
} Cast;

static bool cast_at(void *context, SolverBody *other) {
    Cast *cast = context;
    if (other->sensor || other->role > cast->last_role) return true;
    Shape shape = shape_at(other, cast->time);
    Hit hit;
    if (!collider_sweep(&cast->shape, &shape, cast->travel, &hit)) return true;
    if (!cast->first.body || hit.fraction < cast->first.hit.fraction) cast->first = (Obstacle){other, hit};
    return true;
}

Obstacle shape_cast(BroadPhase *broad, const SolverBody *body, Vector travel, double time, Role last_role) {
    Cast cast = {shape_at(body, time), travel, time, last_role, {.hit.fraction = 1}};
    cast.shape.one_way = false;
    Box path = box_grown(box_swept(cast.shape.box, travel), SLOP);
    uint32_t roles = last_role <= ROLE_KINEMATIC ? TREE_IMMOVABLE : TREE_ANY;
    return broad_phase_query(broad, body, path, roles, cast_at, &cast) ? cast.first : (Obstacle){0};
}

void move_until_blocked(BroadPhase *broad, SolverBody *body, Vector travel, double time, Role last_role) {
    if (is_zero(travel)) return;
    Obstacle obstacle = shape_cast(broad, body, travel, time, last_role);
    body->position = along(body->position, travel, obstacle.hit.fraction);
    if (obstacle.body && obstacle.hit.fraction > 0) snap_to_face(body, &obstacle.hit);
}

void snap_to_face(SolverBody *body, const Hit *hit) {
    Vector normal = hit->normal, flush = body->position;
    if (is_oblique(normal)) return;
    if (normal.x == 0)
        flush.y = hit->face - (normal.y < 0 ? body->extent.bottom : body->extent.top);
    else
        flush.x = hit->face - (normal.x < 0 ? body->extent.right : body->extent.left);
    if (fabs(dot(minus(flush, body->position), normal)) < SLOP) body->position = flush;
}
