/* When a figure leaves the scene by itself: after a time, or once it is outside an area. */
#pragma once

#include "scene/scene.h"

typedef enum LifetimeArea { AREA_NONE, AREA_BOX, AREA_VIEW } LifetimeArea;

/* A transform has one only while it has a duration or an area. */
typedef struct Lifetime {
    Object object;
    double seconds; /* Infinite for no duration. */
    double start;   /* On the scene's clock. */
    Box box;        /* Of AREA_BOX: in the world, or on the canvas for the HUD. */
    uint8_t area;   /* LifetimeArea */
} Lifetime;

extern const ObjectClass lifetime_class;

static inline const Lifetime *transform_lifetime(const Transform *transform) {
    return transform->lifetime ? transform->lifetime : lifetime_class.defaults;
}

/* The lifetime to write to, or NULL when out of memory. */
Lifetime *transform_own_lifetime(Transform *transform);

/* Lets go of a lifetime that has neither a duration nor an area. */
void transform_drop_endless_lifetime(Transform *transform);

static inline void transform_restart_lifetime(Transform *transform, const Scene *scene) {
    if (transform->lifetime) transform->lifetime->start = scene->time;
}

bool figure_has_expired(const Figure *figure, const Scene *scene);

/* Lists the figures that have expired in `scene->expired`, in scene order. */
void scene_find_expired(Scene *scene);
