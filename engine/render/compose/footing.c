#include "render/compose/footing.h"

#include "scene/extent.h"
#include "scene/tile_layer.h"

/* A map's layer. Its tile objects are stretched over their figures. */
static bool is_ground(const Figure *figure) {
    const TileLayer *tiles = transform_style(figure->transform)->tiles;
    return figure->kind == FIGURE_TILES && !(tiles && tiles->stretched);
}

static bool carries_children(const Figure *figure) {
    if (figure->transform->flags & TRANSFORM_SORTS_CHILDREN) return false;
    return figure->kind == FIGURE_GROUP ? figure->transform->height > 0 : !is_ground(figure);
}

Footing figure_footing(const Figure *figure) {
    const Figure *bearer = figure;
    int steps = 0;
    do {
        if (figure->transform->flags & TRANSFORM_HUD) return FOOTING_UNDER;
        if (carries_children(figure)) bearer = figure;
    } while ((figure = figure_next_ancestor(figure, &steps)));
    if (is_ground(bearer)) return FOOTING_UNDER;
    const Transform *transform = bearer->transform;
    Box box = figure_drawn_extent(bearer);
    Vector foot = {transform->x + (box.left + box.right) / 2,
                   transform->y +
                       (box.top + (box.bottom - box.top) * bottom_share(transform_style(transform)))};
    const Figure *parent = figure_parent(bearer);
    if (!parent) return footing_at(foot.y);
    Placement around = figure_global_transform(parent, NULL).placement;
    return footing_at(placement_apply(&around, foot).y);
}
