#include "physics/collision/shape.h"

/* A separating axis of a box and a shape: a side of their Minkowski difference, and how far outside it the
 * box is. */
typedef struct Plane {
    Vector normal;
    double distance;
} Plane;

/* In order of preference, for ties. */
enum {
    PLANE_TOP,
    PLANE_BOTTOM,
    PLANE_LEFT,
    PLANE_RIGHT,
    PLANE_SLOPE,
    PLANE_LIMIT = PLANE_SLOPE + SIDE_LIMIT
};

static Vector slope_normal(const Shape *slope) {
    return unit((Vector){slope->top_at_right - slope->top_at_left, slope->box.left - slope->box.right});
}

/* The bounds already give the polygon's level and upright sides. */
static int find_slanted_planes(Box a, const Convex *polygon, Plane *planes) {
    int count = 0;
    for (const Side *side = polygon->sides; side < polygon->sides + polygon->count; side++) {
        Vector normal = side->normal,
               corner = {normal.x > 0 ? a.left : a.right, normal.y > 0 ? a.top : a.bottom};
        if (is_oblique(normal)) planes[count++] = (Plane){normal, dot(normal, minus(corner, side->start))};
    }
    return count;
}

static inline int find_planes(Box a, const Shape *b, Plane planes[PLANE_LIMIT]) {
    planes[PLANE_TOP] = (Plane){{0, -1}, b->box.top - a.bottom};
    planes[PLANE_BOTTOM] = (Plane){{0, 1}, a.top - b->box.bottom};
    planes[PLANE_LEFT] = (Plane){{-1, 0}, b->box.left - a.right};
    planes[PLANE_RIGHT] = (Plane){{1, 0}, a.left - b->box.right};
    if (b->kind == SHAPE_POLYGON)
        return PLANE_SLOPE + find_slanted_planes(a, b->polygon, planes + PLANE_SLOPE);
    if (b->kind != SHAPE_SLOPE) return PLANE_SLOPE;
    Vector normal = slope_normal(b);
    Vector foot = {(normal.x > 0 ? a.left : a.right) - b->box.left, a.bottom - b->top_at_left};
    planes[PLANE_SLOPE] = (Plane){normal, dot(normal, foot)};
    return PLANE_SLOPE + 1;
}

static inline Manifold collide_boxes(Box a, Box b) {
    double above = b.top - a.bottom, below = a.top - b.bottom;
    double left = b.left - a.right, right = a.left - b.right;
    double vertical = greater(above, below), horizontal = greater(left, right);
    bool corner = lesser(vertical, horizontal) > -2 * box_skin(a);
    if (vertical >= horizontal) return (Manifold){vertical, {0, above >= below ? -1 : 1}, corner};
    return (Manifold){horizontal, {left >= right ? -1 : 1, 0}, corner};
}

/* Where the box is at the foot of the slope, the slanted face wins over the upright side of the bounds. */
static Manifold collide_box_slope(Box a, const Shape *slope) {
    Plane planes[PLANE_LIMIT];
    find_planes(a, slope, planes);
    Plane face = planes[PLANE_SLOPE];
    Manifold manifold = collide_boxes(a, slope->box);
    double skin = box_skin(a);
    if (face.distance > manifold.distance + skin) return (Manifold){face.distance, face.normal, false};
    bool at_foot = manifold.normal.y == 0 && face.distance > manifold.distance - 4 * skin;
    if (!at_foot) return manifold;
    return (Manifold){greater(face.distance, manifold.distance), face.normal,
                      face.normal.y <= -GROUND_NORMAL && manifold.distance > -2 * skin};
}

/* Only corners meet if the box is also barely inside a plane that faces well away from the best one. */
static Manifold collide_box_polygon(Box a, const Shape *polygon) {
    Plane planes[PLANE_LIMIT];
    int count = find_planes(a, polygon, planes);
    Plane best = planes[0];
    for (int i = 1; i < count; i++)
        if (planes[i].distance > best.distance) best = planes[i];
    bool corner = false;
    for (int i = 0; i < count; i++)
        corner |= planes[i].distance > -2 * box_skin(a) && dot(planes[i].normal, best.normal) < 0.999;
    return (Manifold){best.distance, best.normal, corner};
}

static inline Vector centre_of(const Shape *circle) {
    return (Vector){circle->box.left + circle->radius, circle->box.top + circle->radius};
}

/* For a point at `offset` from the centre of a circle. */
static inline Manifold collide_round(Vector offset, double radius) {
    double length = magnitude(offset);
    if (length == 0) return (Manifold){-radius, {0, -1}, false};
    return (Manifold){length - radius, {offset.x / length, offset.y / length}, false};
}

/* A circle this little past the end of a face is within its skin of lying on it, and is taken to. A tilted
 * normal from the corner would make it trip on a seam. */
static inline bool barely_past(double overshoot, const Shape *circle) {
    return overshoot * overshoot <= 4 * circle->radius * box_skin(circle->box);
}

static Manifold collide_circle_box(const Shape *circle, Box box) {
    Vector centre = centre_of(circle);
    Vector offset = {centre.x - clamp(centre.x, box.left, box.right),
                     centre.y - clamp(centre.y, box.top, box.bottom)};
    if (is_oblique(offset) && !barely_past(lesser(fabs(offset.x), fabs(offset.y)), circle))
        return collide_round(offset, circle->radius);
    Manifold manifold = collide_boxes(point_box(centre), box);
    return (Manifold){manifold.distance - circle->radius, manifold.normal, false};
}

typedef struct Edge {
    Vector start, normal;
    double length;
} Edge;

static int find_polygon_edges(const Convex *polygon, Edge *edges) {
    for (int i = 0; i < polygon->count; i++) {
        Side side = polygon->sides[i];
        Vector edge = minus(polygon->sides[next_side(polygon, i)].start, side.start);
        edges[i] = (Edge){side.start, side.normal, cross(side.normal, edge)};
    }
    return polygon->count;
}

/* The edges of any shape but a circle, clockwise. Returns how many. */
static inline int find_edges(const Shape *shape, Edge edges[SIDE_LIMIT]) {
    if (shape->kind == SHAPE_POLYGON) return find_polygon_edges(shape->polygon, edges);
    Box box = shape->box;
    bool sloped = shape->kind == SHAPE_SLOPE;
    double width = box.right - box.left, left_top = sloped ? shape->top_at_left : box.top;
    double right_top = sloped ? shape->top_at_right : box.top;
    double length = sloped ? magnitude((Vector){width, right_top - left_top}) : width;
    edges[0] = (Edge){{box.left, left_top}, sloped ? slope_normal(shape) : (Vector){0, -1}, length};
    edges[1] = (Edge){{box.right, right_top}, {1, 0}, box.bottom - right_top};
    edges[2] = (Edge){{box.right, box.bottom}, {0, 1}, width};
    edges[3] = (Edge){{box.left, box.bottom}, {-1, 0}, box.bottom - left_top};
    return 4;
}

/* How far a point lies beyond either end of an edge. */
static double overshoot(const Edge *edge, Vector point) {
    double place = cross(edge->normal, minus(point, edge->start));
    return greater(0, greater(-place, place - edge->length));
}

static Manifold collide_circle_edges(const Shape *circle, const Shape *shape) {
    Edge edges[SIDE_LIMIT];
    int count = find_edges(shape, edges);
    Vector centre = centre_of(circle);
    Manifold corner = {INFINITY, {0, -1}, false};
    const Edge *facing = edges;
    double height = -INFINITY;
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        Vector offset = minus(centre, edge->start);
        Manifold round = collide_round(offset, circle->radius);
        if (round.distance < corner.distance) corner = round;
        if (dot(offset, edge->normal) <= height) continue;
        height = dot(offset, edge->normal);
        facing = edge;
    }
    if (height > 0 && !barely_past(overshoot(facing, centre), circle)) return corner;
    return (Manifold){height - circle->radius, facing->normal, false};
}

Manifold shape_collide(const Shape *a, const Shape *b) {
    if (a->kind == SHAPE_CIRCLE) {
        if (b->kind == SHAPE_CIRCLE)
            return collide_round(minus(centre_of(a), centre_of(b)), a->radius + b->radius);
        return b->kind == SHAPE_BOX ? collide_circle_box(a, b->box) : collide_circle_edges(a, b);
    }
    if (b->kind == SHAPE_BOX) return collide_boxes(a->box, b->box);
    if (b->kind == SHAPE_SLOPE) return collide_box_slope(a->box, b);
    if (b->kind == SHAPE_POLYGON) return collide_box_polygon(a->box, b);
    Manifold manifold = collide_circle_box(b, a->box);
    return (Manifold){manifold.distance, opposite(manifold.normal), false};
}

/* A box that came down from above would be stopped by the last upward plane that it reached. */
static double polygon_top_between(const Shape *polygon, double left, double right) {
    Plane planes[SIDE_LIMIT];
    double top = polygon->box.top, drop = 0;
    int count = find_slanted_planes((Box){left, top, right, top}, polygon->polygon, planes);
    for (int i = 0; i < count; i++)
        if (planes[i].normal.y < 0) drop = greater(drop, planes[i].distance / -planes[i].normal.y);
    return top + drop;
}

double shape_top_between(const Shape *shape, double left, double right) {
    if (shape->kind == SHAPE_POLYGON) return polygon_top_between(shape, left, right);
    if (shape->kind == SHAPE_CIRCLE) {
        Vector centre = centre_of(shape);
        double aside = clamp(centre.x, left, right) - centre.x;
        if (aside != 0) return centre.y - sqrt(greater(0, shape->radius * shape->radius - aside * aside));
    }
    if (shape->kind != SHAPE_SLOPE) return shape->box.top;
    double rise = shape->top_at_right - shape->top_at_left;
    double fraction = ((rise > 0 ? left : right) - shape->box.left) / (shape->box.right - shape->box.left);
    return shape->top_at_left + rise * clamp(fraction, 0, 1);
}

/* The plane through which a path gets `depth` inside all of them, and when. -1 if it never does. */
static int enter_planes(const Plane *planes, int count, Vector travel, double depth, double *entry) {
    double exit = INFINITY;
    int last = -1;
    *entry = -INFINITY;
    for (int i = 0; i < count; i++) {
        double closing = -dot(planes[i].normal, travel), distance = planes[i].distance + depth;
        if (closing == 0 && distance > 0) return -1;
        if (closing < 0) exit = lesser(exit, distance / closing);
        if (closing <= 0 || distance / closing <= *entry) continue;
        *entry = distance / closing;
        last = i;
    }
    return *entry <= exit && exit > 0 ? last : -1;
}

/* Whether the box is clear of every other plane when it reaches this one. */
static bool meets_face(const Plane *planes, int count, int face, Vector travel, double depth) {
    for (int i = 0; i < count; i++)
        if (i != face && planes[i].distance + dot(planes[i].normal, travel) > -depth) return false;
    return true;
}

/* A face is hit on touching it, but a corner only once it is truly entered. So of two flush blocks, the face
 * of one always turns a body aside before the hidden corner of the other can catch it. */
static bool sweep_box(Box a, const Shape *b, Vector travel, Hit *hit) {
    Plane planes[PLANE_LIMIT];
    int count = find_planes(a, b, planes);
    double depth = 2 * box_skin(a), entry = 0;
    int face = enter_planes(planes, count, travel, depth, &entry);
    if (face < 0) return false;
    double touch = planes[face].distance / -dot(planes[face].normal, travel);
    hit->fraction =
        face >= PLANE_SLOPE || meets_face(planes, count, face, times(travel, touch), depth) ? touch : entry;
    hit->normal = planes[face].normal;
    return true;
}

/* When a point at `offset` from a circle's centre reaches it, unless it gets less than `depth` inside. */
static bool sweep_round(Vector offset, double radius, Vector travel, double depth, Hit *hit) {
    if (dot(offset, travel) >= 0) return false;
    double length = magnitude(travel);
    Vector heading = {travel.x / length, travel.y / length};
    double miss = cross(heading, offset);
    if (length == 0 || fabs(miss) > radius - depth) return false;
    double half_chord = sqrt(greater(0, radius * radius - miss * miss));
    hit->fraction = (-dot(offset, heading) - half_chord) / length;
    hit->normal = unit(along(times((Vector){-heading.y, heading.x}, miss), heading, -half_chord));
    hit->normal = plus(hit->normal, (Vector){0, 0});
    return true;
}

static bool sweep_circle(const Shape *circle, const Shape *b, Vector travel, Hit *hit) {
    Edge edges[SIDE_LIMIT];
    int count = find_edges(b, edges);
    Vector centre = centre_of(circle);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        double closing = -dot(edge->normal, travel);
        double distance = dot(edge->normal, minus(centre, edge->start)) - circle->radius;
        if (closing <= 0 || distance < 0) continue;
        *hit = (Hit){distance / closing, edge->normal, 0};
        if (hit->fraction < 2 && barely_past(overshoot(edge, along(centre, travel, hit->fraction)), circle))
            return true;
    }
    hit->fraction = INFINITY;
    double depth = 2 * box_skin(circle->box);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        Hit corner = {0};
        bool hits = sweep_round(minus(centre, edge->start), circle->radius, travel, depth, &corner);
        if (hits && corner.fraction < hit->fraction) *hit = corner;
    }
    return hit->fraction < INFINITY;
}

/* For shapes that do not touch yet. */
static bool sweep_apart(const Shape *a, const Shape *b, Vector travel, Hit *hit) {
    double depth = 2 * box_skin(a->box);
    if (a->kind == SHAPE_CIRCLE && b->kind == SHAPE_CIRCLE)
        return sweep_round(minus(centre_of(a), centre_of(b)), a->radius + b->radius, travel, depth, hit);
    if (a->kind == SHAPE_CIRCLE) return sweep_circle(a, b, travel, hit);
    if (b->kind != SHAPE_CIRCLE) return sweep_box(a->box, b, travel, hit);
    if (!sweep_circle(b, a, opposite(travel), hit)) return false;
    hit->normal = opposite(hit->normal);
    return true;
}

static bool sweep_solid(const Shape *a, const Shape *b, Vector travel, Hit *hit) {
    Manifold manifold = shape_collide(a, b);
    double skin = box_skin(a->box), closing = -dot(manifold.normal, travel);
    if (manifold.distance <= skin && !manifold.corner) {
        *hit = (Hit){0, manifold.normal, 0};
        return closing > skin / 4 && shape_blocks(a, b, manifold);
    }
    if (closing < manifold.distance - skin || !sweep_apart(a, b, travel, hit)) return false;
    closing = -dot(hit->normal, travel);
    if (closing <= skin / 4 || (hit->fraction - 1) * closing > skin) return false;
    return shape_blocks(a, b, (Manifold){0, hit->normal, false});
}

static bool sweep_point(const Shape *point, const Shape *b, Vector travel, Hit *hit) {
    double skin = box_skin(point->box);
    if (b->kind == SHAPE_CIRCLE) {
        Vector offset = minus((Vector){point->box.left, point->box.top}, centre_of(b));
        if (!sweep_round(offset, b->radius, travel, 0, hit)) return false;
    } else {
        Plane planes[PLANE_LIMIT];
        int count = find_planes(point->box, b, planes);
        int face = enter_planes(planes, count, travel, -skin, &hit->fraction);
        if (face < 0) return false;
        hit->normal = planes[face].normal;
        hit->fraction = planes[face].distance / -dot(hit->normal, travel);
    }
    double closing = -dot(hit->normal, travel);
    if (hit->fraction * closing < -skin || (hit->fraction - 1) * closing > skin) return false;
    return shape_blocks(point, b, (Manifold){0, hit->normal, false});
}

bool shape_sweep(const Shape *a, const Shape *b, Vector travel, Hit *hit) {
    if (!(a->kind == SHAPE_POINT ? sweep_point(a, b, travel, hit) : sweep_solid(a, b, travel, hit)))
        return false;
    hit->fraction = clamp(hit->fraction, 0, 1);
    hit->face = box_face(b->box, hit->normal);
    return true;
}
