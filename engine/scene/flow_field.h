/* The way to one cell of a layer from all the others. Its state is only the layer and the goal: distances are
 * found by a breadth-first search that goes as far as has been asked, and starts again after a change. */
#pragma once

#include "scene/tile_walls.h"

typedef struct FlowField {
    Object object;
    TileLayer *layer;
    CellPlace goal;
    /* Derived. */
    const TileWalls *walls; /* As of flow_field_update. */
    uint64_t digest;        /* Of the walls and the goal that the search is for. */
    int32_t *marks;         /* For each cell of the walls, 1 more than its distance; 0 if not reached. */
    int32_t *reached;       /* The cells in the order of the search, in the same block. */
    int32_t size, reached_count, expanded_count;
} FlowField;

extern const ObjectClass flow_field_class;

enum { FLOW_NO_WAY = -1 };

/* Call it before the rest, and again once the layer or the goal may have changed. Fails as tile_walls_of. */
bool flow_field_update(FlowField *field);

/* Cells are indices of the walls. In straight moves, or FLOW_NO_WAY. */
int32_t flow_field_distance(FlowField *field, int32_t cell);

/* The neighbour that is nearest to the goal, or with `away` the furthest; the cell itself if none is better,
 * or if it has no way. It is a diagonal one only if both cells beside that corner are better too. */
int32_t flow_field_next(FlowField *field, int32_t cell, bool away);

/* As flow_field_next toward the goal, but never a diagonal neighbour. */
int32_t flow_field_next_straight(FlowField *field, int32_t cell);

/* How many cells are at most that far from the goal. They are the first of `reached`. */
int32_t flow_field_count_within(FlowField *field, int32_t distance);

/* A point of `next` that can be reached in a straight line from anywhere in `cell`, its neighbour. */
Vector flow_field_aim(const FlowField *field, int32_t cell, int32_t next);

/* How many cells have a way, the goal among them. */
int32_t flow_field_count(FlowField *field);

static inline int32_t flow_field_cell_at(const FlowField *field, Vector point) {
    return tile_walls_index(field->walls, tile_layout_place_at(&field->layer->layout, point));
}

static inline Vector flow_field_centre(const FlowField *field, int32_t cell) {
    return tile_layout_centre(&field->layer->layout, tile_walls_place(field->walls, cell));
}
