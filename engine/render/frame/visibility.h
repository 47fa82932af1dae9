/* The visibility polygon of a point among segments that may cross. The point is the origin, and it sees no
 * further than the square from (-1, -1) to (1, 1).
 *
 * Each side of that square is a view of 90 degrees. There a segment's inverse depth is linear in the slope of
 * the line of sight, so what is seen is the upper envelope of some straight pieces. */
#pragma once

#include "base/array.h"
#include "base/maths.h"

/* Up to the slope `end`, from the last piece's, the inverse depth is `level + tilt * slope`. */
typedef struct EnvelopePiece {
    double end, level, tilt;
} EnvelopePiece;

typedef ARRAY(EnvelopePiece) Envelope;

/* Zero it, then begin. */
typedef struct Visibility {
    Envelope sides[4], scratch;
    bool is_blocked; /* Whether any segment is seen. */
    ARRAY(Vector) outline;
} Visibility;

/* A segment's line that passes nearer to the origin than this is seen edge on, and hides nothing. */
#define VISIBILITY_NEAREST 1e-9

void visibility_begin(Visibility *visibility);
void visibility_add_segment(Visibility *visibility, Vector a, Vector b);

/* Fills `outline`. */
void visibility_trace(Visibility *visibility);
void visibility_free(Visibility *visibility);
