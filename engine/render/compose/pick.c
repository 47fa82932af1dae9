#include "render/compose/pick.h"

#include "render/compose/corners.h"
#include "render/compose/depth_sort.h"
#include "scene/camera.h"
#include "scene/extent.h"
#include "scene/prefetch.h"
#include "scene/tile_layer.h"

#include <math.h>

/* A hairline could not be clicked at its drawn width. */
static const double THINNEST_LINE = 4;

static bool box_holds(Box box, Vector point, double margin) {
    return point.x >= box.left - margin && point.x < box.right + margin && point.y >= box.top - margin &&
           point.y < box.bottom + margin;
}

static bool rounded_box_holds(Box box, const Style *style, Vector point, double margin) {
    if (!box_holds(box, point, margin)) return false;
    double radius = corner_radius(box, style->corner_radius);
    return radius <= 0 ||
           hypot(point.x - clamp(point.x, box.left + radius, box.right - radius),
                 point.y - clamp(point.y, box.top + radius, box.bottom - radius)) <= radius + margin;
}

static bool near_segment(Vector start, Vector end, Vector point, double reach) {
    Vector along = {end.x - start.x, end.y - start.y}, to = {point.x - start.x, point.y - start.y};
    double length_squared = along.x * along.x + along.y * along.y;
    double part = length_squared > 0 ? clamp((to.x * along.x + to.y * along.y) / length_squared, 0, 1) : 0;
    return hypot(to.x - along.x * part, to.y - along.y * part) < reach;
}

static bool near_path(Points path, bool closed, Vector point, double reach) {
    for (size_t i = 1; i < path.count + closed; i++)
        if (near_segment(path.items[i - 1], path.items[i % path.count], point, reach)) return true;
    return false;
}

/* `point` is in the figure's own coordinates. */
static bool shape_holds(const Figure *figure, Box extent, Vector point) {
    const Transform *transform = figure->transform;
    const Style *style = transform_style(transform);
    double border = style->outline.color >> 24 ? style->line_width / 2 : 0;
    Points path = points_of(style->points);
    switch ((FigureKind)figure->kind) {
    case FIGURE_CIRCLE: return transform->radius > 0 && hypot(point.x, point.y) <= transform->radius + border;
    case FIGURE_RECTANGLE: return rounded_box_holds(extent, style, point, border);
    case FIGURE_IMAGE: return transform->picture && box_holds(extent, point, border);
    case FIGURE_TEXT: return box_holds(extent, point, 0);
    case FIGURE_LINE: return near_path(path, false, point, greater(style->line_width, THINNEST_LINE) / 2);
    case FIGURE_POLYGON: return polygon_holds(path, point) || near_path(path, true, point, border);
    case FIGURE_TILES:
        return style->tiles &&
               tile_layer_get(style->tiles, tile_layout_place_at(&style->tiles->layout, point)) != 0;
    default: return false;
    }
}

/* Rules out most simple figures without the cost of working out their placement. */
static bool plainly_missed(const Figure *figure, Vector world_point) {
    const Transform *transform = figure->transform;
    if (transform->style || transform->flags & TRANSFORM_HUD || (figure->extras && figure_parent(figure)))
        return false;
    Box box = figure_extent(figure);
    double margin = transform->rotation == 0 ? 1 : box.right - box.left + box.bottom - box.top;
    return !box_holds(box, (Vector){world_point.x - transform->x, world_point.y - transform->y}, margin);
}

/* Takes a point of the canvas to the figure's own coordinates. False if the figure does not show. */
static bool find_own_point(const Figure *figure, const View *view, Vector *point, Box *extent) {
    GlobalTransform global = figure_global_transform(figure, NULL);
    Placement placement = global_transform_flipped(&global, figure->transform);
    if (!global.hud) {
        Placement world = view_placement(view, global.parallax);
        placement = placement_within(&world, &placement);
    }
    if (!global.visible || !placement_is_usable(&placement)) return false;
    *point = placement_undo(&placement, *point);
    *extent = global.extent;
    return true;
}

static bool is_under(const Figure *figure, const View *view, Vector canvas_point) {
    Vector point = canvas_point;
    Box extent;
    if (!find_own_point(figure, view, &point, &extent) || !shape_holds(figure, extent, point)) return false;
    for (int steps = 0; (figure = figure_next_ancestor(figure, &steps));) {
        point = canvas_point;
        if (figure->transform->flags & TRANSFORM_CLIPS &&
            !(find_own_point(figure, view, &point, &extent) &&
              rounded_box_holds(extent, transform_style(figure->transform), point, 0)))
            return false;
    }
    return true;
}

void pick_figures(Scene *scene, Vector canvas_point, FigureArray *hits) {
    FigureSpan figures = figure_list_pack(&scene->figures);
    View view = camera_view(scene);
    Vector world_point = camera_to_world(scene, canvas_point);
    DepthSort found = {0};
    for (size_t i = 0; i < figures.count; i++) {
        figures_prefetch(figures, i);
        const Figure *figure = figures.items[i];
        if (plainly_missed(figure, world_point) || !is_under(figure, &view, canvas_point)) continue;
        Footing footing = scene->settings->sorts_by_y ? figure_footing(figure) : FOOTING_UNDER;
        *array_push(&found.entries) = (DepthKey){figure_depth(figure), footing, (uint32_t)i};
    }
    depth_sort(&found);
    hits->count = 0;
    for (size_t i = found.entries.count; i-- > 0;)
        *array_push(hits) = figures.items[found.entries.items[i].index];
    depth_sort_free(&found);
}
