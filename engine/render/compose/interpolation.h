/* Remembers where figures and the camera were a step ago, to interpolate frames between two steps. */
#pragma once

#include "scene/camera.h"

#include <math.h>

typedef struct PastPose {
    Pose pose;
    uint32_t serial; /* The low bits of the figure's. */
    uint32_t sort_key;
} PastPose;

/* Zeroed, it remembers nothing. */
typedef struct Interpolation {
    PoseSource source;
    ARRAY(PastPose) past; /* In the scene's order, so sort keys ascend. */
    View view;
    double lag;  /* How far back this frame is: 0 at the present, 1 at the remembered step. */
    size_t next; /* Where the figure after the last one looked up should be. */
} Interpolation;

void interpolation_remember(Interpolation *interpolation, Scene *scene);
void interpolation_free(Interpolation *interpolation);

/* Starts a frame, and returns the view that it shows. */
View interpolation_begin(Interpolation *interpolation, const Scene *scene, double blend);

/* NULL for a figure that is new to the scene. */
const PastPose *find_past_pose(Interpolation *interpolation, const Figure *figure);

/* A move of more pixels than this in one step is a teleport, and is not shown half done. */
enum { TELEPORT_DISTANCE = 64 };

static inline Pose pose_between(Pose past, Pose now, double lag) {
    double x = past.x - now.x, y = past.y - now.y, turn = past.rotation - now.rotation;
    if (fabs(x) > TELEPORT_DISTANCE || fabs(y) > TELEPORT_DISTANCE) return now;
    return (Pose){now.x + x * lag, now.y + y * lag,
                  fabs(turn) < 1 ? now.rotation + turn * lag : now.rotation};
}

/* The pose that this frame shows. Fastest when figures are asked for in the scene's order. */
static inline Pose interpolated_pose(Interpolation *interpolation, const Figure *figure) {
    Pose now = {figure->transform->x, figure->transform->y, figure->transform->rotation};
    if (interpolation->lag == 0) return now;
    bool in_step = interpolation->next < interpolation->past.count &&
                   interpolation->past.items[interpolation->next].serial == (uint32_t)figure->serial;
    const PastPose *past =
        in_step ? &interpolation->past.items[interpolation->next++] : find_past_pose(interpolation, figure);
    return past ? pose_between(past->pose, now, interpolation->lag) : now;
}
