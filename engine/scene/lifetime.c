#include "scene/lifetime.h"

#include "scene/camera.h"
#include "scene/extent.h"
#include "scene/prefetch.h"

/* The clock is a sum of steps, so it may fall just short of a duration that is a whole number of them. */
#define CLOCK_TOLERANCE 1e-5

const ObjectClass lifetime_class = {
    .size = sizeof(Lifetime),
    .state_end = sizeof(Lifetime),
    .defaults = &(const Lifetime){.seconds = INFINITY},
};

Lifetime *transform_own_lifetime(Transform *transform) {
    if (!transform->lifetime) transform->lifetime = object_create(object_store(transform), &lifetime_class);
    return transform->lifetime;
}

void transform_drop_endless_lifetime(Transform *transform) {
    const Lifetime *lifetime = transform_lifetime(transform);
    if (lifetime->seconds == INFINITY && lifetime->area == AREA_NONE)
        object_assign(&transform->lifetime, NULL);
}

/* What the canvas shows of something with that parallax, in the world. */
static Box view_box(const Scene *scene, Parallax parallax) {
    View view = camera_view(scene);
    view.shake = (Vector){0, 0};
    Placement placement = view_placement(&view, parallax);
    return placement_bounds(&placement, (Box){0, 0, scene->settings->width, scene->settings->height},
                            placement_undo);
}

static bool boxes_meet(Box a, Box b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static bool is_outside(const Figure *figure, const Lifetime *lifetime, const Scene *scene) {
    GlobalTransform global = figure_global_transform(figure, NULL);
    Box area = lifetime->box;
    if (lifetime->area == AREA_VIEW && global.hud)
        area = (Box){0, 0, scene->settings->width, scene->settings->height};
    else if (lifetime->area == AREA_VIEW)
        area = view_box(scene, global.parallax);
    return !boxes_meet(placement_bounds(&global.placement, global.extent, placement_apply), area);
}

/* No scale or rotation moves a centre that is the pivot, which settles most figures with no trigonometry. */
static inline bool has_centre_in(const Figure *figure, Box area) {
    const Transform *transform = figure->transform;
    const Style *style = transform->style;
    if (figure->kind == FIGURE_TEXT || transform->flags & TRANSFORM_HUD || figure_parent(figure))
        return false;
    if (style &&
        (style->pivot_x != 0.5 || style->pivot_y != 0.5 || style->parallax_x != 1 || style->parallax_y != 1))
        return false;
    Box extent = figure_extent(figure);
    double x = transform->x + (extent.left + extent.right) / 2;
    double y = transform->y + (extent.top + extent.bottom) / 2;
    return boxes_meet((Box){x, y, x, y}, area);
}

static inline bool has_expired(const Figure *figure, const Scene *scene, const Box *view) {
    const Lifetime *lifetime = figure->transform->lifetime;
    if (!lifetime) return false;
    if (scene->time - lifetime->start + CLOCK_TOLERANCE >= lifetime->seconds) return true;
    if (lifetime->area == AREA_NONE) return false;
    return !has_centre_in(figure, lifetime->area == AREA_VIEW ? *view : lifetime->box) &&
           is_outside(figure, lifetime, scene);
}

bool figure_has_expired(const Figure *figure, const Scene *scene) {
    bool needs_view = transform_lifetime(figure->transform)->area == AREA_VIEW;
    Box view = needs_view ? view_box(scene, NO_PARALLAX) : (Box){0, 0, 0, 0};
    return has_expired(figure, scene, &view);
}

void scene_find_expired(Scene *scene) {
    scene->expired.count = 0;
    if (store_count(scene->store, &lifetime_class) == 0) return;
    Box view = view_box(scene, NO_PARALLAX);
    FigureSpan figures = figure_list_pack(&scene->figures);
    for (size_t i = 0; i < figures.count; i++) {
        figures_prefetch(figures, i);
        if (has_expired(figures.items[i], scene, &view))
            *array_push(&scene->expired) = figure_link(figures.items[i]);
    }
}
