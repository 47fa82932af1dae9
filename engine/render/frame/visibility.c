#include "render/frame/visibility.h"

#include <math.h>
#include <string.h>

void visibility_begin(Visibility *visibility) {
    for (size_t side = 0; side < COUNT_OF(visibility->sides); side++) {
        visibility->sides[side].count = 0;
        *array_push(&visibility->sides[side]) = (EnvelopePiece){1, 1, 0};
    }
    visibility->is_blocked = false;
}

static double inverse_depth(const EnvelopePiece *piece, double slope) {
    return piece->level + piece->tilt * slope;
}

/* The first piece that ends after the slope, which is below 1. */
static size_t piece_at(const Envelope *envelope, double slope) {
    size_t low = 0;
    for (size_t count = envelope->count; count > 1; count -= count / 2)
        low += envelope->items[low + count / 2 - 1].end <= slope ? count / 2 : 0;
    return low;
}

static void extend(Envelope *envelope, const EnvelopePiece *line, double end) {
    EnvelopePiece *last = envelope->count ? &envelope->items[envelope->count - 1] : NULL;
    if (last && last->level == line->level && last->tilt == line->tilt)
        last->end = end;
    else
        *array_push(envelope) = (EnvelopePiece){end, line->level, line->tilt};
}

static double start_of(const Envelope *envelope, size_t index) {
    return index ? envelope->items[index - 1].end : -1;
}

/* Appends to `out` what is left of `old` and shows of `added` between two slopes, over which both run. */
static void extend_by_nearer(Envelope *out, const EnvelopePiece *old, const EnvelopePiece *added, double from,
                             double to) {
    double before = inverse_depth(added, from) - inverse_depth(old, from);
    double after = inverse_depth(added, to) - inverse_depth(old, to);
    if (before * after < 0)
        extend(out, before > 0 ? added : old,
               clamp(from + (to - from) * before / (before - after), from, to));
    extend(out, after > 0 || (after == 0 && before > 0) ? added : old, to);
}

/* Returns whether any of the piece, which begins at `start`, is seen. */
static bool insert(Envelope *envelope, Envelope *scratch, double start, EnvelopePiece added) {
    size_t first = piece_at(envelope, start);
    for (;; first++) {
        const EnvelopePiece *old = &envelope->items[first];
        double end = lesser(old->end, added.end);
        if (inverse_depth(&added, start) > inverse_depth(old, start) ||
            inverse_depth(&added, end) > inverse_depth(old, end))
            break;
        if (end == added.end) return false;
        start = end;
    }
    scratch->count = 0;
    if (start > start_of(envelope, first)) extend(scratch, &envelope->items[first], start);
    size_t after = first;
    while (start < added.end) {
        const EnvelopePiece *old = &envelope->items[after++];
        extend_by_nearer(scratch, old, &added, start, lesser(old->end, added.end));
        if (old->end > added.end) extend(scratch, old, old->end);
        start = old->end;
    }
    size_t rest = envelope->count - after;
    array_resize(envelope, first + scratch->count + rest);
    memmove(envelope->items + first + scratch->count, envelope->items + after, rest * sizeof added);
    memcpy(envelope->items + first, scratch->items, scratch->count * sizeof added);
    return true;
}

void visibility_add_segment(Visibility *visibility, Vector a, Vector b) {
    double cross = a.x * b.y - a.y * b.x;
    if (!(fabs(cross) > VISIBILITY_NEAREST * (fabs(b.x - a.x) + fabs(b.y - a.y)))) return;
    if (cross < 0) {
        Vector first = b;
        b = a;
        a = first;
        cross = -cross;
    }
    /* Each side is turned to lie at x = 1. The segment runs towards greater slopes. */
    for (size_t side = 0; side < COUNT_OF(visibility->sides); side++) {
        bool begins_inside = fabs(a.y) <= a.x, ends_inside = fabs(b.y) <= b.x;
        if (begins_inside || ends_inside || (a.y < -fabs(a.x) && b.y > fabs(b.x))) {
            double start = begins_inside ? a.y / a.x : -1;
            EnvelopePiece piece = {ends_inside ? b.y / b.x : 1, (b.y - a.y) / cross, (a.x - b.x) / cross};
            if (start < piece.end)
                visibility->is_blocked |=
                    insert(&visibility->sides[side], &visibility->scratch, start, piece);
        }
        a = (Vector){a.y, -a.x};
        b = (Vector){b.y, -b.x};
    }
}

static void add_corner(Visibility *visibility, size_t side, const EnvelopePiece *piece, double slope) {
    double depth = 1 / greater(inverse_depth(piece, slope), 1);
    Vector point = {depth, depth * slope};
    for (size_t turns = 0; turns < side; turns++) point = (Vector){-point.y, point.x};
    const Vector *last =
        visibility->outline.count ? &visibility->outline.items[visibility->outline.count - 1] : NULL;
    if (!last || fabs(point.x - last->x) + fabs(point.y - last->y) > VISIBILITY_NEAREST)
        *array_push(&visibility->outline) = point;
}

/* Rounding leaves slivers at shared corners, which are too thin to show. */
void visibility_trace(Visibility *visibility) {
    visibility->outline.count = 0;
    for (size_t side = 0; side < COUNT_OF(visibility->sides); side++) {
        const Envelope *envelope = &visibility->sides[side];
        for (size_t i = 0; i < envelope->count; i++) {
            const EnvelopePiece *piece = &envelope->items[i];
            if (piece->end - start_of(envelope, i) < VISIBILITY_NEAREST) continue;
            add_corner(visibility, side, piece, start_of(envelope, i));
            add_corner(visibility, side, piece, piece->end);
        }
    }
}

void visibility_free(Visibility *visibility) {
    for (size_t side = 0; side < COUNT_OF(visibility->sides); side++) array_free(&visibility->sides[side]);
    array_free(&visibility->scratch);
    array_free(&visibility->outline);
}
