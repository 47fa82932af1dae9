/* Flush pieces are one surface. Tested one at a time, each also shows the sides and corners that its
 * neighbours cover, and a body that slides or rolls over the seam would catch on them (a ghost collision). */
#pragma once

#include "physics/rigid/rigid_body.h"

/* The pieces near one shape. */
typedef struct PieceSpan {
    const Piece *pieces;
    size_t count;
} PieceSpan;

typedef enum Seam {
    SEAM_NONE,     /* The touch is with the true surface. */
    SEAM_HIDDEN,   /* It is not, and the piece does not concern the shape. */
    SEAM_REPLACED, /* It is not, and has been replaced by a touch with one of the piece's bare sides. */
} Seam;

/* Judges the touch of a shape with one of the pieces. It has a point at least. */
Seam seams_judge(PieceSpan around, const Piece *piece, const Convex *shape, Touch *touch);
