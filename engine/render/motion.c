#include "render/motion.h"

#include "scene/prefetch.h"

void motion_remember(Motion *motion, Scene *scene) {
    FigureSpan figures = figure_list_pack(&scene->figures);
    array_resize(&motion->past, figures.count);
    for (size_t i = 0; i < figures.count; i++) {
        figures_prefetch(figures, i);
        const Figure *figure = figures.items[i];
        const Transform *transform = figure->transform;
        motion->past.items[i] = (PastPose){
            {transform->x, transform->y, transform->rotation}, (uint32_t)figure->serial, figure->ticket};
    }
    motion->view = camera_view(scene);
}

void motion_free(Motion *motion) {
    array_free(&motion->past);
}

static int compare_ticket(const void *key, const void *entry) {
    uint32_t wanted = *(const uint32_t *)key, ticket = ((const PastPose *)entry)->ticket;
    return (wanted > ticket) - (wanted < ticket);
}

const PastPose *motion_search(Motion *motion, const Figure *figure) {
    const PastPose *items = motion->past.items;
    size_t count = motion->past.count;
    if (count == 0 || figure->ticket > items[count - 1].ticket) return NULL;
    /* Tickets are consecutive until a figure is removed, so the first guess is usually right. */
    size_t guess = figure->ticket - items[0].ticket;
    const PastPose *past = guess < count && items[guess].ticket == figure->ticket
                               ? &items[guess]
                               : bsearch(&figure->ticket, items, count, sizeof *items, compare_ticket);
    if (!past || past->serial != (uint32_t)figure->serial) return NULL;
    motion->next = (size_t)(past - items) + 1;
    return past;
}

static Pose blended_pose(PoseSource *source, const Figure *figure) {
    return motion_pose((Motion *)source, figure);
}

View motion_begin(Motion *motion, const Scene *scene, double blend) {
    motion->source.pose_of = blended_pose;
    motion->lag = motion->past.count > 0 ? 1 - clamp(blend, 0, 1) : 0;
    motion->next = 0;
    View view = camera_view(scene), past = motion->view;
    if (motion->lag == 0) return view;
    Pose scroll = pose_between((Pose){past.scroll.x, past.scroll.y, 0},
                               (Pose){view.scroll.x, view.scroll.y, 0}, motion->lag);
    view.scroll = (Vector){scroll.x, scroll.y};
    if (fabs(past.zoom - view.zoom) < view.zoom / 4) view.zoom += (past.zoom - view.zoom) * motion->lag;
    return view;
}
