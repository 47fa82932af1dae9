#include "render/compose/pixel_view.h"

/* Rounding the origin alone would make a followed figure shake on the screen, since its own place is rounded
 * at other moments. So the origin is rounded as seen from `anchor`, the figure's distance from it. That can
 * step against the view's motion, which is not allowed. */
static double snap_axis(PixelAxis *last, bool continues, double exact, double anchor) {
    double shown = whole_pixel(exact + anchor) - whole_pixel(anchor);
    bool is_near = continues && fabs(last->shown - exact) < 2;
    if (is_near && (shown - last->shown) * (exact - last->exact) <= 0) shown = last->shown;
    *last = (PixelAxis){exact, shown};
    return shown;
}

/* Where the followed figure's corner is in the world, along each axis on which the view keeps pace with it.
 */
static Vector anchor_of(ComposeContext *context) {
    const Camera *camera = context->scene->camera;
    const Figure *target = figure_follow(camera->target);
    if (!target || !figure_in_scene(target)) return (Vector){0, 0};
    GlobalTransform global = shown_transform(context, target);
    Vector corner = placement_apply(&global.placement, (Vector){global.extent.left, global.extent.top});
    if (!isfinite(corner.x + corner.y)) return (Vector){0, 0};
    return (Vector){camera->outpaced[0] ? 0 : corner.x, camera->outpaced[1] ? 0 : corner.y};
}

void pixel_view_snap(SnappedView *last, ComposeContext *context) {
    Placement in_canvas = view_placement(&context->view, NO_PARALLAX);
    Vector exact = placement_apply(&context->canvas, in_canvas.origin);
    Vector scale = context->world.scale, anchor = anchor_of(context);
    bool continues = last->scale.x == scale.x && last->scale.y == scale.y;
    last->scale = scale;
    context->world.origin.x = snap_axis(&last->x, continues, exact.x, anchor.x * scale.x);
    context->world.origin.y = snap_axis(&last->y, continues, exact.y, anchor.y * scale.y);
}
