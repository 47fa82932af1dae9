/* Polygons cut into horizontal strips, each with only the edges that cross it. A pixel's coverage is the
 * area that those edges sweep to its left, summed with their signs and capped at 1. */
#pragma once

#include "base/pixels.h"
#include "render/frame/frame.h"

enum { STRIP_HEIGHT = 16 };

typedef struct Edge {
    float x0, y0, x1, y1;
} Edge;

/* The edges of a glowing strip come after two entries: its box's centre and half size, then its cosine and
 * sine. */
enum { GLOW_ENTRIES = 2 };

/* Its bounds are those of its edges, clipped, and lie between one multiple of STRIP_HEIGHT and the next. */
typedef struct Strip {
    PixelBox bounds;
    uint32_t first_edge, edge_count;
    uint32_t color; /* See paint_color. */
    bool glows;
} Strip;

/* Zeroed, it is empty. */
typedef struct Strips {
    ARRAY(Strip) strips;
    ARRAY(Edge) edges;
    ARRAY(Edge) outline; /* Scratch. */
} Strips;

/* Appends what the run's clip shows of a DRAW_POLYGON. Some of the strips may have empty bounds. */
void strips_add_polygon(Strips *strips, const DrawFrame *frame, const DrawRun *run,
                        const DrawInstance *instance);
void strips_clear(Strips *strips);
void strips_free(Strips *strips);
