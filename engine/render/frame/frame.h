/* A frame as plain data: a list of passes, each with a target; a pass is a list of runs, each with a clip and
 * a material; a run is a range of instances. All is in painting order. Both renderers draw it, and it holds
 * nothing of the scene, so it can be drawn while the next step runs. */
#pragma once

#include "assets/bitmap.h"
#include "assets/shader_file.h"
#include "base/array.h"
#include "base/blend_mode.h"
#include "base/color.h"
#include "base/pixels.h"

#include <string.h>

typedef enum DrawShape {
    DRAW_RECTANGLE,
    DRAW_ELLIPSE,
    DRAW_IMAGE,
    DRAW_POLYGON, /* Any outline, concave too, filled by the non-zero rule. Only a glow uses its box. */
    DRAW_BATCH,   /* A DrawBatch. Its box covers all that shows of it, and its colour does nothing. */
} DrawShape;

typedef enum DrawFlag {
    DRAW_FLIP_X = 1, /* Flips apply before the rotation. */
    DRAW_FLIP_Y = 2,
    DRAW_OUTLINE = 4, /* Of a rectangle or ellipse: only a band of `line_width` inside the box's edge. */
    /* Of an additive ellipse or polygon: its colour is scaled by (1 - r²)², where r runs from 0 at the box's
     * centre to 1 on the ellipse within it. */
    DRAW_GLOW = 8,
    DRAW_SHADOWED = 16, /* Of a glowing ellipse in a run of lights: it has a DrawShadow. */
} DrawFlag;

/* One shape, in pixels from the top left corner of its pass's viewport.
 * The edges of a rectangle or image that is unturned, or turned by quarters, snap to whole pixels:
 * floor(edge + 0.5). So neighbours leave no seam, and an image at its region's size stays sharp. */
typedef struct DrawInstance {
    float left, top, width, height;
    float rotation; /* Radians clockwise about the box's centre. */
    Color color;    /* The fill, or what multiplies an image. */
    union {
        uint32_t region;  /* DRAW_IMAGE */
        uint32_t polygon; /* DRAW_POLYGON */
        uint32_t batch;   /* DRAW_BATCH */
        uint32_t shadow;  /* DRAW_SHADOWED */
        float line_width; /* DRAW_OUTLINE */
    };
    uint8_t shape, flags;
    uint16_t roundness; /* Of a rectangle: its corners' radius, as a share of half its shorter side. */
} DrawInstance;

enum { FULL_ROUNDNESS = UINT16_MAX };

/* A part of a bitmap. No pixel outside it is ever sampled. */
typedef struct DrawRegion {
    const Bitmap *bitmap;
    int32_t x, y, width, height;
} DrawRegion;

typedef struct DrawPoint {
    float x, y;
} DrawPoint;

typedef struct DrawPolygon {
    uint32_t first_point, point_count;
} DrawPolygon;

/* Images that stay the same from frame to frame, but for where they are and which regions they show. A GPU
 * keeps them in its own memory. They are read only as the frame is started. */
typedef struct DrawBatch {
    const DrawInstance *instances;
    const DrawPoint *sizes; /* For each of their regions, how large it is drawn. */
    uint32_t count;
    uint32_t id;                         /* Other instances never have it. */
    float x, y;                          /* These are added to each one's corner, */
    uint32_t first_region, region_count; /* and this to its region. */
} DrawBatch;

/* A segment that blocks a light, measured from the light, round which it runs clockwise. */
typedef struct DrawWall {
    DrawPoint from, to;
} DrawWall;

/* One light shows only where no wall lies between it and the pixel. */
typedef struct DrawShadow {
    double x, y;     /* Of the light. */
    PixelBox bounds; /* Of its pixels. */
    uint32_t first_wall, wall_count;
} DrawShadow;

/* What instances are cut to: `bounds`, and unless `half_width` is 0 also an antialiased box, which may be
 * turned and have elliptical corners. Masks are numbered from 1, and 0 is none. */
typedef struct DrawMask {
    PixelBox bounds; /* Within those of all the masks around it. */
    uint32_t outer;  /* The nearest mask around it that has a box. */
    float center_x, center_y, half_width, half_height;
    float cosine, sine;
    float radius_x, radius_y; /* From half a pixel, for a sharp corner, to half the size. */
} DrawMask;

/* FILTER_NEAREST also gives a turned image hard edges. */
typedef enum DrawFilter { FILTER_LINEAR, FILTER_NEAREST } DrawFilter;

/* A game's shader, and the values of its uniforms. The file is read only as the frame is started. */
typedef struct DrawProgram {
    const ShaderFile *file;
    uint32_t revision;
    /* Its uniforms follow one another in `uniform_values`. A number is the bits of a float or an integer. An
     * image is 0 for none, or else its region plus 1, perhaps with IMAGE_REPEATS. */
    uint32_t first_value;
    float time;
    uint32_t filter; /* Of its images. */
} DrawProgram;

#define IMAGE_REPEATS 0x80000000U

/* What a shader samples. Each kind but the first is shown by a carrier: a transparent rectangle in a run of
 * its own. A layer is the runs that name it, drawn off screen and shown where the last of them stands. */
typedef enum ShadingKind {
    SHADING_INSTANCE, /* Each instance by itself, which is no polygon and no outline. */
    SHADING_FIGURE,   /* A layer, whose runs leave their blending, flash and mask to the carrier. */
    SHADING_GROUP,    /* A layer. */
    SHADING_CANVAS,   /* What the target holds. */
} ShadingKind;

/* Shadings are numbered from 1. A renderer that ignores them draws the frame unshaded. */
typedef struct DrawShading {
    float to_uv[4];      /* How much u and v change across the instance's box, and how much down it. */
    float middle_uv[2];  /* At its centre. */
    float width, height; /* What the shader is told. */
    float opacity;       /* It is taken out of what the shader samples, and put into its result. */
    uint32_t program;
    uint16_t kind;
    uint16_t outer; /* Of a layer: the one that it goes into, which has a lower number; or 0. */
} DrawShading;

static inline bool shading_has_layer(const DrawShading *shading) {
    return shading->kind == SHADING_FIGURE || shading->kind == SHADING_GROUP;
}

/* How instances are blended into the target, and how their images are sampled. */
typedef struct Material {
    uint16_t blend, filter;
    Color flash; /* Each pixel's colour goes to this one as far as its alpha says, before it is blended. */
    uint32_t mask;
    uint16_t shading, layer; /* The shading that draws them, and the one whose layer they go into; or 0. */
} Material;

static inline bool same_material(Material a, Material b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

typedef struct DrawRun {
    uint32_t first, end; /* Its instances. */
    PixelBox clip; /* No pixel outside it changes. In the instances' coordinates, within the viewport. */
    Material material;
} DrawRun;

typedef enum PassStart { PASS_CLEAR, PASS_KEEP } PassStart;

/* A frame must clear each pixel of a target before it keeps or samples it: what earlier frames painted is not
 * promised to last. */
typedef struct DrawPass {
    /* NULL for the screen; else an off-screen image, which later passes can draw through a region. Its pixels
     * are the renderer's scratch memory. A pass must not draw its own target. */
    Bitmap *target;
    PixelBox viewport; /* The part of the target that is cleared and drawn on. It lies within the target. */
    PassStart start;
    Color clear_color; /* The screen is opaque, so there a translucent one lies over black. */
    uint32_t first_run, end_run;
} DrawPass;

/* Zeroed, it is empty. Frames are compared by their bytes, so the items of these arrays have no padding. */
typedef struct DrawFrame {
    int width, height; /* Of the screen. */
    ARRAY(DrawPass) passes;
    ARRAY(DrawRun) runs;
    ARRAY(DrawInstance) instances;
    ARRAY(DrawRegion) regions;
    ARRAY(DrawPolygon) polygons;
    ARRAY(DrawPoint) points;
    ARRAY(DrawBatch) batches;
    ARRAY(DrawShadow) shadows;
    ARRAY(DrawWall) walls;
    ARRAY(DrawMask) masks;
    ARRAY(DrawShading) shadings;
    ARRAY(DrawProgram) programs;
    ARRAY(uint32_t) uniform_values;
    ARRAY(Bitmap *) own_targets; /* Those past `own_targets_used` are the last frame's, to be used again. */
    size_t own_targets_used;
} DrawFrame;

/* Empties the frame, keeping its memory. */
void frame_begin(DrawFrame *frame, int width, int height);

/* Begins a frame with one pass, which clears the whole screen. */
void frame_begin_cleared(DrawFrame *frame, int width, int height, Color color);

/* Appends a pass with no runs yet. Its target, if any, gets a new revision. */
void frame_add_pass(DrawFrame *frame, DrawPass pass);

/* An image for a pass to paint, which lasts until the frame is begun again. */
Bitmap *frame_new_target(DrawFrame *frame, PixelSize size);

bool frame_has_target(const DrawFrame *frame, const Bitmap *bitmap);

/* Bitmaps count as equal by their addresses, whatever their pixels. */
bool frame_equals(const DrawFrame *a, const DrawFrame *b);
void frame_free(DrawFrame *frame);

/* The whole viewport, in the coordinates of the pass's instances. */
static inline PixelBox pass_area(const DrawPass *pass) {
    return (PixelBox){0, 0, pass->viewport.right - pass->viewport.left,
                      pass->viewport.bottom - pass->viewport.top};
}

/* Narrows `clip` to the mask's bounds, and returns the mask that is left to apply: one with a box, or 0. */
static inline uint32_t frame_apply_mask(const DrawFrame *frame, uint32_t number, PixelBox *clip) {
    if (!number) return 0;
    const DrawMask *mask = &frame->masks.items[number - 1];
    *clip = pixel_box_intersect(*clip, mask->bounds);
    return mask->half_width > 0 ? number : mask->outer;
}

/* Appends a run to the last pass: the instances after those of the frame's last run, up to `end`. The screen
 * stays opaque, so erasing there paints black. */
static inline void frame_add_run(DrawFrame *frame, size_t end, PixelBox clip, Material material) {
    DrawPass *pass = &frame->passes.items[frame->passes.count - 1];
    uint32_t first = frame->runs.count ? frame->runs.items[frame->runs.count - 1].end : 0;
    material.mask = frame_apply_mask(frame, material.mask, &clip);
    if (material.blend == BLEND_ERASE && !pass->target) {
        material.blend = BLEND_NORMAL;
        material.flash = COLOR_BLACK;
    }
    *array_push(&frame->runs) =
        (DrawRun){first, (uint32_t)end, pixel_box_intersect(clip, pass_area(pass)), material};
    pass->end_run++;
}
