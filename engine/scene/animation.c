#include "scene/animation.h"

#include "scene/camera.h"
#include "scene/emitter.h"
#include "scene/picture.h"
#include "scene/prefetch.h"

/* Returns whether its animation has just ended. */
static inline bool animate_figure(const Scene *scene, const Figure *figure, double dt) {
    const Transform *transform = figure->transform;
    Sprite *sprite = transform->picture ? transform->picture->sprite : NULL;
    if (sprite) picture_step(transform->picture, scene->time, dt);
    Emitter *emitter = figure->kind == FIGURE_PARTICLES ? transform_style(transform)->emitter : NULL;
    if (emitter) emitter_step(emitter, figure, scene->time, dt);
    return emitter ? emitter->just_emptied : sprite && sprite->just_finished && figure->kind == FIGURE_IMAGE;
}

void figure_animate(const Figure *figure, const Scene *scene) {
    animate_figure(scene, figure, scene_step_seconds(scene));
}

void scene_animate(Scene *scene, double dt) {
    scene->ended_animations.count = 0;
    camera_step(scene, dt);
    if (store_count(scene->store, &sprite_class) + store_count(scene->store, &emitter_class) == 0) return;
    FigureSpan figures = figure_list_pack(&scene->figures);
    for (size_t i = 0; i < figures.count; i++) {
        figures_prefetch(figures, i);
        if (animate_figure(scene, figures.items[i], dt))
            *array_push(&scene->ended_animations) = figure_link(figures.items[i]);
    }
}
