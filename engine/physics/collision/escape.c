#include "physics/collision/escape.h"

#include "base/random.h"
#include "physics/common/motion.h"

/* How many solids a body may cross in one step on its way out of them, and how many may push it in turn. */
enum { ESCAPE_LIMIT = 4096, PUSH_LIMIT = 256 };

/* A body that is wedged looks for room from this many places around it, with this many pushes at each. */
enum { NEARBY_PLACES = 96, NEARBY_PUSHES = 6 };

/* In order of preference. */
static const Vector directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};

typedef struct Escape {
    BroadPhase *broad;
    const SolverBody *body;
    bool is_confined; /* Its centre must not cross a solid. */
    uint8_t barred;   /* The BodySide bits of the sides that it must not leave by. */
    /* For one that has grown across a thin solid: a point of it on the side that it came from. */
    bool has_home;
    Vector home;
    /* Of one search. */
    PieceVisitor *visit;
    Shape shape;
    Vector direction;
    double distance;
} Escape;

static bool visit_static(void *context, SolverBody *other) {
    Escape *escape = context;
    if (other->role != ROLE_STATIC || other->sensor) return true;
    Shape shape = shape_at(other, 0);
    Vector travel = escape->shape.kind == SHAPE_POINT ? escape->direction : (Vector){0, 0};
    collider_visit(&shape, box_swept(escape->shape.box, travel), escape->visit, escape);
    return true;
}

/* Returns the distance that the visitor leaves. A point is swept by the direction. */
static double search(Escape *escape, Shape shape, Vector direction, PieceVisitor *visit) {
    escape->shape = shape;
    escape->direction = direction;
    escape->visit = visit;
    escape->distance = 0;
    Box area = shape.kind == SHAPE_POINT ? box_swept(shape.box, direction) : shape.box;
    broad_phase_query(escape->broad, escape->body, area, TREE_IMMOVABLE, visit_static, escape);
    return escape->distance;
}

static bool overlaps(const Shape *shape, const Shape *piece) {
    return !piece->one_way && shape_collide(shape, piece).distance < -box_skin(shape->box);
}

/* A box grows to the right and downwards, and may so come to lie across the thin floor or wall that it
 * touched. It belongs on the side that it came from, wherever its centre is now. */
static void survey_piece(void *context, const Shape *piece) {
    Escape *escape = context;
    if (!overlaps(&escape->shape, piece)) return;
    Box box = escape->shape.box;
    Vector centre = box_centre(box);
    bool over_floor = escape->body->gravity > 0 && box.top < piece->box.top;
    bool is_box = escape->shape.kind == SHAPE_BOX;
    bool over_wall = is_box && escape->body->former_sides & SIDE_RIGHT && box.left < piece->box.left &&
                     centre.x > piece->box.left && centre.y > piece->box.top && centre.y < piece->box.bottom;
    escape->barred |= (over_floor ? SIDE_BELOW : 0) | (over_wall ? SIDE_RIGHT : 0);
    bool is_past_floor = over_floor && centre.y > piece->box.top && centre.x > piece->box.left &&
                         centre.x < piece->box.right && is_box;
    if (is_past_floor) escape->home.y = lesser(escape->home.y, (box.top + piece->box.top) / 2);
    if (over_wall) escape->home.x = lesser(escape->home.x, (box.left + piece->box.left) / 2);
    escape->has_home |= is_past_floor || over_wall;
    Shape middle = {.box = point_box(centre), .kind = SHAPE_BOX};
    if (is_past_floor || over_wall || shape_collide(&middle, piece).distance <= 0)
        escape->is_confined = false;
}

static void note_crossing(void *context, const Shape *piece) {
    Escape *escape = context;
    Hit hit;
    if (!piece->one_way && shape_sweep(&escape->shape, piece, escape->direction, &hit)) escape->distance = 1;
}

static bool crosses_solid(Escape *escape, Vector shift) {
    Shape start = {.box = point_box(escape->home), .kind = SHAPE_POINT};
    Vector way = plus(minus(box_centre(box_at(escape->body, 0)), escape->home), shift);
    return (escape->is_confined || escape->has_home) && search(escape, start, way, note_crossing) > 0;
}

/* Goes clear of the piece's bounds, then back until it touches. */
static void clear_piece(void *context, const Shape *piece) {
    Escape *escape = context;
    if (!overlaps(&escape->shape, piece)) return;
    Box a = escape->shape.box, b = piece->box;
    Vector direction = escape->direction;
    double distance = direction.x == 0 ? (direction.y < 0 ? a.bottom - b.top : b.bottom - a.top)
                                       : (direction.x < 0 ? a.right - b.left : b.right - a.left);
    Shape outside = shape_moved(escape->shape, times(direction, distance));
    Hit hit;
    if (distance < POSITION_LIMIT && shape_sweep(&outside, piece, times(direction, -distance), &hit))
        distance *= 1 - hit.fraction;
    escape->distance = greater(escape->distance, greater(distance, box_skin(a) / 2));
}

/* The way out of one block may lead into the next, so all four ways are followed, the shortest first. False
 * if none is open. */
static bool find_way_along_axis(Escape *escape, Vector *shift) {
    double distances[] = {0, 0, escape->barred & SIDE_RIGHT ? INFINITY : 0,
                          escape->barred & SIDE_BELOW ? INFINITY : 0};
    for (int round = 0; round < ESCAPE_LIMIT; round++) {
        size_t way = 0;
        for (size_t i = 0; i < COUNT_OF(directions); i++)
            if (distances[i] < distances[way]) way = i;
        if (distances[way] == INFINITY) return false;
        *shift = times(directions[way], distances[way]);
        Shape shape = shape_moved(shape_at(escape->body, 0), *shift);
        double further = search(escape, shape, directions[way], clear_piece);
        if (further == 0 && !crosses_solid(escape, *shift)) return true;
        distances[way] += further == 0 ? INFINITY : further;
    }
    *shift = times(directions[0], distances[0]);
    return distances[0] < INFINITY && !escape->is_confined;
}

static void note_deepest(void *context, const Shape *piece) {
    Escape *escape = context;
    Manifold manifold = shape_collide(&escape->shape, piece);
    if (piece->one_way || -manifold.distance <= greater(escape->distance, box_skin(escape->shape.box)))
        return;
    escape->distance = -manifold.distance;
    escape->direction = manifold.normal;
}

/* Lets the deepest solid push it out, over and over, which finds the way out of a corner. */
static bool find_way_by_pushes(Escape *escape, Vector *shift, int limit) {
    for (int round = 0; round < limit && escape->is_confined; round++) {
        Shape shape = shape_moved(shape_at(escape->body, 0), *shift);
        if (search(escape, shape, (Vector){0, 0}, note_deepest) == 0) return !crosses_solid(escape, *shift);
        *shift = along(*shift, escape->direction, escape->distance);
    }
    return false;
}

void escape_statics(BroadPhase *broad, SolverBody *body) {
    Escape escape = {.broad = broad, .body = body, .is_confined = true, .home = box_centre(box_at(body, 0))};
    search(&escape, shape_at(body, 0), (Vector){0, 0}, survey_piece);
    Vector straight, pushed = {0, 0};
    bool has_straight = find_way_along_axis(&escape, &straight);
    if (!has_straight && escape.has_home) {
        escape.has_home = false;
        has_straight = find_way_along_axis(&escape, &straight);
    }
    bool has_pushed = find_way_by_pushes(&escape, &pushed, PUSH_LIMIT);
    Vector half = box_half(body->extent);
    /* The places lie on a spiral, at the golden angle. */
    for (int place = 1; place <= NEARBY_PLACES && !has_straight && !has_pushed; place++) {
        pushed = times(turn_of(place * 2.39996), (half.x + half.y) * sqrt(place) / 4);
        has_pushed = find_way_by_pushes(&escape, &pushed, NEARBY_PUSHES);
    }
    if (has_pushed && (!has_straight || magnitude(pushed) < magnitude(straight) - SLOP))
        body->position = plus(body->position, pushed);
    else if (has_straight)
        body->position = plus(body->position, straight);
}

Vector parting_direction(uint32_t a, uint32_t b) {
    Random random = {(uint64_t)a << 32 | b};
    double x = random_between(&random, -1, 1);
    return unit((Vector){x, copysign(1 - fabs(x), random_between(&random, -1, 1))});
}

Vector parting_axis(uint32_t a, uint32_t b) {
    Random random = {(uint64_t)a << 32 | b};
    return directions[random_bits(&random) % COUNT_OF(directions)];
}
