/* Moves the scene's Camera, and maps between the world and the canvas. */
#pragma once

#include "scene/placement.h"
#include "scene/scene.h"

/* What the camera shows at one moment. */
typedef struct View {
    Vector scroll, shake;
    double zoom;
    Vector centre; /* Of the canvas. */
} View;

/* The present view, inside the camera's bounds. */
View camera_view(const Scene *scene);

/* From the world to the canvas, for what has that parallax. */
Placement view_placement(const View *view, Parallax parallax);

Vector camera_to_world(const Scene *scene, Vector canvas_point);
Vector camera_to_canvas(const Scene *scene, Vector world_point);

/* Centres the view on a point of the world, as far as the bounds allow. */
void camera_look_at(Scene *scene, Vector point);

/* Starts a shake of `strength` pixels that dies away, unless a stronger one is under way. */
void camera_shake(Camera *camera, double strength, double seconds);

/* Follows the target and advances the shake. */
void camera_step(Scene *scene, double dt);
