#include "scene/scene.h"

#include "base/memory.h"
#include "scene/body.h"

const ObjectClass settings_class = {
    .size = sizeof(Settings),
    .state_end = sizeof(Settings),
    .defaults = &(const Settings){.steps_per_second = 60,
                                  .gravity = 9.8,
                                  .time_scale = 1,
                                  .volume = 1,
                                  .background.color = COLOR_WHITE,
                                  .width = 800,
                                  .height = 800,
                                  .has_floor = true},
    .references = (const Reference[]){{offsetof(Settings, title), false},
                                      {offsetof(Settings, shader), true},
                                      {offsetof(Settings, background.spelling), false},
                                      {offsetof(Settings, ambient.spelling), false},
                                      {0, false}},
};

const ObjectClass camera_class = {
    .size = sizeof(Camera),
    .state_end = sizeof(Camera),
    .defaults = &(const Camera){.zoom = 1},
};

void scene_init(Scene *scene, Store *store) {
    *scene = (Scene){
        .store = store,
        .figures = figure_list_empty(&store->heap),
        .settings = object_create(store, &settings_class),
        .camera = object_create(store, &camera_class),
        .ended_animations.heap = &store->heap,
        .expired.heap = &store->heap,
    };
    if (!scene->settings || !scene->camera) memory_exhausted();
}

void scene_free(Scene *scene) {
    figure_list_free(&scene->figures);
    array_free(&scene->ended_animations);
    array_free(&scene->expired);
    object_release(scene->settings);
    object_release(scene->camera);
    object_release(scene->drawing);
}

Figure *scene_create_figure(Scene *scene, FigureKind kind) {
    Figure *figure = object_create(scene->store, &figure_class);
    if (!figure) return NULL;
    figure->kind = kind;
    figure->name_number = (uint32_t)figure_list_count(&scene->figures) + 1;
    figure->serial = ++scene->last_serial;
    return figure;
}

Figure *scene_clone_figure(Scene *scene, const Figure *figure) {
    Figure *clone = object_clone(figure);
    if (!clone) return NULL;
    clone->serial = ++scene->last_serial;
    figure_claim_body(clone);
    if (clone->extras) object_assign(&clone->extras->joints, NULL);
    return clone;
}
