#include "physics/rigid/seams.h"

/* Pieces this near, in pixels, are flush. A side is probed this far in from its ends, so a lower step than
 * that is no obstacle. */
#define FLUSH 0.02
#define INSET 0.25

static bool is_beside(const Piece *piece, const Piece *other) {
    return other != piece && other->frame == piece->frame;
}

/* Whether another piece lies just outside the side, near this point. */
static bool is_covered(PieceSpan around, const Piece *piece, int index, Vector point) {
    const Side *side = &piece->convex.sides[index];
    Vector tangent = perpendicular(side->normal);
    double length =
        dot(minus(piece->convex.sides[next_side(&piece->convex, index)].start, side->start), tangent);
    double inset = lesser(INSET, length / 2),
           place = clamp(dot(minus(point, side->start), tangent), inset, length - inset);
    Vector probe = along(along(side->start, tangent, place), side->normal, FLUSH);
    for (const Piece *other = around.pieces; other < around.pieces + around.count; other++)
        if (is_beside(piece, other) && convex_holds(&other->convex, probe, 0)) return true;
    return false;
}

/* A corner is a true one for a normal unless a piece that shares it reaches past it that way. */
static bool is_false_corner(PieceSpan around, const Piece *piece, Vector corner, Vector normal) {
    for (const Piece *other = around.pieces; other < around.pieces + around.count; other++)
        if (is_beside(piece, other) && convex_holds(&other->convex, corner, FLUSH) &&
            -convex_least(&other->convex, opposite(normal)) > dot(corner, normal) + FLUSH / 16)
            return true;
    return false;
}

Seam seams_judge(PieceSpan around, const Piece *piece, const Convex *shape, Touch *touch) {
    if (around.count < 2 || piece->convex.count == 0) return SEAM_NONE;
    int last = touch->count - 1;
    Vector deepest = touch->points[touch->gaps[last] < touch->gaps[0] ? last : 0];
    bool is_ghost = touch->side < 0 ? is_false_corner(around, piece, deepest, touch->normal)
                                    : is_covered(around, piece, touch->side, touch->points[0]) &&
                                          is_covered(around, piece, touch->side, touch->points[last]);
    if (!is_ghost) return SEAM_NONE;
    /* A shape that has sunk in needs some way out: by the best bare side or, failing one, upwards. Any other
     * must be outside that side already, or it is the far side of a crest. */
    bool has_sunk = touch->gap < -INSET;
    double best = has_sunk ? -INFINITY : -INSET;
    int bare = -1, top = 0;
    for (int i = 0; i < piece->convex.count; i++) {
        const Side *side = &piece->convex.sides[i];
        double gap = convex_least(shape, side->normal) - dot(side->start, side->normal);
        if (side->normal.y < piece->convex.sides[top].normal.y) top = i;
        if (gap <= best || is_covered(around, piece, i, deepest)) continue;
        best = gap;
        bare = i;
    }
    if (bare < 0 && !has_sunk) return SEAM_HIDDEN;
    convex_touch_side(shape, &piece->convex, bare < 0 ? top : bare, touch);
    return SEAM_REPLACED;
}
