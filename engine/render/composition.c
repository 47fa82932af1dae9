#include "render/composition.h"

#include "render/brush.h"
#include "render/lettering.h"
#include "render/particles.h"
#include "render/tiles.h"
#include "scene/extent.h"

#include <stdio.h>

/* Once in a process: a screenshot has a composer of its own. */
static bool warned_of_image, warned_of_sheet;

static void warn_once(bool *warned, const Figure *figure, const char *problem) {
    if (*warned) return;
    *warned = true;
    if (figure->ties && figure->ties->name)
        fprintf(stderr, "enginejs: warning: the figure '%s' %s\n", figure->ties->name->bytes, problem);
    else
        fprintf(stderr, "enginejs: warning: figure number %u %s\n", (unsigned)figure->name_number, problem);
}

static DrawCommand image_look(Composition *composition, const Brush *brush, Cutout cutout) {
    uint32_t region = region_share(&composition->hints, composition->list, cutout.region);
    return (DrawCommand){.shape = DRAW_IMAGE, .color = brush->tint, .region = region};
}

static void draw_image(Composition *composition, const Brush *brush, const Figure *figure, Box box) {
    const Picture *picture = figure->transform->picture;
    if (!picture) {
        warn_once(&warned_of_image, figure,
                  "is of tipo 'imagen' but has no transform.imagen, so it is not drawn");
        return;
    }
    Cutout cutout = cutout_of(picture);
    if (cutout.partial) {
        warn_once(&warned_of_sheet, figure,
                  "shows a frame that leaves its sheet; check the Sprite's row, cols, anchura and altura");
        box = (Box){0, 0, cutout.region.width, cutout.region.height};
    }
    if (!cutout.empty) brush_box(brush, box, image_look(composition, brush, cutout));
}

static void draw_content(Composition *composition, const Brush *brush, const Figure *figure, Box box) {
    const Style *style = transform_style(figure->transform);
    Color fill = figure->transform->fill.color, outline = style->outline.color;
    DrawShape shape = figure->kind == FIGURE_CIRCLE ? DRAW_ELLIPSE : DRAW_RECTANGLE;
    Points points = points_of(style->points);
    switch ((FigureKind)figure->kind) {
    case FIGURE_CIRCLE:
    case FIGURE_RECTANGLE: brush_fill(brush, box, shape, fill); break;
    case FIGURE_IMAGE: draw_image(composition, brush, figure, box); break;
    case FIGURE_LINE: brush_path(brush, points.items, points.count, false, style->line_width, fill); return;
    case FIGURE_POLYGON:
        brush_polygon(brush, points.items, points.count, fill);
        brush_path(brush, points.items, points.count, true, style->line_width, outline);
        return;
    case FIGURE_TILES:
        if (style->tiles) draw_tiles(brush, style->tiles, composition->scene->time);
        return;
    case FIGURE_TEXT: draw_text(brush, &composition->hints, figure, box); return;
    default: return;
    }
    if (outline >> 24 && (box.right > box.left || box.bottom > box.top))
        brush_outline(brush, box, shape, style->line_width, outline);
}

/* From the space that a stance lies in to the target. */
static Placement space_of(const Composition *composition, const Stance *stance) {
    if (stance->hud) return composition->canvas;
    if (stance->parallax.x == 1 && stance->parallax.y == 1) return composition->world;
    Placement world = view_placement(&composition->view, stance->parallax);
    return placement_within(&composition->canvas, &world);
}

/* Particles take their size from the figure's scale, but they have left the rest of its placement behind. */
static void draw_emitter(Composition *composition, Brush brush, const Figure *figure, const Stance *stance) {
    const Transform *transform = figure->transform;
    const Emitter *emitter = transform_style(transform)->emitter;
    if (!emitter || emitter->size <= 0 || !emitter_is_drawn_by(emitter, figure)) return;
    Vector scale = stance->placement.scale;
    ParticleLook look = {
        .command = {.shape = emitter->shape == FIGURE_RECTANGLE ? DRAW_RECTANGLE : DRAW_ELLIPSE,
                    .color = color_faded(transform->fill.color, brush.opacity)},
        .size = {emitter->size * fabs(scale.x), emitter->size * fabs(scale.y)},
        .lag = composition->motion.lag * scene_step_seconds(composition->scene),
    };
    if (transform->picture) {
        Cutout cutout = cutout_of(transform->picture);
        if (cutout.empty) return;
        look.command = image_look(composition, &brush, cutout);
        look.size.y *= (double)cutout.region.height / cutout.region.width;
    }
    brush.placement = space_of(composition, stance);
    draw_particles(&brush, emitter, &look);
}

void draw_figure(Composition *composition, const Figure *figure) {
    const Transform *transform = figure->transform;
    if (figure->kind == FIGURE_GROUP || !(transform->flags & TRANSFORM_VISIBLE)) return;
    Stance stance = figure_stance(figure, composition->motion.lag > 0 ? &composition->motion.source : NULL);
    if (!stance.visible || stance.opacity <= 0) return;
    Placement space = space_of(composition, &stance), own = stance_flipped(&stance, transform);
    Brush brush = {
        .list = composition->list,
        .placement = placement_within(&space, &own),
        .opacity = stance.opacity,
        .tint = color_faded(transform_style(transform)->tint.color, stance.opacity),
        .flags = composition->image_flags | (transform->flags & TRANSFORM_ADDITIVE ? DRAW_ADDITIVE : 0),
    };
    if (!placement_is_usable(&brush.placement)) return;
    if (figure->kind == FIGURE_PARTICLES)
        draw_emitter(composition, brush, figure, &stance);
    else
        draw_content(composition, &brush, figure, stance.extent);
}
