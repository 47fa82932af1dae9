#include "physics/collision/convex.h"

/* A side of `a` gives the normal only if it is this much better than b's, so that the choice does not flicker
 * between two that lie flat on each other. */
#define PREFERENCE 0.005

/* In radians. Two sides that bend by less are one, or rounding would choose the side that a body meets. */
#define LEAST_BEND 1e-9

enum { ADVANCE_LIMIT = 256 };

void convex_set_upright(Convex *convex, Box box) {
    convex_set_box(convex, box_centre(box), box_half(box), NO_TURN);
    convex->sides[0].start = (Vector){box.left, box.top};
    convex->sides[1].start = (Vector){box.right, box.top};
    convex->sides[2].start = (Vector){box.right, box.bottom};
    convex->sides[3].start = (Vector){box.left, box.bottom};
}

static void join_straight_sides(Convex *convex) {
    Vector former = convex->sides[convex->count - 1].normal;
    int kept = 0;
    for (int i = 0; i < convex->count; i++) {
        Side side = convex->sides[i];
        if (cross(former, side.normal) > LEAST_BEND || dot(former, side.normal) < 0)
            convex->sides[kept++] = side;
        former = side.normal;
    }
    convex->count = kept;
}

bool convex_set_polygon(Convex *convex, const Vector *corners, int count) {
    Vector moment = {0, 0};
    double area = 0;
    convex->count = 0;
    for (int i = 0; i < count; i++) {
        Vector next = corners[(i + 1) % count], edge = minus(next, corners[i]);
        if (dot(edge, edge) < 1e-18) continue;
        convex->sides[convex->count++] = (Side){corners[i], unit((Vector){edge.y, 0 - edge.x})};
        Vector from = minus(corners[i], corners[0]), to = minus(next, corners[0]);
        area += cross(from, to);
        moment = along(moment, plus(from, to), cross(from, to));
    }
    if (area <= 1e-18 || convex->count < 3) return false;
    join_straight_sides(convex);
    if (convex->count < 3) return false;
    convex->centre = along(corners[0], moment, 1 / (3 * area));
    convex->radius = INFINITY;
    for (const Side *side = convex->sides; side < convex->sides + convex->count; side++)
        convex->radius = lesser(convex->radius, dot(minus(side->start, convex->centre), side->normal));
    return true;
}

void convex_set_moved(Convex *convex, const Convex *original, const Isometry *isometry) {
    convex->centre = isometry_apply(isometry, original->centre);
    convex->radius = original->radius;
    convex->count = original->count;
    for (int i = 0; i < original->count; i++)
        convex->sides[i] = (Side){isometry_apply(isometry, original->sides[i].start),
                                  turned(original->sides[i].normal, isometry->turn)};
}

Box convex_bounds(const Convex *convex) {
    Box bounds = point_box(convex->centre);
    for (int i = 0; i < convex->count; i++) bounds = box_union(bounds, point_box(convex->sides[i].start));
    return convex->count ? bounds : box_grown(bounds, convex->radius);
}

static inline double least_corner(const Convex *polygon, Vector direction) {
    const Side *sides = polygon->sides;
    double least = lesser(lesser(dot(sides[0].start, direction), dot(sides[1].start, direction)),
                          dot(sides[2].start, direction));
    for (int i = 3; i < polygon->count; i++) least = lesser(least, dot(sides[i].start, direction));
    return least;
}

double convex_least(const Convex *convex, Vector direction) {
    return convex->count ? least_corner(convex, direction) : dot(convex->centre, direction) - convex->radius;
}

bool convex_holds(const Convex *convex, Vector point, double margin) {
    for (const Side *side = convex->sides; side < convex->sides + convex->count; side++)
        if (dot(minus(point, side->start), side->normal) > margin) return false;
    return convex->count || magnitude(minus(point, convex->centre)) <= convex->radius + margin;
}

static inline void set_one_point(Touch *touch, Vector normal, Vector point, double gap, int side) {
    touch->normal = normal;
    touch->gap = touch->gaps[0] = gap;
    touch->side = side;
    touch->count = 1;
    touch->points[0] = point;
}

static inline void touch_round(Vector centre, double radius, Vector other, double other_radius,
                               Touch *touch) {
    Vector apart = minus(centre, other);
    double distance = magnitude(apart);
    Vector normal = distance > 0 ? (Vector){apart.x / distance, apart.y / distance} : (Vector){0, -1};
    set_one_point(touch, normal, along(other, normal, other_radius), distance - radius - other_radius, -1);
}

static void touch_circle_side(const Convex *circle, const Convex *polygon, int side, Touch *touch) {
    Vector normal = polygon->sides[side].normal;
    double height = dot(minus(circle->centre, polygon->sides[side].start), normal);
    set_one_point(touch, normal, along(circle->centre, normal, -height), height - circle->radius, side);
}

static void touch_circle(const Convex *circle, const Convex *polygon, Touch *touch) {
    int side = 0;
    double height = -INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        double above = dot(minus(circle->centre, polygon->sides[i].start), polygon->sides[i].normal);
        side = above > height ? i : side;
        height = greater(above, height);
    }
    Vector start = polygon->sides[side].start, end = polygon->sides[next_side(polygon, side)].start;
    Vector tangent = perpendicular(polygon->sides[side].normal);
    if (height > 0 && dot(minus(circle->centre, start), tangent) < 0)
        touch_round(circle->centre, circle->radius, start, 0, touch);
    else if (height > 0 && dot(minus(circle->centre, end), tangent) > 0)
        touch_round(circle->centre, circle->radius, end, 0, touch);
    else
        touch_circle_side(circle, polygon, side, touch);
}

/* The side of `polygon` that the other is farthest outside. */
static inline int separating_side(const Convex *polygon, const Convex *other, double *gap) {
    int side = 0;
    *gap = -INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        Vector normal = polygon->sides[i].normal;
        double outside = least_corner(other, normal) - dot(polygon->sides[i].start, normal);
        side = outside > *gap ? i : side;
        *gap = greater(outside, *gap);
    }
    return side;
}

/* Clips the side of `a` that most faces b's side to the width of that side. */
static inline void clip_to_side(const Convex *a, const Convex *b, int side, Touch *touch) {
    Vector normal = b->sides[side].normal, tangent = perpendicular(normal);
    int facing = 0;
    double least = INFINITY;
    for (int i = 0; i < a->count; i++) {
        double alignment = dot(a->sides[i].normal, normal);
        facing = alignment < least ? i : facing;
        least = lesser(alignment, least);
    }
    Vector first = a->sides[next_side(a, facing)].start, edge = minus(a->sides[facing].start, first);
    double from = dot(minus(b->sides[side].start, first), tangent), width = dot(edge, tangent);
    double to = lesser(dot(minus(b->sides[next_side(b, side)].start, first), tangent), width);
    from = greater(from, 0);
    touch->normal = normal;
    touch->side = side;
    touch->count = from <= to && width > 0 ? 2 : 0;
    if (touch->count == 0) return;
    double height = dot(minus(first, b->sides[side].start), normal), rise = dot(edge, normal) / width;
    Vector foot = along(first, normal, -height);
    touch->points[0] = along(foot, tangent, from);
    touch->points[1] = along(foot, tangent, to);
    touch->gaps[0] = height + rise * from;
    touch->gaps[1] = height + rise * to;
}

/* From the touch of b with a, that of a with b. */
static inline void swap_shapes(Touch *touch) {
    Vector normal = touch->normal;
    touch->normal = opposite(normal);
    touch->side = -1;
    if (touch->count == 0) return;
    Vector first = along(touch->points[0], normal, touch->gaps[0]);
    double gap = touch->gaps[0];
    int last = touch->count - 1;
    touch->points[0] = along(touch->points[last], normal, touch->gaps[last]);
    touch->gaps[0] = touch->gaps[last];
    touch->points[last] = first;
    touch->gaps[last] = gap;
}

static inline void touch_polygons(const Convex *a, const Convex *b, double reach, Touch *touch) {
    double outside_a = -INFINITY, outside_b = 0;
    int side_b = separating_side(b, a, &outside_b);
    int side_a = outside_b > reach ? 0 : separating_side(a, b, &outside_a);
    bool is_of_a = outside_a > outside_b + PREFERENCE;
    touch->gap = is_of_a ? outside_a : outside_b;
    touch->normal = is_of_a ? a->sides[side_a].normal : b->sides[side_b].normal;
    touch->side = side_b;
    touch->count = 0;
    if (touch->gap <= reach) clip_to_side(is_of_a ? b : a, is_of_a ? a : b, is_of_a ? side_a : side_b, touch);
    if (is_of_a) swap_shapes(touch);
}

void convex_touch(const Convex *a, const Convex *b, double reach, Touch *touch) {
    if (a->count && b->count) {
        touch_polygons(a, b, reach, touch);
        return;
    }
    if (a->count + b->count == 0)
        touch_round(a->centre, a->radius, b->centre, b->radius, touch);
    else
        touch_circle(a->count ? b : a, a->count ? a : b, touch);
    if (a->count) swap_shapes(touch);
    if (touch->gap > reach) touch->count = 0;
}

void convex_touch_side(const Convex *a, const Convex *b, int side, Touch *touch) {
    if (a->count == 0) {
        touch_circle_side(a, b, side, touch);
        return;
    }
    Vector normal = b->sides[side].normal, corner = a->sides[0].start;
    for (int i = 1; i < a->count; i++)
        if (dot(minus(a->sides[i].start, corner), normal) < 0) corner = a->sides[i].start;
    double gap = dot(minus(corner, b->sides[side].start), normal);
    set_one_point(touch, normal, along(corner, normal, -gap), gap, side);
}

static const Convex *convex_at(Convex *room, const Convex *start, const Motion *motion, double fraction) {
    if (fraction == 0 || (is_zero(motion->travel) && motion->angle == 0)) return start;
    Isometry move =
        isometry_about(motion->centre, turn_of(motion->angle * fraction), times(motion->travel, fraction));
    convex_set_moved(room, start, &move);
    return room;
}

void convex_touch_at(const Convex *a, const Motion *of_a, const Convex *b, const Motion *of_b,
                     double fraction, double reach, Touch *touch) {
    Convex room_a = {.count = 0}, room_b = {.count = 0};
    convex_touch(convex_at(&room_a, a, of_a, fraction), convex_at(&room_b, b, of_b, fraction), reach, touch);
}

/* Conservative advancement: each step goes as far as the gap along the present normal surely allows. */
double convex_time_of_impact(const Convex *a, const Motion *of_a, const Convex *b, const Motion *of_b,
                             double gap, double tolerance, Touch *touch) {
    double fraction = 0;
    for (int step = 1; fraction <= 1; step++) {
        convex_touch_at(a, of_a, b, of_b, fraction, gap + tolerance, touch);
        if (touch->gap <= gap + tolerance || step == ADVANCE_LIMIT) return fraction;
        double closing = most_closing(of_a, of_b, touch->normal);
        if (closing <= 0) break;
        fraction += (touch->gap - gap) / closing;
    }
    return INFINITY;
}
