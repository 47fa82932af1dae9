/* Ray casts and overlap queries. Ties and lists go by scene order, so the tree's own order never shows. */
#pragma once

#include "physics/collision/query_tree.h"
#include "physics/collision/results.h"
#include "physics/collision/shape.h"

RayHit query_ray(QueryTree *query, Vector from, Vector to, uint32_t mask);

/* The figures that a query found. Zeroed, it is empty. */
typedef struct Overlaps {
    ARRAY(FigureLink) figures;
    Sorter order; /* Their indices, in scene order. */
    Shape region;
} Overlaps;

/* Replaces `found` with the bodies that overlap a box or a circle, and returns their count. */
size_t query_overlaps(QueryTree *query, Shape shape, uint32_t mask, Overlaps *found);

/* Of the bodies within `radius` of a point, the one whose collider is nearest. */
Nearest query_nearest(QueryTree *query, Vector point, double radius, uint32_t mask);
