/* Where the bodies are between steps, for queries. It is a tree of its own, so asking never affects a step,
 * and it is built only when asked. It follows a script's few latest writes, additions and removals one by
 * one, so a loop that moves or spawns and then asks does not pay for the whole scene each time. */
#pragma once

#include "physics/collision/tree_search.h"
#include "scene/scene.h"

typedef struct QueryItem {
    FigureLink link;
    uint32_t sort_key;            /* The item is dead once its figure has another. */
    const void *picture, *sprite; /* The last ones watched for it. */
} QueryItem;

/* An entry of a hash table from an object to the items that an edit of it may move or resize. */
typedef struct Watch {
    const void *object;
    uint32_t item, next;
} Watch;

/* With `scene` and `storage` set and the rest zeroed, it is ready. */
typedef struct QueryTree {
    Scene *scene;
    Storage *storage;
    Tree tree; /* It has spare leaves for items to come. */
    ARRAY(QueryItem) items;
    ARRAY(Watch) watches;
    ARRAY(uint32_t) buckets; /* Of watches, counted from 1. Empty until an edit needs them. */
    bool moved;              /* Any body may have. Set it after writes that the store has not noted. */
    bool built, sorted;
    size_t removals, wasted_work;
    /* The scene as last seen. */
    uint64_t revision, edits;
    uint32_t last_sort_key;
    size_t figure_count;
} QueryTree;

typedef void FigureVisitor(void *context, Figure *figure);

/* The layer of a query that every body meets, whatever its mask. */
#define ANY_LAYER UINT32_MAX

/* Visits the bodies whose bounds touch the box, in no set order. */
void query_tree_visit(QueryTree *query, Box box, Filter filter, FigureVisitor *visit, void *context);

/* Visits the bodies whose bounds the ray may cross, as tree_cast_ray does. */
void query_tree_cast_ray(QueryTree *query, const Ray *ray, uint32_t mask, FigureVisitor *visit,
                         void *context);
