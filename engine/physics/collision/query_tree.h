/* Where the bodies are between steps, for queries. It is a tree of its own, so asking never affects a step,
 * and it is built only when asked. It follows a script's few latest writes, additions and removals one by
 * one, so a loop that moves or spawns and then asks does not pay for the whole scene each time. */
#pragma once

#include "physics/collision/tree.h"
#include "scene/scene.h"

typedef struct IndexItem {
    FigureLink link;
    uint32_t ticket;    /* The item is dead once its figure has another. */
    const void *sprite; /* The last one filed for it. */
} IndexItem;

/* An object whose edits may move or resize an item. */
typedef struct Filing {
    const void *object;
    uint32_t item, next;
} Filing;

/* Zeroed, it is ready. */
typedef struct Index {
    Tree tree; /* It has room for more items. */
    Sorter sorter;
    ARRAY(IndexItem) items;
    ARRAY(Filing) filings;
    ARRAY(uint32_t) buckets;    /* Of filings, counted from 1. Empty until an edit needs them. */
    ARRAY(FigureLink) findings; /* Of the last query. */
    Sorter order;               /* Of the findings. */
    bool built, moved, sorted;
    size_t removals, work;
    /* The scene as last seen. */
    uint64_t revision, edits;
    uint32_t last_ticket;
    size_t figure_count;
} Index;

void index_free(Index *index);

/* Any body may have moved. */
static inline void index_note_motion(Index *index) {
    index->moved = true;
}

typedef void FigureVisitor(void *context, Figure *figure);

/* The layer of an asker that every body meets, whatever its mask. */
#define ANY_LAYER UINT32_MAX

/* Visits the bodies whose bounds touch the box, in no set order. */
void index_visit(Index *index, Scene *scene, Box box, Filter filter, FigureVisitor *visit, void *context);

/* Returns the share of the ray that is still of interest. */
typedef double FigureTracer(void *context, Figure *figure);

void index_trace(Index *index, Scene *scene, Vector from, Vector travel, uint32_t mask, FigureTracer *visit,
                 void *context);
