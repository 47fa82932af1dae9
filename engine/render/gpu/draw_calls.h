/* A frame as the shader takes it. An instance is a DrawInstance as it stands, except that a polygon
 * becomes one for each strip: its box is the strip's bounds, `polygon` its first edge and `rotation` how many
 * it has. Nothing here calls OpenGL, so a worker can do it. */
#pragma once

#include "render/frame/polygon_strips.h"

/* Shared with the shader, which is why they are macros. */
#define PAGE_UNITS 8 /* Texture units that hold atlas pages. */
#define REGION_UNIT 8
#define EDGE_UNIT 9
#define TABLE_WIDTH 1024 /* Of those two textures. */
#define UNIT_STRIDE 65536

/* Where a region is on its page. The page's unit, times UNIT_STRIDE, is added to `x`. */
typedef struct RegionEntry {
    float x, y, width, height;
} RegionEntry;

#define NO_TEXTURE 0

/* The instances up to `end`, drawn in one call with these pages bound. */
typedef struct Batch {
    size_t end;
    uint32_t textures[PAGE_UNITS];
} Batch;

/* Zeroed, it is empty. */
typedef struct DrawCalls {
    const DrawFrame *frame;
    ARRAY(RegionEntry) regions;
    ARRAY(uint32_t) region_pages; /* Indices into `pages`. */
    ARRAY(uint32_t) pages;        /* The textures that the frame uses. They take the units in turn. */
    Strips strips;
    ARRAY(size_t) polygons;   /* The index of each polygon instance, */
    ARRAY(size_t) strip_ends; /* and where its strips end. */
    ARRAY(Batch) batches;
} DrawCalls;

/* Cuts the frame's polygons into strips, and returns how many instances there are. */
size_t draw_calls_begin(DrawCalls *writer, const DrawFrame *frame);

/* Call it for each of the frame's regions in order, with its place on a page. */
void draw_calls_add_region(DrawCalls *writer, uint32_t texture, PixelBox texels);

/* Writes the instances and their batches. It never reads `instances`, which may be the GPU's memory. */
void draw_calls_write(DrawCalls *writer, DrawInstance *instances);
void draw_calls_free(DrawCalls *writer);
