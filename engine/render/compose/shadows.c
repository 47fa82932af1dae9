#include "render/compose/shadows.h"

#include "render/compose/corners.h"
#include "scene/body.h"
#include "scene/extent.h"
#include "scene/tile_layer.h"

bool figure_blocks_light(const Figure *figure) {
    const Body *body = figure->body;
    if (body && (body->sensor || body->ghost || body->one_way)) return false;
    if (figure->kind == FIGURE_TILES) {
        const TileLayer *tiles = transform_style(figure->transform)->tiles;
        return tiles && (body || tiles->solidity == TILES_SOLID);
    }
    return body && figure->kind != FIGURE_LIGHT &&
           (body->kind == BODY_STATIC || (body->kind == BODY_CLASSIC && body->fall == 0));
}

static Box blocking_extent(const Figure *figure, Box box) {
    if (figure->kind == FIGURE_TILES) return tile_layer_bounds(transform_style(figure->transform)->tiles);
    if (figure->kind == FIGURE_LINE || figure->kind == FIGURE_POLYGON) return box;
    const BodyTuning *tuning = body_tuning(figure->body);
    return (Box){box.left + tuning->inset_left, box.top + tuning->inset_top, box.right - tuning->inset_right,
                 box.bottom - tuning->inset_bottom};
}

void shadows_add_occluder(Shadows *shadows, const Figure *figure, Placement placement, Box extent) {
    extent = blocking_extent(figure, extent);
    if (extent.left <= extent.right && extent.top <= extent.bottom && placement_is_usable(&placement))
        *array_push(&shadows->occluders) =
            (Occluder){figure, placement, extent, placement_bounds(&placement, extent, placement_apply)};
}

/* One occluder as one light sees it. */
typedef struct Caster {
    Shadows *shadows;
    Vector light;          /* In the occluder's coordinates. */
    Vector x_axis, y_axis; /* The occluder's, in the light's coordinates. */
    Box row;               /* Tiles that lie side by side, and wait to be added as one box. */
    bool has_row;
} Caster;

static Vector seen_from_light(const Caster *caster, Vector point) {
    double x = point.x - caster->light.x, y = point.y - caster->light.y;
    return (Vector){caster->x_axis.x * x + caster->y_axis.x * y, caster->x_axis.y * x + caster->y_axis.y * y};
}

static bool passes_through_light(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y <= VISIBILITY_NEAREST * VISIBILITY_NEAREST &&
           fabs(a.x * b.y - a.y * b.x) <= VISIBILITY_NEAREST * (fabs(b.x - a.x) + fabs(b.y - a.y));
}

/* A solid that holds the light does not block it. One that only touches it does, by its far sides. */
static void add_outline(const Caster *caster, Points outline, bool closed) {
    Shadows *shadows = caster->shadows;
    array_resize(&shadows->points, outline.count);
    Vector *points = shadows->points.items;
    for (size_t i = 0; i < outline.count; i++) points[i] = seen_from_light(caster, outline.items[i]);
    bool holds = closed && polygon_holds((Points){points, outline.count}, (Vector){0, 0});
    for (size_t i = 0; holds && i < outline.count; i++)
        holds = !passes_through_light(points[i], points[(i + 1) % outline.count]);
    for (size_t i = 1; !holds && i < outline.count + closed; i++)
        visibility_add_segment(&shadows->visibility, points[i - 1], points[i % outline.count]);
}

static void add_side(const Caster *caster, Vector from, Vector to) {
    visibility_add_segment(&caster->shadows->visibility, seen_from_light(caster, from),
                           seen_from_light(caster, to));
}

/* In the occluder's coordinates; far beyond what rounding does, and too little to see. */
static const double TOUCHING_DISTANCE = 1e-3;

static bool is_near_light(const Caster *caster, Box box) {
    Vector light = caster->light;
    return light.x > box.left - TOUCHING_DISTANCE && light.x < box.right + TOUCHING_DISTANCE &&
           light.y > box.top - TOUCHING_DISTANCE && light.y < box.bottom + TOUCHING_DISTANCE;
}

/* From outside, the one or two sides that face the light are enough. */
static void add_box(const Caster *caster, Box box) {
    Vector light = caster->light;
    Vector corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    if (is_near_light(caster, box)) {
        add_outline(caster, (Points){corners, COUNT_OF(corners)}, true);
        return;
    }
    if (light.y < box.top) add_side(caster, corners[0], corners[1]);
    if (light.x > box.right) add_side(caster, corners[1], corners[2]);
    if (light.y > box.bottom) add_side(caster, corners[2], corners[3]);
    if (light.x < box.left) add_side(caster, corners[3], corners[0]);
}

static void add_tile(void *context, const TileSolid *solid) {
    Caster *caster = context;
    Box box = solid->box, *row = &caster->row;
    if (solid->one_way) return;
    if (solid->shape == SOLID_SLOPE) {
        Vector corners[] = {{box.left, solid->top_at_left},
                            {box.right, solid->top_at_right},
                            {box.right, box.bottom},
                            {box.left, box.bottom}};
        add_outline(caster, (Points){corners, COUNT_OF(corners)}, true);
    } else if (is_near_light(caster, box)) {
        add_box(caster, box);
    } else if (caster->has_row && box.left == row->right && box.top == row->top &&
               box.bottom == row->bottom) {
        row->right = box.right;
    } else {
        if (caster->has_row) add_box(caster, *row);
        *row = box;
        caster->has_row = true;
    }
}

static Vector axis_in(const Placement *light, const Placement *occluder, Vector axis) {
    Placement from = *occluder, to = *light;
    from.origin = to.origin = (Vector){0, 0};
    return placement_undo(&to, placement_apply(&from, axis));
}

static void add_occluder(Shadows *shadows, const Occluder *occluder, const Placement *light, Box area) {
    const Placement *placement = &occluder->placement;
    Caster caster = {shadows, placement_undo(placement, light->origin),
                     axis_in(light, placement, (Vector){1, 0}),
                     .y_axis = axis_in(light, placement, (Vector){0, 1})};
    const Figure *figure = occluder->figure;
    const Style *style = transform_style(figure->transform);
    double radius = corner_radius(occluder->extent, figure->kind == FIGURE_CIRCLE      ? INFINITY
                                                    : figure->kind == FIGURE_RECTANGLE ? style->corner_radius
                                                                                       : 0);
    if (figure->kind == FIGURE_TILES) {
        tile_layer_visit_solids(style->tiles, placement_bounds(placement, area, placement_undo), add_tile,
                                &caster);
        if (caster.has_row) add_box(&caster, caster.row);
    } else if (figure->kind == FIGURE_LINE || figure->kind == FIGURE_POLYGON) {
        add_outline(&caster, points_of(style->points), figure->kind == FIGURE_POLYGON);
    } else if (radius > 0) {
        Vector points[MOST_ROUNDED_POINTS];
        add_outline(&caster, (Points){points, trace_rounded(placement, occluder->extent, radius, points)},
                    true);
    } else {
        add_box(&caster, occluder->extent);
    }
}

void shadows_cast(Shadows *shadows, const Placement *light, Box area) {
    visibility_begin(&shadows->visibility);
    for (size_t i = 0; i < shadows->occluders.count; i++)
        if (box_overlaps(shadows->occluders.items[i].bounds, area))
            add_occluder(shadows, &shadows->occluders.items[i], light, area);
}

void shadows_free(Shadows *shadows) {
    array_free(&shadows->occluders);
    array_free(&shadows->points);
    visibility_free(&shadows->visibility);
}
