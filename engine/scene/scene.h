/* A scene: its figures, its settings, its camera and its simulated clock. */
#pragma once

#include "scene/figure_list.h"

enum { CANVAS_SIDE_LIMIT = 8192 };

typedef struct Settings {
    Object object;
    double steps_per_second;
    double gravity;
    double time_scale; /* Multiplies the steps run each real second, not the length of a step. */
    double volume;     /* Of all sound. */
    Blob *title;
    struct Shader *shader; /* Of the whole canvas. */
    Paint background;
    Paint ambient __attribute__((aligned(8))); /* Transparent for a world that is not lit. */
    int32_t width, height;                     /* Of the canvas. */
    bool follows_window; /* The canvas takes the window's size, instead of being letterboxed. */
    bool has_floor;      /* The canvas bottom is solid. */
    bool paused;
    bool pixel_art; /* Scale images by their nearest pixel. */
    bool fullscreen;
    bool sorts_by_y; /* See render/compose/footing.h. */
} Settings;

/* The part of the world that the canvas shows. scene/camera.h works with it. */
typedef struct Camera {
    Object object;
    double x, y; /* How far the view has scrolled from the origin. */
    double zoom; /* About the canvas centre. Above 0. */
    FigureLink target;
    double smoothing; /* Seconds in which the distance to the target halves; 0 keeps it centred. */
    Box bounds;       /* What the view stays inside, if `bounded`. */
    double shake_strength, shake_seconds, shake_left;
    Vector shake; /* This step's offset, in pixels of the canvas. */
    bool bounded;
    /* Along x and y: the last time that the target moved that way, the view did not keep pace with it. */
    bool outpaced[2];
    Vector last_target; /* Its centre in the last step. */
} Camera;

typedef struct Scene {
    Store *store;
    FigureList figures;
    Settings *settings;
    Camera *camera;
    struct Drawing *drawing; /* Over the world and under the HUD. May be NULL. */
    double time;             /* Simulated seconds. */
    uint64_t counter;        /* Steps run, and frames the script asked to draw. */
    uint64_t last_serial;
    uint64_t generated_ids;
    ARRAY(FigureLink) ended_animations; /* Figures whose play-once sprite ended in the last step. */
    ARRAY(FigureLink) expired;          /* See scene/lifetime.h. */
} Scene;

extern const ObjectClass settings_class, camera_class;

void scene_init(Scene *scene, Store *store);
void scene_free(Scene *scene);

/* A figure that still needs a transform, outside the scene. NULL when out of memory. */
Figure *scene_create_figure(Scene *scene, FigureKind kind);

/* A clone with a serial of its own, outside the scene. NULL when out of memory. */
Figure *scene_clone_figure(Scene *scene, const Figure *figure);

static inline double scene_step_seconds(const Scene *scene) {
    return 1 / scene->settings->steps_per_second;
}
