#include "scene/body.h"

#include "scene/placement.h"

#define CLASSIC_FALL 9.8

const BodyTuning default_body_tuning = {.mass = 1, .first_fall = CLASSIC_FALL, .target_speed = 100};

static void dispose_tuning(void *self) {
    BodyTuning *tuning = self;
    object_release(tuning->outline);
    object_release(tuning->outlined_points);
}

const ObjectClass body_tuning_class = {
    .size = sizeof(BodyTuning),
    .state_end = offsetof(BodyTuning, outline),
    .defaults = &default_body_tuning,
    .references = (const Reference[]){{offsetof(BodyTuning, field), false}, {0, false}},
    .dispose = dispose_tuning,
};

const ObjectClass body_class = {
    .size = sizeof(Body),
    .state_end = offsetof(Body, holder),
    .defaults = &(const Body){.gravity_scale = 1, .fall = CLASSIC_FALL, .layer = 1, .mask = UINT32_MAX},
    .references = (const Reference[]){{offsetof(Body, tuning), true}, {0, false}},
};

BodyTuning *body_own_tuning(Body *body) {
    if (!body->tuning) body->tuning = object_create(object_store(body), &body_tuning_class);
    return body->tuning;
}

/* The holder may since have been released, as in figure_follow, or been given another body by a snapshot. */
__attribute__((no_sanitize("address"))) Figure *body_figure(const Body *body) {
    return body->holder && body->holder->serial && body->holder->body == body ? body->holder : NULL;
}

Figure *body_root(const Figure *figure) {
    int steps = 0;
    while (figure && (!figure->body || figure->body->kind == BODY_PART))
        figure = figure_next_ancestor(figure, &steps);
    return (Figure *)figure;
}
