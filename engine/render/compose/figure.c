#include "render/compose/figure.h"

#include "render/compose/corners.h"
#include "render/compose/particles.h"
#include "render/compose/pictures.h"
#include "render/compose/shapes.h"
#include "render/compose/text.h"
#include "render/compose/tiles.h"
#include "render/compose/warning.h"
#include "scene/extent.h"

static bool warned_of_image, warned_of_sheet;

static void draw_image(ComposeContext *context, const DrawState *state, const Figure *figure, Box box) {
    const Picture *picture = figure->transform->picture;
    if (!picture) {
        warn_once(&warned_of_image, figure,
                  "is of tipo 'imagen' but has no transform.imagen, so it is not drawn");
        return;
    }
    PictureRegion shown = picture_region(picture);
    if (shown.partial) {
        warn_once(&warned_of_sheet, figure,
                  "shows a frame that leaves its sheet; check the Sprite's row, cols, anchura and altura");
        box = (Box){0, 0, shown.part.full_width, shown.part.full_height};
    }
    if (!shown.empty) draw_picture(state, &context->region_cache, picture, &shown, box);
}

/* Then the bounds of its instances matter, which a batch does not give. */
static bool is_shaded(const ComposeContext *context, const Figure *figure) {
    for (int steps = 0; context->shading.is_used && figure; figure = figure_next_ancestor(figure, &steps))
        if (transform_style(figure->transform)->shader) return true;
    return context->shading.layer;
}

static void draw_content(ComposeContext *context, const DrawState *state, const Figure *figure, Box box) {
    const Style *style = transform_style(figure->transform);
    Color fill = figure->transform->fill.color, outline = style->outline.color;
    DrawShape shape = figure->kind == FIGURE_CIRCLE ? DRAW_ELLIPSE : DRAW_RECTANGLE;
    Points points = points_of(style->points);
    double radius = figure->kind == FIGURE_RECTANGLE ? corner_radius(box, style->corner_radius) : 0;
    if (radius > 0) {
        draw_rounded_fill(state, box, radius, fill);
        if (outline >> 24) draw_rounded_outline(state, box, radius, style->line_width, outline);
        return;
    }
    switch ((FigureKind)figure->kind) {
    case FIGURE_CIRCLE:
    case FIGURE_RECTANGLE: draw_fill(state, box, shape, fill); break;
    case FIGURE_IMAGE: draw_image(context, state, figure, box); break;
    case FIGURE_LINE: draw_path(state, points.items, points.count, false, style->line_width, fill); return;
    case FIGURE_POLYGON:
        draw_polygon(state, points.items, points.count, fill);
        draw_path(state, points.items, points.count, true, style->line_width, outline);
        return;
    case FIGURE_TILES:
        if (style->tiles)
            draw_tiles(state, is_shaded(context, figure) ? NULL : context->tile_cache, style->tiles,
                       context->scene->time);
        return;
    case FIGURE_TEXT:
        context->first_inline_image =
            draw_text(state, &context->region_cache, figure, context->filter == FILTER_NEAREST);
        return;
    default: return;
    }
    if (outline >> 24 && (box.right > box.left || box.bottom > box.top))
        draw_outline(state, box, shape, style->line_width, outline);
}

/* Particles take their size from the figure's scale, but they have left the rest of its placement behind. */
static void draw_emitter(ComposeContext *context, DrawState state, const Figure *figure,
                         const GlobalTransform *global) {
    const Transform *transform = figure->transform;
    const Emitter *emitter = transform_style(transform)->emitter;
    if (!emitter || emitter->size <= 0 || !emitter_is_drawn_by(emitter, figure)) return;
    Vector scale = global->placement.scale;
    ParticleTemplate model = {
        .instance = {.shape = emitter->shape == FIGURE_RECTANGLE ? DRAW_RECTANGLE : DRAW_ELLIPSE,
                     .color = color_faded(transform->fill.color, state.opacity)},
        .size = {emitter->size * fabs(scale.x), emitter->size * fabs(scale.y)},
        .lag = context->interpolation.lag * scene_step_seconds(context->scene),
    };
    if (transform->picture) {
        PictureRegion shown = picture_region(transform->picture);
        if (shown.empty) return;
        uint32_t region = region_share(&context->region_cache, context->frame, shown.region);
        model.instance = (DrawInstance){.shape = DRAW_IMAGE, .color = state.tint, .region = region};
        Vector pixel = {model.size.x / shown.part.full_width, model.size.y / shown.part.full_width};
        if (shown.part.rotated) {
            model.instance.rotation = UNDO_PACKED_TURN;
            pixel = (Vector){pixel.y, pixel.x};
        }
        model.size = (Vector){shown.region.width * pixel.x, shown.region.height * pixel.y};
    }
    state.placement = space_of(context, global);
    draw_particles(&state, emitter, &model);
}

/* For a state that has its placement and opacity. False if nothing would show. */
static inline bool finish_state(DrawState *state, const Transform *transform) {
    state->tint = color_faded(transform_style(transform)->tint.color, state->opacity);
    return state->opacity > 0 && placement_is_usable(&state->placement);
}

void draw_figure(ComposeContext *context, const Figure *figure) {
    const Transform *transform = figure->transform;
    if (figure->kind == FIGURE_GROUP || figure->kind == FIGURE_LIGHT ||
        !(transform->flags & TRANSFORM_VISIBLE))
        return;
    DrawState state = {.frame = context->frame, .size = context->size};
    Box extent = {0};
    if (figure->kind != FIGURE_PARTICLES && place_moved(context, figure, &state)) {
        if (figure->kind != FIGURE_LINE && figure->kind != FIGURE_POLYGON && figure->kind != FIGURE_TEXT)
            extent = figure_extent(figure);
        if (!finish_state(&state, transform)) return;
    } else {
        GlobalTransform global = shown_transform(context, figure);
        if (!global.visible) return;
        Placement space = space_of(context, &global);
        state.placement = placement_within(&space, &global.placement);
        extent = global.extent;
        if (transform->flags & (TRANSFORM_FLIP_X | TRANSFORM_FLIP_Y))
            state.placement =
                global_transform_flipped(&(GlobalTransform){state.placement, .extent = extent}, transform);
        state.opacity = global.opacity * context->opacity;
        if (!finish_state(&state, transform)) return;
        if (figure->kind == FIGURE_PARTICLES) draw_emitter(context, state, figure, &global);
    }
    draw_content(context, &state, figure, extent);
}
