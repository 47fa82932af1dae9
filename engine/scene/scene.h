/* A scene: its figures, its settings and its simulated clock. */
#pragma once

#include "scene/figure_list.h"

enum { CANVAS_SIDE_LIMIT = 8192 };

typedef struct Settings {
    Object object;
    double steps_per_second;
    double gravity;
    double time_scale; /* Steps come this much more often. Each is as long as ever. */
    Blob *title;
    Paint background;
    int32_t width, height; /* Of the canvas. */
    bool follows_window;   /* The canvas takes the window's size, instead of being letterboxed. */
    bool has_floor;        /* The canvas bottom is solid. */
    bool paused;
    bool pixel_art; /* Scale images by their nearest pixel. */
    bool fullscreen;
} Settings;

typedef struct Scene {
    Store *store;
    FigureList figures;
    Settings *settings;
    struct Camera *camera;
    double time;      /* Simulated seconds. */
    uint64_t counter; /* Steps run, and frames the script asked to draw. */
    uint64_t last_serial;
    uint64_t generated_ids;
    ARRAY(FigureLink) ended_animations; /* Figures whose play-once sprite ended in the last step. */
} Scene;

extern const ObjectClass settings_class;

void scene_init(Scene *scene, Store *store);
void scene_free(Scene *scene);

/* A figure that still needs a transform, outside the scene. NULL when out of memory. */
Figure *scene_create_figure(Scene *scene, FigureKind kind);

/* A clone with a serial of its own, outside the scene. NULL when out of memory. */
Figure *scene_clone_figure(Scene *scene, const Figure *figure);

static inline double scene_step_seconds(const Scene *scene) {
    return 1 / scene->settings->steps_per_second;
}
