#include "render/compose/shadows.h"

#include "render/compose/corners.h"
#include "render/compose/tile_blockers.h"
#include "scene/body.h"
#include "scene/extent.h"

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

/* One occluder as one light sees it. The light's coordinates are pixels from it. */
typedef struct Caster {
    Shadows *shadows;
    DrawFrame *frame;
    Box area;              /* In the light's coordinates. */
    Vector light;          /* In the occluder's coordinates. */
    Vector x_axis, y_axis; /* The occluder's, in the light's coordinates. */
    const TileLayer *tiles;
    Box block; /* Of tiles, while it is taken apart. */
} Caster;

/* A line that passes nearer to the light than this, in pixels, is seen edge on and hides nothing. */
static const double NEAREST = 1e-6;

static Vector seen_from_light(const Caster *caster, Vector point) {
    double x = point.x - caster->light.x, y = point.y - caster->light.y;
    return (Vector){caster->x_axis.x * x + caster->y_axis.x * y, caster->x_axis.y * x + caster->y_axis.y * y};
}

static double cross(Vector a, Vector b) {
    return a.x * b.y - a.y * b.x;
}

static bool is_edge_on(Vector a, Vector b) {
    return !(fabs(cross(a, b)) > NEAREST * (fabs(b.x - a.x) + fabs(b.y - a.y)));
}

/* Moves `end` along the segment until it lies within the area. False if none of the segment does. */
static bool clip_end(Vector *end, Vector other, Box area) {
    double x = clamp(end->x, area.left, area.right);
    if (x != end->x && x == clamp(other.x, area.left, area.right)) return false;
    if (x != end->x) *end = (Vector){x, other.y + (x - other.x) * (end->y - other.y) / (end->x - other.x)};
    double y = clamp(end->y, area.top, area.bottom);
    if (y != end->y && y == clamp(other.y, area.top, area.bottom)) return false;
    if (y != end->y) *end = (Vector){other.x + (y - other.y) * (end->x - other.x) / (end->y - other.y), y};
    return true;
}

/* What lies well outside the area is cut off, so that floats can hold the rest. */
__attribute__((always_inline)) static inline void add_wall(const Caster *caster, Vector a, Vector b) {
    enum { PRECISE_REACH = 4096 };
    bool is_far = fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) > PRECISE_REACH;
    if (is_far && !(clip_end(&a, b, caster->area) && clip_end(&b, a, caster->area))) return;
    if (is_edge_on(a, b)) return;
    const DrawPoint ends[] = {{(float)a.x, (float)a.y}, {(float)b.x, (float)b.y}};
    bool turns_back = cross(a, b) < 0;
    *array_push(&caster->frame->walls) = (DrawWall){ends[turns_back], ends[!turns_back]};
}

/* Which way round it runs, as the sign of its area; or 0 if it is concave, and so may cross itself. */
static double convex_turn(Points outline) {
    bool turns_left = false, turns_right = false;
    for (size_t i = 0; i < outline.count; i++) {
        Vector a = outline.items[i], b = outline.items[(i + 1) % outline.count],
               c = outline.items[(i + 2) % outline.count];
        Vector in = {b.x - a.x, b.y - a.y}, out = {c.x - b.x, c.y - b.y};
        double slack = 1e-9 * (in.x * in.x + in.y * in.y + out.x * out.x + out.y * out.y);
        turns_left |= cross(in, out) < -slack;
        turns_right |= cross(in, out) > slack;
    }
    return turns_right - turns_left;
}

/* Whether the outline winds round what lies just behind the middle of a side, as the light sees it. */
static bool faces_light(Points outline, Vector a, Vector b) {
    const double behind = 0.5 + 1e-7;
    return polygon_holds(outline, (Vector){(a.x + b.x) * behind, (a.y + b.y) * behind});
}

/* A solid that holds the light does not block it. One that only touches it does, by its far sides. Any other
 * has only its near sides, since on a GPU two walls that end together would darken their shadow's edge twice.
 */
static void add_outline(const Caster *caster, Points outline, bool closed) {
    enum { MOST_CONCAVE_POINTS = 64 }; /* Finding the near sides takes the square of the count. */
    Shadows *shadows = caster->shadows;
    array_resize(&shadows->points, outline.count);
    Vector *points = shadows->points.items;
    for (size_t i = 0; i < outline.count; i++) points[i] = seen_from_light(caster, outline.items[i]);
    Points seen = {points, outline.count};
    bool touches = false;
    for (size_t i = 0; closed && i < seen.count; i++) {
        Vector a = points[i], b = points[(i + 1) % seen.count];
        touches |= a.x * b.x + a.y * b.y <= NEAREST * NEAREST && is_edge_on(a, b);
    }
    bool is_apart = closed && !touches && seen.count > 2;
    if (is_apart && polygon_holds(seen, (Vector){0, 0})) return;
    double turn = is_apart ? convex_turn(seen) : 0;
    bool tests_sides = is_apart && turn == 0 && seen.count <= MOST_CONCAVE_POINTS;
    for (size_t i = 1; i < seen.count + closed; i++) {
        Vector a = points[i - 1], b = points[i % seen.count];
        if (tests_sides ? faces_light(seen, a, b) : turn * cross(a, b) <= 0) add_wall(caster, a, b);
    }
}

__attribute__((always_inline)) static inline void add_side(const Caster *caster, Vector from, Vector to) {
    add_wall(caster, seen_from_light(caster, from), seen_from_light(caster, to));
}

/* In the occluder's coordinates; far beyond what rounding does, and too little to see. */
static const double TOUCHING_DISTANCE = 1e-3;

static bool is_near_light(const Caster *caster, Box box) {
    Vector light = caster->light;
    return fabs(clamp(light.x, box.left, box.right) - light.x) +
               fabs(clamp(light.y, box.top, box.bottom) - light.y) <
           TOUCHING_DISTANCE;
}

/* From outside, the one or two sides that face the light are enough. */
static inline void add_box(const Caster *caster, Box box) {
    if (is_near_light(caster, box)) {
        Vector corners[] = {
            {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
        add_outline(caster, (Points){corners, COUNT_OF(corners)}, true);
        return;
    }
    double x = clamp(caster->light.x, box.left, box.right), y = clamp(caster->light.y, box.top, box.bottom);
    if (y != caster->light.y) add_side(caster, (Vector){box.left, y}, (Vector){box.right, y});
    if (x != caster->light.x) add_side(caster, (Vector){x, box.top}, (Vector){x, box.bottom});
}

static void add_tile_of_block(void *context, const TileSolid *solid) {
    const Caster *caster = context;
    if (solid->shape == SOLID_BOX && !solid->one_way && box_holds(caster->block, solid->box))
        add_box(caster, solid->box);
}

/* Only the one tile that holds the light lets it out, so a block that it is in is taken apart again. */
static void add_tiles(void *context, const TileSolid *solid) {
    Caster *caster = context;
    Box box = solid->box;
    if (solid->one_way) return;
    if (solid->shape == SOLID_SLOPE) {
        Vector corners[] = {{box.left, solid->top_at_left},
                            {box.right, solid->top_at_right},
                            {box.right, box.bottom},
                            {box.left, box.bottom}};
        add_outline(caster, (Points){corners, COUNT_OF(corners)}, true);
    } else if (is_near_light(caster, box)) {
        caster->block = box;
        tile_layer_visit_solids(caster->tiles, box, add_tile_of_block, caster);
    } else {
        add_box(caster, box);
    }
}

static void add_occluder(Caster caster, TileCache *tiles, const Occluder *occluder, Vector light, Box area) {
    const Placement *placement = &occluder->placement;
    caster.light = placement_undo(placement, light);
    caster.x_axis = (Vector){placement->scale.x * placement->cosine, placement->scale.x * placement->sine};
    caster.y_axis = (Vector){-placement->scale.y * placement->sine, placement->scale.y * placement->cosine};
    const Figure *figure = occluder->figure;
    const Style *style = transform_style(figure->transform);
    double radius = corner_radius(occluder->extent, figure->kind == FIGURE_CIRCLE      ? INFINITY
                                                    : figure->kind == FIGURE_RECTANGLE ? style->corner_radius
                                                                                       : 0);
    if (figure->kind == FIGURE_TILES) {
        caster.tiles = style->tiles;
        visit_tile_blockers(tiles, style->tiles, placement_bounds(placement, area, placement_undo), add_tiles,
                            &caster);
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

void shadows_add_walls(Shadows *shadows, TileCache *tiles, Vector light, Box area, DrawFrame *frame) {
    Box around = {area.left - light.x, area.top - light.y, area.right - light.x, area.bottom - light.y};
    for (size_t i = 0; i < shadows->occluders.count; i++)
        if (box_overlaps(shadows->occluders.items[i].bounds, area))
            add_occluder((Caster){shadows, frame, .area = around}, tiles, &shadows->occluders.items[i], light,
                         area);
}

void shadows_free(Shadows *shadows) {
    array_free(&shadows->occluders);
    array_free(&shadows->points);
}
