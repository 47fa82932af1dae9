/* Searching a tree: for all pairs, within a box, and along a ray. */
#pragma once

#include "physics/collision/tree.h"

/* Refits, and lists each pair of items that meet. False, with the list empty, past `limit` pairs. */
bool tree_find_pairs(Tree *tree, Pairs *pairs, size_t limit);

/* Returns false to end a query. */
typedef bool TreeVisitor(void *context, uint32_t item);

/* Visits the items that touch the box, beginning with those stored nearest to the item `start`. Returns how
 * many nodes it tested. */
size_t tree_query(const Tree *tree, size_t start, Box box, Filter filter, TreeVisitor *visit, void *context);

typedef struct Ray {
    Vector from, travel;
    double max_fraction; /* Of the travel. A visitor lowers it, to skip what lies past its nearest hit. */
} Ray;

/* Visits the items that a ray may cross, roughly the nearest first. Returns how many nodes it tested. */
size_t tree_cast_ray(const Tree *tree, const Ray *ray, Filter filter, TreeVisitor *visit, void *context);
