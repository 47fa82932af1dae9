#include "physics/crowd.h"

#include "physics/collision/escape.h"

/* The share of an overlap that two bodies undo in a second, and the most in one step. */
#define EASE_RATE 24.0
#define EASE_LIMIT 0.4

/* A body stops when it overlaps one straight ahead, that goes its way, by this share of their radii. */
#define STOPPING_OVERLAP 0.2F

/* In radii a step. */
#define PUSH_LIMIT 0.5F

void crowd_begin_step(Crowd *crowd, Storage *storage) {
    storage_clear(storage, &crowd->bodies);
    storage_clear(storage, &crowd->discs);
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

static void ease_pairs(void *context, const Pair *pairs, size_t count) {
    const Crowd *crowd = context;
    for (size_t i = 0; i < count; i++) ease_pair(crowd->discs.items, crowd->sums.items, pairs[i]);
}

/* From the sum of a body's overlaps to a velocity. */
static inline Easing easing_of(const Easing *easing, float radius, float share, float steps_per_second) {
    float size = share * sqrtf(easing->push_x * easing->push_x + easing->push_y * easing->push_y);
    float scale = share * steps_per_second * (size > PUSH_LIMIT * radius ? PUSH_LIMIT * radius / size : 1);
    bool is_usable = size > 1e-4F && size < INFINITY;
    return (Easing){is_usable ? easing->push_x * scale : 0, is_usable ? easing->push_y * scale : 0,
                    easing->slowing < 1 ? easing->slowing : 1};
}

static void finish_bodies(Crowd *crowd, const SolverSet *set) {
    Disc *disc = crowd->discs.items;
    FOR_EACH_FIXED (const SoftBody, soft, crowd->bodies) {
        const Proxy *proxy = &set->proxies->list.items[soft->proxy];
        Vector own = soft->own;
        soft->body->vx = own_again(soft->body->vx, soft->eased.x, own.x);
        soft->body->vy = own_again(soft->body->vy, soft->eased.y, own.y);
        if (proxy->solver_body) disc_set_bounds(disc, collider_bounds(proxy->figure));
        float speed = sqrtf((float)dot(own, own)), scale = speed > 1e-9F ? 1 / speed : 0;
        disc->heading_x = (float)own.x * scale, disc->heading_y = (float)own.y * scale;
        disc++;
    }
}

void crowd_finish_step(Crowd *crowd, const SolverSet *set) {
    size_t count = crowd->bodies.count;
    crowd->easings.count = 0;
    if (count == 0) return;
    finish_bodies(crowd, set);
    storage_zero(set->storage, &crowd->sums, count);
    disc_grid_find_pairs(&crowd->grid, set->storage, crowd->discs.items, count, ease_pairs, crowd);
    storage_zero(set->storage, &crowd->easings, set->proxies->list.count);
    float share = (float)lesser(EASE_RATE * set->seconds, EASE_LIMIT),
          steps_per_second = (float)(1 / set->seconds);
    for (size_t i = 0; i < count; i++)
        crowd->easings.items[crowd->bodies.items[i].proxy] =
            easing_of(&crowd->sums.items[i], crowd->discs.items[i].radius, share, steps_per_second);
}
