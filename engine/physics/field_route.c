#include "physics/field_route.h"

#include "physics/common/isometry.h"

enum { CELLS_AHEAD = 4 };

/* In cells. A box that only touches a wall is clear of it. */
#define TOLERANCE 1e-6

/* A box on a lattice of squares, measured in cells from the centre of the one that it is in. */
typedef struct Walker {
    const FlowField *field;
    LatticePoint cell;
    Vector centre, half;
} Walker;

static LatticePoint point_of(const FlowField *field, int32_t cell) {
    return lattice_point(&field->layer->layout, tile_walls_place(field->walls, cell));
}

static Vector centre_of(const FlowField *field, LatticePoint point) {
    return tile_layout_centre(&field->layer->layout, lattice_place(&field->layer->layout, point));
}

static Walker walker_in(const FlowField *field, int32_t cell, Box box) {
    LatticePoint at = point_of(field, cell);
    Vector middle = centre_of(field, at), offset = minus(box_centre(box), middle);
    Vector u = minus(centre_of(field, (LatticePoint){at.u + 1, at.v}), middle);
    Vector v = minus(centre_of(field, (LatticePoint){at.u, at.v + 1}), middle);
    double area = cross(u, v), width = box.right - box.left, height = box.bottom - box.top;
    Vector size = {fabs(v.y) * width + fabs(v.x) * height, fabs(u.y) * width + fabs(u.x) * height};
    size =
        (Vector){clamp(size.x / fabs(area), 4 * TOLERANCE, 1), clamp(size.y / fabs(area), 4 * TOLERANCE, 1)};
    /* A box beyond the furthest cell counts as in that cell. */
    Vector centre = {clamp(cross(offset, v) / area, -1, 1), clamp(cross(u, offset) / area, -1, 1)};
    return (Walker){field, at, centre, {size.x / 2 - TOLERANCE, size.y / 2 - TOLERANCE}};
}

/* For a coordinate within twice CELLS_AHEAD of 0. */
static int nearest(double coordinate) {
    return (int)(coordinate + (2 * CELLS_AHEAD + 0.5)) - 2 * CELLS_AHEAD;
}

/* Tests, in each row, the cells that the box passes over on its way to the centre of that one. */
static bool is_clear(const Walker *walker, int32_t cell) {
    const FlowField *field = walker->field;
    LatticePoint end = point_of(field, cell);
    Vector from = walker->centre, half = walker->half;
    Vector to = {end.u - walker->cell.u, end.v - walker->cell.v}, way = minus(to, from);
    double top = lesser(from.y, to.y), bottom = greater(from.y, to.y);
    bool is_level = bottom - top < TOLERANCE;
    double slope = is_level ? 0 : way.x / way.y;
    for (int v = nearest(top - half.y); v <= nearest(bottom + half.y); v++) {
        double a = from.x + (clamp(v - 0.5 - half.y, top, bottom) - from.y) * slope;
        double b = is_level ? to.x : from.x + (clamp(v + 0.5 + half.y, top, bottom) - from.y) * slope;
        for (int u = nearest(lesser(a, b) - half.x); u <= nearest(greater(a, b) + half.x); u++) {
            LatticePoint point = {walker->cell.u + u, walker->cell.v + v};
            CellPlace place = lattice_place(&field->layer->layout, point);
            if (!tile_walls_is_open(field->walls, tile_walls_index(field->walls, place))) return false;
        }
    }
    return true;
}

/* The point on the line from one centre to the next that is level with `point`, or `lead` of the line ahead.
 */
static Vector onto_line(const FlowField *field, int32_t cell, int32_t next, Vector point, double lead) {
    Vector from = flow_field_centre(field, cell), way = minus(flow_field_centre(field, next), from);
    return plus(from, times(way, clamp(dot(minus(point, from), way) / dot(way, way) + lead, 0, 1)));
}

/* A tile whose solid is only a part of it leaves room for a body to be pushed into its cell. */
static Vector out_of_wall(FlowField *field, int32_t cell, Vector point) {
    const TileLayout *layout = &field->layer->layout;
    Vector best = point;
    double least = INFINITY;
    for (int move = 0; cell != WALLS_OUTSIDE && move < lattice_sides(layout); move++) {
        CellPlace place = lattice_neighbour(layout, tile_walls_place(field->walls, cell), move);
        Vector centre = tile_layout_centre(layout, place);
        double distance = magnitude(minus(centre, point));
        if (distance < least &&
            flow_field_distance(field, tile_walls_index(field->walls, place)) != FLOW_NO_WAY)
            best = centre, least = distance;
    }
    return best;
}

Vector field_route_waypoint(FlowField *field, Box box, bool away) {
    Vector point = box_centre(box);
    int32_t route[CELLS_AHEAD + 1] = {flow_field_cell_at(field, point)}, cell = route[0];
    if (!tile_walls_is_open(field->walls, cell)) return out_of_wall(field, cell, point);
    if (flow_field_distance(field, cell) == FLOW_NO_WAY) return point;
    route[1] = flow_field_next(field, cell, away);
    if (route[1] == cell) return flow_field_centre(field, cell);
    if (field->layer->layout.hexagonal) return onto_line(field, cell, route[1], point, 0.5);
    for (int i = 2; i <= CELLS_AHEAD; i++) route[i] = flow_field_next(field, route[i - 1], away);
    Walker walker = walker_in(field, cell, box);
    for (int ahead = CELLS_AHEAD; ahead > 0; ahead /= 2)
        if (is_clear(&walker, route[ahead])) return flow_field_centre(field, route[ahead]);
    return onto_line(field, cell, route[1], point, 0);
}
