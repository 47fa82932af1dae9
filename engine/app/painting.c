#include "app/painting.h"

#include "render/compose/compose.h"
#include "render/cpu/cpu_renderer.h"
#include "render/frame/mipmaps.h"
#include "render/frame/surface_copies.h"
#include "scene/hash.h"

/* Scratch memory for all games of the process. Nothing in it affects a later painting's pixels. */
static struct {
    Composer *composer;
    CpuRenderer *renderer;
    DrawFrame frame;
    SurfaceCopies copies;
    Mipmaps mipmaps;
} scratch;

/* The drawing may show the surface itself. It is composed and copied first, so it shows the old pixels. */
bool paint_surface(Surface *surface, const Drawing *drawing, Scene *scene, Error *error) {
    if (!scratch.composer) {
        scratch.composer = composer_create();
        scratch.renderer = cpu_renderer_create(1, NULL);
    }
    const DrawingContent *content = &drawing->content;
    Bitmap target = *surface_bitmap(surface);
    DrawFrame *frame = &scratch.frame;
    frame_begin(frame, target.width, target.height);
    frame_add_pass(frame, (DrawPass){.target = &target,
                                     .viewport = {0, 0, target.width, target.height},
                                     .start = content->clears ? PASS_CLEAR : PASS_KEEP,
                                     .clear_color = content->backdrop});
    compose_drawing(scratch.composer, scene, drawing, frame);
    const char *refusal = composer_refusal(scratch.composer);
    if (refusal) return error_set(error, "%s", refusal);
    surface_copies_apply(&scratch.copies, frame, SURFACES_COPIED);
    mipmaps_apply(&scratch.mipmaps, frame);
    const Bitmap *own = surface_edit(surface, drawing_hash(drawing), !content->clears);
    if (!own) return error_set(error, "out of memory");
    target.pixels = own->pixels;
    cpu_renderer_start(scratch.renderer, frame, NULL, 0, false);
    cpu_renderer_finish(scratch.renderer);
    return true;
}
