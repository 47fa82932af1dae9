/* The scene's figures in draw order. A removal leaves a hole until the list is next packed, so adding,
 * removing and indexing each cost at most log n, however they are interleaved.
 *
 * Each slot has a sort key, which ascends along the list and does not change when holes are packed. A figure
 * keeps the key of its slot, so a binary search finds where it is. */
#pragma once

#include "scene/figure.h"

enum { FIGURE_LIMIT = 4000000 };

typedef struct FigureList {
    ARRAY(Figure *) slots;     /* Counted references, and NULL for holes. */
    ARRAY(uint32_t) sort_keys; /* Each slot's sort key. */
    ARRAY(uint32_t) hole_tree; /* A Fenwick tree that counts holes, to map indices to slots. Built on use. */
    size_t holes;
    uint32_t last_sort_key;
    uint64_t revision; /* Changes when figures come, go, change order or swap a component. */
    /* The index of scene/labels.h. It covers the figures whose key is at most `labelled_sort_key`. Setting
     * that to 0, as a change of their order or names must, has it rebuilt. */
    struct LabelIndex *labels;
    size_t labels_size;
    uint32_t labelled_sort_key;
} FigureList;

typedef struct FigureSpan {
    Figure *const *items;
    size_t count;
} FigureSpan;

FigureList figure_list_empty(Heap *heap);
void figure_list_free(FigureList *list);

static inline size_t figure_list_count(const FigureList *list) {
    return list->slots.count - list->holes;
}

/* Every figure in order, without holes. Valid until the list changes. */
FigureSpan figure_list_pack(FigureList *list);

/* Unlike figure_in_scene, tells this list from that of another scene in the same store. */
bool figure_list_holds(const FigureList *list, const Figure *figure);

/* `figure` must be in no list. */
void figure_list_append(FigureList *list, Figure *figure);

/* It does nothing to a figure that this list does not hold. */
void figure_list_remove(FigureList *list, Figure *figure);

/* These take figures that are in the list. Indices start at 0 and are below the count. */
void figure_list_swap(FigureList *list, Figure *a, Figure *b);
void figure_list_move(FigureList *list, Figure *figure, size_t index);
size_t figure_list_index_of_slot(FigureList *list, size_t slot);
Figure *figure_list_at(FigureList *list, size_t index);

void figure_list_clear(FigureList *list);

/* While a list is set aside, its figures count as outside any scene and may join another list. */
void figure_list_set_aside(FigureList *list, bool aside);

/* A place in the list that survives any removals and packing. Zeroed, it is before the first figure. */
typedef struct FigureCursor {
    uint32_t sort_key;
    uint32_t slot;
} FigureCursor;

/* Advances the cursor and returns the figure there, or NULL at the end. */
Figure *figure_list_next(const FigureList *list, FigureCursor *cursor);
