/* The shape that a figure with a body collides as. Tile layers, and polygons and lines that nothing can push,
 * are terrain: many convex pieces, found only where they are needed. A turned collider is given as terrain
 * too, since an upright body meets it in the same way. */
#pragma once

#include "physics/collision/shape.h"
#include "physics/collision/tree_search.h"
#include "physics/collision/turned.h"
#include "physics/collision/upright.h"
#include "scene/tile_layer.h"

/* How a body takes part. Where two demands on a body conflict, that of the earlier role wins. */
typedef enum Role { ROLE_STATIC, ROLE_KINEMATIC, ROLE_CLASSIC, ROLE_DYNAMIC } Role;

/* A part has the role of its root, which this does not look up. */
static inline Role body_role(const Body *body) {
    if (body->kind == BODY_DYNAMIC) return ROLE_DYNAMIC;
    if (body->kind == BODY_CLASSIC) return body->fall != 0 ? ROLE_CLASSIC : ROLE_STATIC;
    return body->kind == BODY_KINEMATIC ? ROLE_KINEMATIC : ROLE_STATIC;
}

static inline bool is_soft(const Body *body) {
    return body->flags & BODY_SOFT && body->kind == BODY_DYNAMIC && !body->sensor;
}

static inline Filter filter_as(const Body *body, uint32_t roles) {
    return __builtin_expect(body->ghost, 0) ? (Filter){0, 0, 0} : (Filter){body->layer, body->mask, roles};
}

static inline Filter body_filter(const Body *body, Role role) {
    uint32_t roles = role == ROLE_STATIC                     ? TREE_STATIC
                     : role == ROLE_DYNAMIC && is_soft(body) ? TREE_SOFT
                                                             : TREE_MOVING;
    if (role <= ROLE_KINEMATIC && !body->sensor) roles |= TREE_IMMOVABLE;
    return filter_as(body, roles);
}

static inline ShapeKind collider_kind(const Figure *figure) {
    uint8_t body_kind = figure->body->kind;
    if (__builtin_expect(figure->body->tuning && is_turned(figure), 0)) return SHAPE_TERRAIN;
    if (figure->kind <= FIGURE_IMAGE) return is_round(figure) ? SHAPE_CIRCLE : SHAPE_BOX;
    bool has_outline = has_points(figure);
    if (!has_outline && figure->kind != FIGURE_TILES) return SHAPE_BOX;
    bool pushable = body_kind == BODY_DYNAMIC || (body_kind == BODY_CLASSIC && has_outline);
    return pushable || body_role(figure->body) == ROLE_CLASSIC ? SHAPE_BOX : SHAPE_TERRAIN;
}

/* Added to a body's position, it gives its terrain's `origin`. */
Vector terrain_offset(const Figure *figure);

/* What the margins and the shape leave of a figure's bounds, unless it is terrain. */
static inline Box collider_inset(const Figure *figure, Box box) {
    bool is_circle = is_round(figure), may_be_flat = body_role(figure->body) <= ROLE_KINEMATIC && !is_circle;
    return inset_box(box, body_tuning(figure->body), !may_be_flat, is_circle);
}

/* The slow path of collider_extent: for tiles, points, turns and what is too thin. */
Box collider_special_extent(const Figure *figure);

/* As collider_extent, for an upright circle, rectangle or image whose figure_extent is known. */
INLINED Box collider_simple_extent(const Figure *figure, Box drawn) {
    const BodyTuning *tuning = figure->body->tuning;
    if (tuning && (has_margins(tuning) || figure->body->flags & BODY_ROUND))
        return collider_inset(figure, drawn);
    return drawn.right > THINNEST && drawn.bottom > THINNEST ? drawn : collider_special_extent(figure);
}

/* The collider's bounds, measured from the figure's (x, y). */
INLINED Box collider_extent(const Figure *figure) {
    if (__builtin_expect(figure->kind > FIGURE_IMAGE || (figure->body->tuning && is_turned(figure)), 0))
        return collider_special_extent(figure);
    return collider_simple_extent(figure, figure_extent(figure));
}

static inline Box collider_bounds(const Figure *figure) {
    return box_moved(collider_extent(figure), figure_position(figure));
}

static inline Shape collider_shape(const Figure *figure, ShapeKind kind, bool one_way, Box extent,
                                   Vector position) {
    Shape shape;
    shape.box = box_moved(extent, position);
    shape.kind = kind;
    shape.one_way = one_way;
    shape.radius = (extent.right - extent.left) / 2;
    if (kind != SHAPE_TERRAIN) return shape;
    shape.origin = plus(position, terrain_offset(figure));
    shape.terrain = figure;
    shape.patch = NULL;
    return shape;
}

/* The collider where the figure is now. */
Shape collider_of(const Figure *figure);

typedef void PieceVisitor(void *context, const Shape *piece);

enum { PATCH_LIMIT = 12 };

/* A cache of the pieces of terrain in an area, which a step would otherwise look up three times. */
typedef struct Patch {
    Box area; /* Measured from the terrain's origin, as the solids are. */
    size_t count;
    TileSolid solids[PATCH_LIMIT];
} Patch;

/* Where the area is large or has too many pieces, the patch covers nothing. */
void patch_fill(Patch *patch, const Shape *terrain, Box area);

void terrain_visit(const Shape *terrain, Box area, PieceVisitor *visit, void *context);

/* Visits the pieces of terrain that touch the area, or any other shape whole. */
static inline void collider_visit(const Shape *shape, Box area, PieceVisitor *visit, void *context) {
    if (shape->kind == SHAPE_TERRAIN)
        terrain_visit(shape, area, visit, context);
    else
        visit(context, shape);
}

/* Visits the pieces along the way of a moving box, roughly in order. A visitor may lower `*limit`, a fraction
 * of the travel, to skip what lies beyond. */
void terrain_visit_along(const Shape *terrain, Box box, Vector travel, const double *limit,
                         PieceVisitor *visit, void *context);

/* False for a piece that has no area. */
bool piece_convex(const Shape *piece, Convex *convex);

bool terrain_sweep(const Shape *a, const Shape *terrain, Vector travel, Hit *hit);

/* As shape_sweep, but `b` may be terrain. */
static inline bool collider_sweep(const Shape *a, const Shape *b, Vector travel, Hit *hit) {
    return b->kind == SHAPE_TERRAIN ? terrain_sweep(a, b, travel, hit) : shape_sweep(a, b, travel, hit);
}

typedef enum Pieces { PIECES_SOLID = 1, PIECES_ONE_WAY = 2, PIECES_ALL = 3 } Pieces;

/* The manifold with the deepest such piece of `b` within `reach`; infinitely distant if there is none. */
Manifold collider_deepest(const Shape *a, const Shape *b, double reach, Pieces pieces);

/* Whether `a` touches or overlaps any piece of `b`, and if so the normal of the deepest. */
bool collider_overlaps(const Shape *a, const Shape *b, Vector *normal);
