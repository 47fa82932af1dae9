#include "render/compose/interpolation.h"

#include "scene/prefetch.h"

void interpolation_remember(Interpolation *interpolation, Scene *scene) {
    FigureSpan figures = figure_list_pack(&scene->figures);
    array_resize(&interpolation->past, figures.count);
    for (size_t i = 0; i < figures.count; i++) {
        figures_prefetch(figures, i);
        const Figure *figure = figures.items[i];
        const Transform *transform = figure->transform;
        interpolation->past.items[i] = (PastPose){
            {transform->x, transform->y, transform->rotation}, (uint32_t)figure->serial, figure->sort_key};
    }
    interpolation->view = camera_view(scene);
}

void interpolation_free(Interpolation *interpolation) {
    array_free(&interpolation->past);
}

static int compare_sort_key(const void *key, const void *entry) {
    uint32_t wanted = *(const uint32_t *)key, sort_key = ((const PastPose *)entry)->sort_key;
    return (wanted > sort_key) - (wanted < sort_key);
}

const PastPose *find_past_pose(Interpolation *interpolation, const Figure *figure) {
    const PastPose *items = interpolation->past.items;
    size_t count = interpolation->past.count;
    if (count == 0 || figure->sort_key > items[count - 1].sort_key) return NULL;
    /* Sort keys are consecutive until a figure is removed, so the first guess is usually right. */
    size_t guess = figure->sort_key - items[0].sort_key;
    const PastPose *past = guess < count && items[guess].sort_key == figure->sort_key
                               ? &items[guess]
                               : bsearch(&figure->sort_key, items, count, sizeof *items, compare_sort_key);
    if (!past || past->serial != (uint32_t)figure->serial) return NULL;
    interpolation->next = (size_t)(past - items) + 1;
    return past;
}

static Pose blended_pose(PoseSource *source, const Figure *figure) {
    return interpolated_pose((Interpolation *)source, figure);
}

View interpolation_begin(Interpolation *interpolation, const Scene *scene, double blend) {
    interpolation->source.pose_of = blended_pose;
    interpolation->lag = interpolation->past.count > 0 ? 1 - clamp(blend, 0, 1) : 0;
    interpolation->next = 0;
    View view = camera_view(scene), past = interpolation->view;
    if (interpolation->lag == 0) return view;
    Pose scroll = pose_between((Pose){past.scroll.x, past.scroll.y, 0},
                               (Pose){view.scroll.x, view.scroll.y, 0}, interpolation->lag);
    view.scroll = (Vector){scroll.x, scroll.y};
    if (fabs(past.zoom - view.zoom) < view.zoom / 4)
        view.zoom += (past.zoom - view.zoom) * interpolation->lag;
    return view;
}
