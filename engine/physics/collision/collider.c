#include "physics/collision/collider.h"

/* A long sweep through tiles goes in segments of this many pixels, so that it costs its length and not the
 * area of its bounds. */
enum { SEGMENT = 64, SEGMENT_LIMIT = 1 << 14 };

/* How far a sweep looks past its own path, to find what it only touches. */
#define SWEEP_MARGIN 0.01

/* A tile layer moves with its parents. A turned collider is found where its figure is now, so its origin is
 * how far it is from there. */
Vector terrain_offset(const Figure *figure) {
    if (is_turned(figure)) return opposite(figure_position(figure));
    Vector offset = {0, 0};
    while ((figure = figure_parent(figure))) offset = plus(offset, figure_position(figure));
    return offset;
}

static Box drawn_extent(const Figure *figure) {
    if (figure->kind != FIGURE_TILES) return figure_extent(figure);
    const TileLayer *tiles = transform_style(figure->transform)->tiles;
    return box_moved(tiles ? tile_layer_bounds(tiles) : (Box){0, 0, 0, 0}, terrain_offset(figure));
}

Box collider_special_extent(const Figure *figure) {
    if (is_turned(figure)) {
        PlacedCollider placed;
        place_collider(figure, &placed);
        return box_moved(placed_bounds(&placed), opposite(figure_position(figure)));
    }
    Box box = drawn_extent(figure);
    return collider_kind(figure) == SHAPE_TERRAIN ? box : collider_inset(figure, box);
}

Shape collider_of(const Figure *figure) {
    return collider_shape(figure, collider_kind(figure), figure->body->one_way, collider_extent(figure),
                          figure_position(figure));
}

typedef struct PieceWalk {
    const Shape *terrain;
    PieceVisitor *visit;
    void *context;
} PieceWalk;

static void visit_solid(void *context, const TileSolid *solid) {
    const PieceWalk *walk = context;
    Vector origin = walk->terrain->origin;
    bool one_way = walk->terrain->one_way || solid->one_way;
    Shape piece = {.box = box_moved(solid->box, origin), .kind = SHAPE_BOX, .one_way = one_way};
    if (solid->shape == SOLID_SLOPE) {
        piece.top_at_left = solid->top_at_left + origin.y;
        piece.top_at_right = solid->top_at_right + origin.y;
        piece.box.top = lesser(piece.top_at_left, piece.top_at_right);
        if (piece.top_at_left != piece.top_at_right && piece.box.left < piece.box.right)
            piece.kind = SHAPE_SLOPE;
    }
    walk->visit(walk->context, &piece);
}

static void visit_convex(void *context, const Convex *convex, __attribute__((unused)) uint32_t number) {
    const PieceWalk *walk = context;
    Shape piece = {.box = convex_bounds(convex), .kind = SHAPE_CIRCLE, .one_way = walk->terrain->one_way};
    piece.radius = convex->radius;
    if (convex->count) {
        piece.kind = SHAPE_POLYGON;
        piece.polygon = convex;
    }
    walk->visit(walk->context, &piece);
}

static void visit_turned(PieceWalk *walk, Box area) {
    PlacedCollider placed;
    place_collider(walk->terrain->terrain, &placed);
    placed_move(&placed, walk->terrain->origin);
    placed_visit(&placed, area, visit_convex, walk);
}

/* Positive for a polygon whose points run clockwise on the screen. */
static double winding(Points points) {
    double area = 0;
    for (size_t i = 0; i < points.count; i++)
        area += cross(points.items[i], points.items[(i + 1) % points.count]);
    return area;
}

/* Each edge that faces up is the top of a piece that reaches down to the figure's lowest point. */
static void visit_outline(const Shape *terrain, Box area, TileSolidVisitor *visit, void *context) {
    const Figure *figure = terrain->terrain;
    Points points = points_of(transform_style(figure->transform)->points);
    bool closed = figure->kind == FIGURE_POLYGON;
    double sense = closed ? winding(points) : 0, base = terrain->box.bottom - terrain->origin.y;
    for (size_t i = 0; i + !closed < points.count; i++) {
        Vector a = points.items[i], b = points.items[(i + 1) % points.count];
        if (sense != 0 && (b.x - a.x) * sense <= 0) continue;
        Vector left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
        TileSolid solid = {{left.x, lesser(a.y, b.y), right.x, base}, left.y, right.y, SOLID_SLOPE, false};
        if (box_touches(solid.box, area)) visit(context, &solid);
    }
}

static void visit_solids(const Shape *terrain, Box area, TileSolidVisitor *visit, void *context) {
    const TileLayer *tiles = transform_style(terrain->terrain->transform)->tiles;
    if (terrain->terrain->kind != FIGURE_TILES)
        visit_outline(terrain, area, visit, context);
    else if (tiles)
        tile_layer_visit_solids(tiles, area, visit, context);
}

static void add_to_patch(void *context, const TileSolid *solid) {
    Patch *patch = context;
    if (patch->count < PATCH_LIMIT) patch->solids[patch->count] = *solid;
    patch->count++;
}

void patch_fill(Patch *patch, const Shape *terrain, Box area) {
    bool is_small = greater(area.right - area.left, area.bottom - area.top) < 2 * SEGMENT;
    is_small &= !is_turned(terrain->terrain);
    patch->area = box_moved(area, opposite(terrain->origin));
    patch->count = 0;
    if (is_small) visit_solids(terrain, patch->area, add_to_patch, patch);
    if (!is_small || patch->count > PATCH_LIMIT) patch->area.left = INFINITY;
}

void terrain_visit(const Shape *terrain, Box area, PieceVisitor *visit, void *context) {
    if (!box_touches(terrain->box, area)) return;
    PieceWalk walk = {terrain, visit, context};
    if (is_turned(terrain->terrain)) {
        visit_turned(&walk, area);
        return;
    }
    const Patch *patch = terrain->patch;
    area = box_moved(area, opposite(terrain->origin));
    if (!patch || !box_covers(patch->area, area)) {
        visit_solids(terrain, area, visit_solid, &walk);
        return;
    }
    for (size_t i = 0; i < patch->count; i++)
        if (box_touches(patch->solids[i].box, area)) visit_solid(&walk, &patch->solids[i]);
}

typedef struct DeepestSearch {
    const Shape *shape;
    Pieces pieces;
    Manifold deepest;
} DeepestSearch;

static void keep_deepest(void *context, const Shape *piece) {
    DeepestSearch *search = context;
    if (!(search->pieces & (piece->one_way ? PIECES_ONE_WAY : PIECES_SOLID))) return;
    Manifold manifold = shape_collide(search->shape, piece);
    if (manifold.distance < search->deepest.distance) search->deepest = manifold;
}

Manifold collider_deepest(const Shape *a, const Shape *b, double reach, Pieces pieces) {
    DeepestSearch search = {a, pieces, {.distance = INFINITY}};
    collider_visit(b, box_grown(a->box, reach), keep_deepest, &search);
    return search.deepest;
}

bool collider_overlaps(const Shape *a, const Shape *b, Vector *normal) {
    double skin = box_skin(a->box);
    Manifold deepest = collider_deepest(a, b, skin, PIECES_ALL);
    *normal = deepest.normal;
    return deepest.distance <= skin;
}

static bool is_inside(Shape point, const Shape *terrain) {
    return collider_deepest(&point, terrain, SWEEP_MARGIN, PIECES_SOLID).distance <= box_skin(point.box);
}

typedef struct Sweep {
    const Shape *shape, *terrain;
    Vector travel;
    Hit first;
} Sweep;

/* A ray that starts inside terrain must not take the seams between its pieces for surfaces. */
static bool is_seam(const Sweep *sweep, Hit hit) {
    if (sweep->shape->kind != SHAPE_POINT || !is_inside(*sweep->shape, sweep->terrain)) return false;
    Vector outside = along(times(sweep->travel, hit.fraction), hit.normal, SWEEP_MARGIN);
    return is_inside(shape_moved(*sweep->shape, outside), sweep->terrain);
}

static void sweep_piece(void *context, const Shape *piece) {
    Sweep *sweep = context;
    Hit hit;
    if (!shape_sweep(sweep->shape, piece, sweep->travel, &hit)) return;
    if (hit.fraction < sweep->first.fraction && !is_seam(sweep, hit)) sweep->first = hit;
}

/* Narrows `span`, a range of fractions of the travel, to those at which an offset lies between two bounds. */
static void clip_span(Vector *span, double low, double high, double travel) {
    if (travel == 0) return;
    *span = (Vector){greater(span->x, lesser(low / travel, high / travel)),
                     lesser(span->y, greater(low / travel, high / travel))};
}

void terrain_visit_along(const Shape *terrain, Box box, Vector travel, const double *limit,
                         PieceVisitor *visit, void *context) {
    if (terrain->terrain->kind != FIGURE_TILES || dot(travel, travel) <= SEGMENT * SEGMENT) {
        terrain_visit(terrain, box_swept(box, travel), visit, context);
        return;
    }
    Box bounds = terrain->box;
    Vector span = {0, 1};
    clip_span(&span, bounds.left - box.right, bounds.right - box.left, travel.x);
    clip_span(&span, bounds.top - box.bottom, bounds.bottom - box.top, travel.y);
    if (span.x > span.y) return;
    double segment = greater(SEGMENT, box_least_side(box));
    int count = 1 + (int)lesser(magnitude(travel) * (span.y - span.x) / segment, SEGMENT_LIMIT);
    double step = (span.y - span.x) / count;
    for (int i = 0; i<count && * limit> span.x + step * i; i++) {
        Box start = box_moved(box, times(travel, span.x + step * i));
        terrain_visit(terrain, box_swept(start, times(travel, step)), visit, context);
    }
}

bool terrain_sweep(const Shape *a, const Shape *terrain, Vector travel, Hit *hit) {
    Box box = box_grown(a->box, SWEEP_MARGIN + box_skin(a->box));
    Sweep sweep = {a, terrain, travel, {.fraction = INFINITY}};
    terrain_visit_along(terrain, box, travel, &sweep.first.fraction, sweep_piece, &sweep);
    *hit = sweep.first;
    return hit->fraction <= 1;
}

bool piece_convex(const Shape *piece, Convex *convex) {
    Box box = piece->box;
    if (piece->kind == SHAPE_SLOPE) {
        Vector corners[] = {{box.left, piece->top_at_left},
                            {box.right, piece->top_at_right},
                            {box.right, box.bottom},
                            {box.left, box.bottom}};
        return convex_set_polygon(convex, corners, COUNT_OF(corners));
    }
    if (piece->kind == SHAPE_POLYGON)
        *convex = *piece->polygon;
    else if (piece->kind == SHAPE_CIRCLE)
        convex_set_circle(convex, box_centre(box), piece->radius);
    else
        convex_set_upright(convex, box);
    return true;
}
