#include "physics/rigid/sensors.h"

/* Shapes overlap only from this depth on, so that a sensor does not report what is only flush with it. */
#define LEAST_DEPTH 1e-5

typedef struct Sensing {
    const SolverSet *set;
    SolverBody a, b; /* Where they were at the start. */
    Motion of_a, of_b;
    const Convex *own;
    double fraction; /* Of the first overlap. */
    Vector normal;
    bool lasts;
} Sensing;

static void sense_piece(void *context, const Piece *piece) {
    Sensing *sensing = context;
    Touch touch;
    double fraction = convex_time_of_impact(sensing->own, &sensing->of_a, &piece->convex, &sensing->of_b,
                                            -2 * LEAST_DEPTH, LEAST_DEPTH, &touch);
    if (fraction <= 1 && touch.gap > -LEAST_DEPTH)
        fraction = convex_time_of_impact(sensing->own, &sensing->of_a, &piece->convex, &sensing->of_b,
                                         -SPECULATIVE_MARGIN, SPECULATIVE_MARGIN - LEAST_DEPTH, &touch);
    if (fraction > 1) return;
    bool has_met = touch.gap <= -LEAST_DEPTH / 2;
    Vector normal = touch.normal;
    convex_touch_at(sensing->own, &sensing->of_a, &piece->convex, &sensing->of_b, 1, -INFINITY, &touch);
    bool lasts = touch.gap <= -LEAST_DEPTH;
    sensing->lasts |= lasts;
    if ((!has_met && !lasts) || fraction >= sensing->fraction) return;
    sensing->fraction = fraction;
    sensing->normal = normal;
}

static void sense_from_piece(void *context, const Piece *own) {
    Sensing *sensing = context;
    Box bounds = box_grown(convex_bounds(&own->convex), swing_of(&sensing->of_a) + swing_of(&sensing->of_b));
    sensing->own = &own->convex;
    visit_pieces(sensing->set, &sensing->b, bounds, minus(sensing->of_a.travel, sensing->of_b.travel),
                 &(double){1}, sense_piece, sensing);
}

/* An upright root may have been moved by any solver, so its travel is read from the scene. */
static Motion motion_made(const RigidBodies *bodies, uint32_t id, SolverBody *start) {
    const RigidBody *body = &bodies->list.items[id], *root = root_of(bodies, id);
    Motion motion = body->motion;
    *start = *body->base;
    if (!start->figure || root->base->turned) return motion;
    Vector from = root->base->role == ROLE_KINEMATIC ? root->base->position
                                                     : proxy_of(bodies->set, root->base)->position;
    motion.travel = minus(figure_position(root->base->figure), from);
    if (root == body) start->position = from, start->time = 0;
    return motion;
}

void sensors_report(RigidBodies *bodies, const Pairs *pairs, ContactLog *log) {
    const SolverSet *set = bodies->set;
    FOR_EACH_ITEM (const Pair, pair, *pairs) {
        const RigidBody *a = root_of(bodies, pair->a), *b = root_of(bodies, pair->b);
        if (are_joined_roots(a, b)) continue;
        Sensing sensing = {set, .fraction = INFINITY};
        sensing.of_a = motion_made(bodies, pair->a, &sensing.a);
        sensing.of_b = motion_made(bodies, pair->b, &sensing.b);
        if (sensing.a.role == ROLE_STATIC && sensing.b.role == ROLE_STATIC && !sensing.a.sensor &&
            !sensing.b.sensor)
            continue;
        visit_all_pieces(set, &sensing.a, sense_from_piece, &sensing);
        if (sensing.fraction > 1) continue;
        contact_log_add(log, &sensing.a, &sensing.b, plus(sensing.normal, (Vector){0, 0}),
                        sensing.fraction * set->seconds, sensing.lasts ? RECORD_TOUCHING : RECORD_TOUCHED);
    }
}
