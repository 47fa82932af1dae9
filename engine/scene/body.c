#include "scene/body.h"

#define CLASSIC_FALL 9.8

const BodyTuning default_body_tuning = {.mass = 1, .first_fall = CLASSIC_FALL};

const ObjectClass body_tuning_class = {
    .size = sizeof(BodyTuning),
    .state_end = sizeof(BodyTuning),
    .defaults = &default_body_tuning,
};

const ObjectClass body_class = {
    .size = sizeof(Body),
    .state_end = offsetof(Body, attached),
    .defaults = &(const Body){.gravity_scale = 1, .fall = CLASSIC_FALL, .layer = 1, .mask = UINT32_MAX},
    .references = (const Reference[]){{offsetof(Body, tuning), true}, {0, false}},
};

BodyTuning *body_own_tuning(Body *body) {
    if (!body->tuning) body->tuning = object_create(object_store(body), &body_tuning_class);
    return body->tuning;
}
