/* A draw list as the quads that the shader draws. Nothing here calls OpenGL, so a worker can do it. */
#pragma once

#include "render/strips.h"

/* Shared with the shader, which is why they are macros. */
#define PAGE_UNITS 8 /* Texture units that hold atlas pages. The next one holds polygons' edges. */
#define EDGES_PER_ROW 1024
#define MODE_SHAPE_SHIFT 8 /* Below it are the command's flags. */
#define MODE_UNIT_SHIFT 12
#define MODE_SMOOTH 0x80

typedef struct Instance {
    float center_x, center_y, half_width, half_height;
    float cosine, sine;
    int16_t bounds[4];
    uint32_t color, mode;
    union {
        uint16_t texels[4]; /* An image's x, y, width and height on its page. */
        float line_width;
        uint32_t edges[2]; /* A strip's first, and how many. */
    };
} Instance;

/* Where a region is in the atlas. */
typedef struct PagedRegion {
    uint16_t texels[4];
    uint32_t page;
} PagedRegion;

#define NO_PAGE UINT32_MAX

/* The instances up to `end`, drawn in one call with these pages bound. */
typedef struct Batch {
    size_t end;
    uint32_t pages[PAGE_UNITS];
} Batch;

/* Zeroed, it is empty. */
typedef struct InstanceWriter {
    const DrawList *list;
    ARRAY(PagedRegion) regions; /* The owner fills in one for each of the list's. */
    Strips strips;
    ARRAY(size_t) strip_ends; /* For each polygon command. */
    ARRAY(Batch) batches;
} InstanceWriter;

/* Cuts the list's polygons into strips, and returns how many instances there can be. */
size_t instances_begin(InstanceWriter *writer, const DrawList *list);

/* Writes the instances and their batches. It never reads `instances`, which may be the GPU's memory. */
void instances_write(InstanceWriter *writer, Instance *instances);
void instances_free(InstanceWriter *writer);
