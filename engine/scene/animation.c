#include "scene/animation.h"

#include "scene/camera.h"
#include "scene/picture.h"

static void animate_figure(Scene *scene, Figure *figure, double dt) {
    const Picture *picture = figure->transform->picture;
    if (picture && picture->sprite) sprite_step(picture->sprite, scene->time, dt);
}

void scene_animate(Scene *scene, double dt) {
    camera_step(scene, dt);
    if (store_count(scene->store, &sprite_class) == 0) return;
    FigureSpan figures = figure_list_pack(&scene->figures);
    for (size_t i = 0; i < figures.count; i++) animate_figure(scene, figures.items[i], dt);
}
