#include "physics/crowd.h"

#include "physics/collision/escape.h"

/* The share of an overlap that two bodies undo in a second, and the most in one step. */
#define EASE_RATE 24.0
#define EASE_LIMIT 0.4

/* A body stops when it overlaps one straight ahead, that goes its way, by this share of their radii. */
#define STOPPING_OVERLAP 0.2F

/* In radii a step. */
#define PUSH_LIMIT 0.5F

void crowd_mark(const Crowd *crowd, SolverSet *set) {
    if (crowd->bodies.count == 0) return;
    storage_zero(set->storage, &set->is_soft, set->proxies->list.count);
    FOR_EACH_ITEM (const SoftBody, soft, crowd->bodies) {
        uint32_t id = set->proxies->list.items[soft->proxy].solver_body;
        set->is_soft.items[soft->proxy] = true;
        if (id) solver_body(set, id)->soft = true;
    }
}

/* A wall, a bounce or friction leaves a share of the eased speed, and so leaves that share of the body's own.
 * Any more is a push. Easing that stayed in the velocity would add up from step to step. The contact solver
 * rounds a velocity to a float. */
static inline double own_again(double speed, double eased, double own) {
    if (fabs(speed - eased) <= fabs(eased) * 1e-6) return own;
    if (eased == own) return speed;
    if (fabs(speed) < fabs(eased)) return own * (speed / eased) + 0;
    return speed + (speed * eased < 0 ? eased - own : own - eased);
}

static inline Disc disc_of(const Figure *figure, Vector own) {
    Box box = collider_bounds(figure);
    Vector half = box_half(box);
    float speed = sqrtf((float)(own.x * own.x + own.y * own.y)), scale = speed > 1e-9F ? 1 / speed : 0;
    return (Disc){box_centre(box), (float)((half.x + half.y) / 2), (float)body_tuning(figure->body)->mass,
                  (float)own.x * scale, (float)own.y * scale};
}

/* The value, or 0 if it is negative. Compilers make a branch of a comparison with a constant. */
static inline float positive(float value) {
    return (value + fabsf(value)) / 2;
}

static inline float most(float a, float b) {
    return a > b ? a : b;
}

/* A heavier body takes less of the push, and is slowed less. Nothing here branches on the overlap, which is
 * unpredictable. */
static inline void ease_pair(const Disc *discs, Easing *easings, Pair pair) {
    const Disc *a = &discs[pair.a], *b = &discs[pair.b];
    float x = (float)(a->centre.x - b->centre.x), y = (float)(a->centre.y - b->centre.y);
    float distance = sqrtf(x * x + y * y), radii = a->radius + b->radius,
          overlap = positive(radii - distance);
    if (distance == 0) {
        Vector direction = parting_direction(pair.a, pair.b);
        x = (float)direction.x, y = (float)direction.y, distance = 1;
    }
    float alike = a->heading_x * b->heading_x + a->heading_y * b->heading_y;
    float scale = overlap / (distance * (a->mass + b->mass) * radii);
    float depth = (positive(alike) - positive(alike - 0.5F)) * (4 / STOPPING_OVERLAP);
    float for_a = scale * b->mass, for_b = scale * a->mass;
    Easing *of_a = &easings[pair.a], *of_b = &easings[pair.b];
    of_a->push_x += x * radii * for_a, of_a->push_y += y * radii * for_a;
    of_b->push_x -= x * radii * for_b, of_b->push_y -= y * radii * for_b;
    of_a->slowing = most(of_a->slowing, -(x * a->heading_x + y * a->heading_y) * for_a * depth);
    of_b->slowing = most(of_b->slowing, (x * b->heading_x + y * b->heading_y) * for_b * depth);
}

/* From the sum of a body's overlaps to a velocity. */
static inline void finish_easing(Easing *easing, float radius, float share, float steps_per_second) {
    float size = share * sqrtf(easing->push_x * easing->push_x + easing->push_y * easing->push_y);
    float scale = share * steps_per_second * (size > PUSH_LIMIT * radius ? PUSH_LIMIT * radius / size : 1);
    bool is_usable = size > 1e-4F && size < INFINITY;
    *easing = (Easing){is_usable ? easing->push_x * scale : 0, is_usable ? easing->push_y * scale : 0,
                       easing->slowing < 1 ? easing->slowing : 1};
}

void crowd_finish_step(Crowd *crowd, const BroadPhase *broad) {
    const SolverSet *set = broad->set;
    size_t count = set->proxies->list.count;
    crowd->easings.count = 0;
    if (crowd->bodies.count == 0) return;
    storage_zero(set->storage, &crowd->easings, count);
    storage_clear(set->storage, &crowd->discs);
    array_resize(&crowd->discs, count);
    FOR_EACH_ITEM (const SoftBody, soft, crowd->bodies) {
        const Figure *figure = set->proxies->list.items[soft->proxy].figure;
        figure->body->vx = own_again(figure->body->vx, soft->eased.x, soft->own.x);
        figure->body->vy = own_again(figure->body->vy, soft->eased.y, soft->own.y);
        crowd->discs.items[soft->proxy] = disc_of(figure, soft->own);
    }
    FOR_EACH_ITEM (const Pair, pair, broad->soft_pairs)
        ease_pair(crowd->discs.items, crowd->easings.items, *pair);
    float share = (float)lesser(EASE_RATE * set->seconds, EASE_LIMIT),
          steps_per_second = (float)(1 / set->seconds);
    FOR_EACH_ITEM (const SoftBody, soft, crowd->bodies)
        finish_easing(&crowd->easings.items[soft->proxy], crowd->discs.items[soft->proxy].radius, share,
                      steps_per_second);
}
