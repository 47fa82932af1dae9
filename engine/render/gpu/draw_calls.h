/* Turns a frame into an instance buffer and the calls that draw it. An instance is uploaded as it stands,
 * with these exceptions. Its run's material is added to its flags, so runs that differ only in that share a
 * call. And a polygon becomes one instance for each strip: its box is the strip's bounds, `polygon` its first
 * edge and `rotation` how many it has. A batch is a call of its own. A light's `shadow` is the offset to its
 * cell of the shadow sheet, and the walls come after all other instances. If anything flashes, the instances
 * are followed by a colour for each. If anything is shaded, they are then followed by the entry of each one's
 * shading. Nothing here calls OpenGL, so a worker can do it. */
#pragma once

#include "render/frame/polygon_strips.h"
#include "render/gpu/shadow_cells.h"

/* Shared with the shader, which is why they are macros. */
#define PAGE_UNITS 8 /* Texture units that hold atlas pages. */
#define REGION_UNIT 8
#define EDGE_UNIT 9
#define TABLE_WIDTH 1024    /* Of those two textures. */
#define SOURCE_UNIT 10      /* What a game's shader samples. */
#define FIRST_IMAGE_UNIT 11 /* Its uniforms. */
#define SHADING_ATTRIBUTE 7
#define UNIT_STRIDE 65536

/* The material in an instance's flags, above those of DrawFlag. */
enum { INSTANCE_FLASHES = 1 << 5, INSTANCE_ADDITIVE = 1 << 6, INSTANCE_NEAREST = 1 << 7 };

/* A shape beyond those of DrawShape: a rectangle that shows the lightmap, which its call has on unit 0. An
 * ambient instance is drawn into the lightmap, and after its lights once more in this shape. */
enum { INSTANCE_LIGHTMAP = 255 };

/* Where a region is on its page. The page's unit, times UNIT_STRIDE, is added to `x`. */
typedef struct RegionEntry {
    float x, y, width, height;
} RegionEntry;

#define NO_TEXTURE 0

/* A mask takes three entries after the edges: its box, its turn and radii, and the entry of its outer one. */
enum { MASK_ENTRIES = 3, NO_MASK = -1 };

/* So does a shading: `to_uv`; `middle_uv`, the opacity and the kind; and the size. */
enum { SHADING_ENTRIES = 3 };

/* A range of the instance buffer, drawn with these pages bound. */
typedef struct DrawCall {
    const DrawPass *pass;
    size_t first, end;
    PixelBox clip;
    /* Normal for what adds, which the shader brings about by itself; except in a figure's own layer, where
     * alpha is added up too. */
    BlendMode blend;
    bool into_lightmap;
    bool draws_walls;       /* Into the shadow sheet, of which `clip` is the part in use. */
    const DrawBatch *batch; /* If not NULL, the range is of its instances, which all get these two. */
    uint8_t flags;
    Color flash;
    int mask; /* Its first entry in the table of edges, or NO_MASK. */
    uint32_t textures[PAGE_UNITS];
    uint16_t shading, layer; /* As in a material. Instances with one program may differ in their shading. */
    uint32_t source;         /* The page of the images that it shades. */
    const DrawInstance *carrier; /* If it shows a layer. */
    int depth; /* How many layers it is within. With no instances, it clears the innermost. */
} DrawCall;

/* Zeroed, it is empty. */
typedef struct DrawCalls {
    const DrawFrame *frame;
    ARRAY(RegionEntry) regions;
    ARRAY(uint32_t) region_pages; /* Indices into `pages`. */
    ARRAY(uint32_t) pages;        /* The textures that the frame uses. They take the units in turn. */
    Strips strips;
    ARRAY(size_t) strip_ends; /* Where the strips of each polygon end. */
    size_t polygons_written;
    size_t instance_count, first_mask_entry, first_shading_entry;
    bool has_flashes;
    uint32_t lightmap, shadow_sheet; /* The textures. Set them, and the packer's size, before writing. */
    SheetPacker packer;
    size_t walls_end, walls_call; /* Where the next wall goes; and 1 + the call that it joins, or 0. */
    ARRAY(DrawCall) calls;
} DrawCalls;

/* Cuts the frame's polygons into strips, and returns how many instances there are. */
size_t draw_calls_begin(DrawCalls *plan, const DrawFrame *frame);

/* Where the entries of the instances' shadings begin in the buffer. */
static inline size_t draw_calls_shadings_offset(const DrawCalls *plan) {
    return plan->instance_count * (sizeof(DrawInstance) + (plan->has_flashes ? sizeof(Color) : 0));
}

/* The size of the buffer in bytes. */
static inline size_t draw_calls_size(const DrawCalls *plan) {
    return draw_calls_shadings_offset(plan) +
           (plan->frame->shadings.count ? plan->instance_count * sizeof(uint32_t) : 0);
}

/* Call it for each of the frame's regions in order, with its place on a page. */
void draw_calls_add_region(DrawCalls *plan, uint32_t texture, PixelBox texels);

/* Whether each batch can have all its pages bound at once. If not, the frame must be flattened. */
bool batches_fit_units(const DrawCalls *plan);

/* Writes the instances and the calls. It never reads `instances`, which may be the GPU's memory. */
void draw_calls_write(DrawCalls *plan, DrawInstance *instances);
void draw_calls_free(DrawCalls *plan);
