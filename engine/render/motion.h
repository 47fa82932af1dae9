/* Where figures and the camera were a step ago, so that frames between two steps can show them on the way. */
#pragma once

#include "scene/camera.h"

#include <math.h>

typedef struct PastPose {
    Pose pose;
    uint32_t serial; /* The low bits of the figure's. */
    uint32_t ticket;
} PastPose;

/* Zeroed, it remembers nothing. */
typedef struct Motion {
    PoseSource source;
    ARRAY(PastPose) past; /* In the scene's order, so tickets ascend. */
    View view;
    double lag;  /* How far back this frame is: 0 at the present, 1 at the remembered step. */
    size_t next; /* Where the figure after the last one looked up should be. */
} Motion;

void motion_remember(Motion *motion, Scene *scene);
void motion_free(Motion *motion);

/* Starts a frame, and returns the view that it shows. */
View motion_begin(Motion *motion, const Scene *scene, double blend);

/* NULL for a figure that is new to the scene. */
const PastPose *motion_search(Motion *motion, const Figure *figure);

/* A move of more pixels than this in one step is a teleport, and is not shown half done. */
enum { TELEPORT_DISTANCE = 64 };

static inline Pose pose_between(Pose past, Pose now, double lag) {
    double x = past.x - now.x, y = past.y - now.y, turn = past.rotation - now.rotation;
    if (fabs(x) > TELEPORT_DISTANCE || fabs(y) > TELEPORT_DISTANCE) return now;
    return (Pose){now.x + x * lag, now.y + y * lag,
                  fabs(turn) < 1 ? now.rotation + turn * lag : now.rotation};
}

/* The pose that this frame shows. Fastest when figures are asked for in the scene's order. */
static inline Pose motion_pose(Motion *motion, const Figure *figure) {
    Pose now = {figure->transform->x, figure->transform->y, figure->transform->rotation};
    if (motion->lag == 0) return now;
    bool in_step = motion->next < motion->past.count &&
                   motion->past.items[motion->next].serial == (uint32_t)figure->serial;
    const PastPose *past = in_step ? &motion->past.items[motion->next++] : motion_search(motion, figure);
    return past ? pose_between(past->pose, now, motion->lag) : now;
}
