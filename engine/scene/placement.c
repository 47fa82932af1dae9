#include "scene/placement.h"

#include "scene/extent.h"

#include <math.h>

Placement placement_within(const Placement *outer, const Placement *inner) {
    double turn = outer->scale.x * outer->scale.y < 0 ? -1 : 1;
    return (Placement){
        .origin = placement_apply(outer, inner->origin),
        .scale = {outer->scale.x * inner->scale.x, outer->scale.y * inner->scale.y},
        .rotation = outer->rotation + turn * inner->rotation,
        .cosine = outer->cosine * inner->cosine - outer->sine * turn * inner->sine,
        .sine = outer->sine * inner->cosine + outer->cosine * turn * inner->sine,
    };
}

Box placement_bounds(const Placement *placement, Box box, Vector map(const Placement *, Vector)) {
    Box bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    int stride = placement->sine == 0 ? 3 : 1; /* Two opposite corners bound what is not turned. */
    for (int corner = 0; corner < 4; corner += stride) {
        Vector point = {corner & 1 ? box.right : box.left, corner & 2 ? box.bottom : box.top};
        bounds = box_including(bounds, map(placement, point));
    }
    return bounds;
}

static Placement place_in_parent(const Style *style, Box extent, Pose pose) {
    Placement placement = placement_upright((Vector){0, 0}, (Vector){style->scale_x, style->scale_y});
    if (pose.rotation != 0) {
        placement.rotation = pose.rotation;
        placement.cosine = cos(pose.rotation);
        placement.sine = sin(pose.rotation);
    }
    Vector pivot = {extent.left + (extent.right - extent.left) * style->pivot_x,
                    extent.top + (extent.bottom - extent.top) * style->pivot_y};
    Vector moved = placement_apply(&placement, pivot);
    placement.origin = (Vector){pose.x + (pivot.x - moved.x), pose.y + (pivot.y - moved.y)};
    return placement;
}

static inline GlobalTransform local_transform(const Figure *figure, PoseSource *poses) {
    const Transform *transform = figure->transform;
    const Style *style = transform_style(transform);
    Pose pose =
        poses ? poses->pose_of(poses, figure) : (Pose){transform->x, transform->y, transform->rotation};
    Box extent = figure_drawn_extent(figure);
    GlobalTransform local = {
        .placement = place_in_parent(style, extent, pose),
        .extent = extent,
        .parallax.share = {style->parallax_x, style->parallax_y},
        .opacity = transform->opacity,
        .visible = transform->flags & TRANSFORM_VISIBLE,
        .hud = transform->flags & TRANSFORM_HUD,
    };
    if (style->parallax_origin) {
        local.parallax.origin = placement_apply(&local.placement, *points_of(style->parallax_origin).items);
        local.parallax.has_origin = true;
    }
    return local;
}

/* The nearest origin counts. */
static Parallax parallax_within(const GlobalTransform *parent, Parallax inner) {
    Parallax outer = parent->parallax;
    outer.share = (Vector){inner.share.x * outer.share.x, inner.share.y * outer.share.y};
    return inner.has_origin ? (Parallax){outer.share, placement_apply(&parent->placement, inner.origin), true}
                            : outer;
}

GlobalTransform figure_global_transform(const Figure *figure, PoseSource *poses) {
    GlobalTransform global = local_transform(figure, poses);
    for (int steps = 0; (figure = figure_next_ancestor(figure, &steps));) {
        GlobalTransform parent = local_transform(figure, poses);
        global.placement = placement_within(&parent.placement, &global.placement);
        global.parallax = parallax_within(&parent, global.parallax);
        global.opacity *= parent.opacity;
        global.visible &= parent.visible;
        global.hud |= parent.hud;
    }
    return global;
}

Placement global_transform_flipped(const GlobalTransform *global, const Transform *transform) {
    bool across = transform->flags & TRANSFORM_FLIP_X, down = transform->flags & TRANSFORM_FLIP_Y;
    if (!across && !down) return global->placement;
    Box box = global->extent;
    Placement flip =
        placement_upright((Vector){across ? box.left + box.right : 0, down ? box.top + box.bottom : 0},
                          (Vector){across ? -1 : 1, down ? -1 : 1});
    return placement_within(&global->placement, &flip);
}

Vector figure_world_centre(const Figure *figure) {
    GlobalTransform global = figure_global_transform(figure, NULL);
    Box box = global.extent;
    return placement_apply(&global.placement,
                           (Vector){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
}

uint32_t figure_depth(const Figure *figure) {
    int layer = 0, flags = 0;
    for (int steps = 0; figure; figure = figure_next_ancestor(figure, &steps)) {
        layer += figure->transform->layer;
        flags |= figure->transform->flags;
    }
    layer = layer < INT16_MIN ? INT16_MIN : layer > INT16_MAX ? INT16_MAX : layer;
    int band = flags & TRANSFORM_HUD ? DEPTH_OF_HUD : flags & TRANSFORM_OVER_LIGHT ? DEPTH_OVER_LIGHT : 0;
    return (uint32_t)(layer + DEPTH_OF_LAYER_ZERO + band);
}
