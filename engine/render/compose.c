#include "render/compose.h"

#include "assets/glyphs.h"
#include "base/memory.h"
#include "render/brush.h"
#include "render/layering.h"
#include "render/lettering.h"
#include "render/motion.h"
#include "render/particles.h"
#include "scene/extent.h"

#include <stdio.h>
#include <string.h>

enum { CUTOUT_SLOTS = 2048 };

/* What a picture shows in this frame. Figures that share a picture share its region. */
typedef struct Cutout {
    const Picture *picture;
    uint64_t frame;
    Vector size; /* Of the region: less than a sprite's frame where that leaves the sheet, perhaps 0. */
    uint32_t region;
    bool partial;
} Cutout;

struct Composer {
    Motion motion;
    Layering layering;
    ARRAY(DrawCommand) spare_commands;
    Cutout cutouts[CUTOUT_SLOTS];
    uint64_t frame;
    bool warned_of_image, warned_of_sheet;
    /* Of the frame being composed. */
    Scene *scene;
    DrawList *list;
    View view;
    Placement canvas, world; /* To the target. */
    uint16_t image_flags;
};

Composer *composer_create(void) {
    return memory_zeroed(1, sizeof(Composer));
}

void composer_destroy(Composer *composer) {
    if (!composer) return;
    motion_free(&composer->motion);
    layering_free(&composer->layering);
    array_free(&composer->spare_commands);
    free(composer);
}

void composer_remember(Composer *composer, Scene *scene) {
    motion_remember(&composer->motion, scene);
}

static void warn_once(bool *warned, const Figure *figure, const char *problem) {
    if (*warned) return;
    *warned = true;
    if (figure->ties && figure->ties->name)
        fprintf(stderr, "enginejs: warning: the figure '%s' %s\n", figure->ties->name->bytes, problem);
    else
        fprintf(stderr, "enginejs: warning: figure number %u %s\n", (unsigned)figure->name_number, problem);
}

static int32_t sheet_position(double frames, double frame_size, int sheet_size) {
    return (int32_t)clamp(floor(frames * frame_size + 0.5), 0, sheet_size);
}

static DrawRegion picture_region(const Picture *picture) {
    const Bitmap *bitmap = picture->bitmap;
    const Sprite *sprite = picture->sprite;
    if (!sprite) return (DrawRegion){bitmap, 0, 0, bitmap->width, bitmap->height};
    int32_t x = sheet_position(sprite->frame, sprite->width, bitmap->width);
    int32_t y = sheet_position(sprite->row, sprite->height, bitmap->height);
    return (DrawRegion){bitmap, x, y, sheet_position(sprite->frame + 1.0, sprite->width, bitmap->width) - x,
                        sheet_position(sprite->row + 1.0, sprite->height, bitmap->height) - y};
}

static void cut_out(Composer *composer, const Picture *picture, Cutout *cutout) {
    DrawRegion region = picture_region(picture);
    const Sprite *sprite = picture->sprite;
    bool empty = region.width == 0 || region.height == 0;
    *cutout = (Cutout){
        .picture = picture,
        .frame = composer->frame,
        .size = {region.width, region.height},
        .region = (uint32_t)composer->list->regions.count,
        .partial =
            empty || (sprite && (region.width <= sprite->width - 1 || region.height <= sprite->height - 1)),
    };
    if (!empty) *array_push(&composer->list->regions) = region;
}

static inline const Cutout *cutout_of(Composer *composer, const Picture *picture) {
    Cutout *cutout = &composer->cutouts[(uintptr_t)picture / sizeof *picture % CUTOUT_SLOTS];
    if (cutout->picture != picture || cutout->frame != composer->frame) cut_out(composer, picture, cutout);
    return cutout;
}

static void draw_image(Composer *composer, const Brush *brush, const Figure *figure, Box box) {
    const Picture *picture = figure->transform->picture;
    if (!picture) {
        warn_once(&composer->warned_of_image, figure,
                  "is of tipo 'imagen' but has no transform.imagen, so it is not drawn");
        return;
    }
    const Cutout *cutout = cutout_of(composer, picture);
    if (cutout->partial) {
        warn_once(&composer->warned_of_sheet, figure,
                  "shows a frame that leaves its sheet; check the Sprite's row, cols, anchura and altura");
        box = (Box){0, 0, cutout->size.x, cutout->size.y};
    }
    brush_box(brush, box, (DrawCommand){.shape = DRAW_IMAGE, .color = brush->tint, .region = cutout->region});
}

static void draw_content(Composer *composer, const Brush *brush, const Figure *figure, Box box) {
    const Style *style = transform_style(figure->transform);
    Color fill = figure->transform->fill.color, outline = style->outline.color;
    DrawShape shape = figure->kind == FIGURE_CIRCLE ? DRAW_ELLIPSE : DRAW_RECTANGLE;
    Points points = points_of(style->points);
    switch ((FigureKind)figure->kind) {
    case FIGURE_CIRCLE:
    case FIGURE_RECTANGLE: brush_fill(brush, box, shape, fill); break;
    case FIGURE_IMAGE: draw_image(composer, brush, figure, box); break;
    case FIGURE_LINE: brush_path(brush, points.items, points.count, false, style->line_width, fill); return;
    case FIGURE_POLYGON:
        brush_polygon(brush, points.items, points.count, fill);
        brush_path(brush, points.items, points.count, true, style->line_width, outline);
        return;
    case FIGURE_TEXT: draw_text(brush, figure, box); return;
    default: return;
    }
    if (outline >> 24 && (box.right > box.left || box.bottom > box.top))
        brush_outline(brush, box, shape, style->line_width, outline);
}

/* From the space that a stance lies in to the target. */
static Placement space_of(const Composer *composer, const Stance *stance) {
    if (stance->hud) return composer->canvas;
    if (stance->parallax.x == 1 && stance->parallax.y == 1) return composer->world;
    Placement world = view_placement(&composer->view, stance->parallax);
    return placement_within(&composer->canvas, &world);
}

/* Particles take their size from the figure's scale, but they have left the rest of its placement behind. */
static void draw_emitter(Composer *composer, Brush brush, const Figure *figure, const Stance *stance) {
    const Transform *transform = figure->transform;
    const Emitter *emitter = transform_style(transform)->emitter;
    if (!emitter || emitter->size <= 0 || !emitter_is_drawn_by(emitter, figure)) return;
    Vector scale = stance->placement.scale;
    ParticleLook look = {
        .command = {.shape = emitter->square ? DRAW_RECTANGLE : DRAW_ELLIPSE,
                    .color = color_faded(transform->fill.color, brush.opacity)},
        .size = {emitter->size * fabs(scale.x), emitter->size * fabs(scale.y)},
        .lag = composer->motion.lag * scene_step_seconds(composer->scene),
    };
    if (transform->picture) {
        const Cutout *cutout = cutout_of(composer, transform->picture);
        if (cutout->size.x == 0 || cutout->size.y == 0) return;
        look.command = (DrawCommand){.shape = DRAW_IMAGE, .color = brush.tint, .region = cutout->region};
        look.size.y *= cutout->size.y / cutout->size.x;
    }
    brush.placement = space_of(composer, stance);
    draw_particles(&brush, emitter, &look);
}

static void draw_any(Composer *composer, const Figure *figure) {
    const Transform *transform = figure->transform;
    if (figure->kind == FIGURE_GROUP || !(transform->flags & TRANSFORM_VISIBLE)) return;
    Stance stance = figure_stance(figure, composer->motion.lag > 0 ? &composer->motion.source : NULL);
    if (!stance.visible || stance.opacity <= 0) return;
    Placement space = space_of(composer, &stance), own = stance_flipped(&stance, transform);
    Brush brush = {
        .list = composer->list,
        .placement = placement_within(&space, &own),
        .opacity = stance.opacity,
        .tint = color_faded(transform_style(transform)->tint.color, stance.opacity),
        .flags = composer->image_flags | (transform->flags & TRANSFORM_ADDITIVE ? DRAW_ADDITIVE : 0),
    };
    if (!placement_is_usable(&brush.placement)) return;
    if (figure->kind == FIGURE_PARTICLES)
        draw_emitter(composer, brush, figure, &stance);
    else
        draw_content(composer, &brush, figure, stance.extent);
}

/* Whether the figure is a circle, a rectangle or an image that has only a place, a size, a rotation and an
 * opacity. Crowds are made of these. */
static inline bool is_plain(const Figure *figure) {
    const Transform *transform = figure->transform;
    return figure->kind <= FIGURE_IMAGE && !transform->style &&
           !(figure->ties && figure->ties->parent.figure) &&
           (transform->flags & (TRANSFORM_VISIBLE | TRANSFORM_HUD)) == TRANSFORM_VISIBLE;
}

static uint16_t draw_flags(const Figure *figure) {
    int flags = figure->transform->flags;
    int flips = (flags & TRANSFORM_FLIP_X ? DRAW_FLIP_X : 0) | (flags & TRANSFORM_FLIP_Y ? DRAW_FLIP_Y : 0);
    return (uint16_t)((flags & TRANSFORM_ADDITIVE ? DRAW_ADDITIVE : 0) |
                      (figure->kind == FIGURE_IMAGE ? flips : 0));
}

/* What draw_any does for a plain figure, several times faster. False where it must be left to draw_any. */
static inline __attribute__((always_inline)) bool draw_plain(Composer *composer, const Figure *figure) {
    const Transform *transform = figure->transform;
    DrawCommand command = {.color = transform->fill.color,
                           .shape = figure->kind == FIGURE_CIRCLE ? DRAW_ELLIPSE : DRAW_RECTANGLE};
    Box box = figure_extent(figure);
    if (transform->flags != TRANSFORM_VISIBLE) command.flags = draw_flags(figure);
    if (figure->kind == FIGURE_IMAGE) {
        const Cutout *cutout = transform->picture ? cutout_of(composer, transform->picture) : NULL;
        if (!cutout || cutout->partial) return false;
        command.shape = DRAW_IMAGE;
        command.flags |= composer->image_flags;
        command.color = COLOR_WHITE;
        command.region = cutout->region;
    }
    Pose pose = motion_pose(&composer->motion, figure);
    Vector origin = composer->world.origin, scale = composer->world.scale;
    double left = origin.x + (pose.x + box.left) * scale.x, width = (box.right - box.left) * scale.x;
    double top = origin.y + (pose.y + box.top) * scale.y, height = (box.bottom - box.top) * scale.y;
    if (!(width > 0 && height > 0 && width + height < BRUSH_PRECISE_SIZE)) return false;
    double margin = 1;
    if (pose.rotation != 0) {
        margin += greater(width, height) / 2;
        command.rotation = brush_angle(pose.rotation);
    }
    DrawList *list = composer->list;
    if (left - margin > list->width || top - margin > list->height || left + width + margin < 0 ||
        top + height + margin < 0)
        return true;
    if (transform->opacity < 1) command.color = color_faded(command.color, transform->opacity);
    if (command.color >> 24 == 0) return true;
    command.left = (float)left;
    command.top = (float)top;
    command.width = (float)width;
    command.height = (float)height;
    *array_push(&list->commands) = command;
    return true;
}

static void draw_figure(Composer *composer, const Figure *figure) {
    if (!is_plain(figure) || !draw_plain(composer, figure)) draw_any(composer, figure);
}

/* Draws the figures of layer 0, which need no sorting, and sets the others aside. */
static void draw_layer_zero(Composer *composer, FigureSpan figures) {
    composer->layering.entries.count = 0;
    for (size_t i = 0; i < figures.count; i++) {
        const Figure *figure = figures.items[i];
        if (is_plain(figure) && figure->transform->layer == 0 && draw_plain(composer, figure)) continue;
        uint32_t depth = figure_depth(figure);
        if (depth == DEPTH_OF_LAYER_ZERO)
            draw_any(composer, figure);
        else
            *array_push(&composer->layering.entries) = (Layered){depth, (uint32_t)i};
    }
}

/* Moves the commands from `middle` on to `first`, before those that were there. */
static void bring_forward(Composer *composer, size_t first, size_t middle) {
    DrawCommand *commands = composer->list->commands.items;
    size_t moved = composer->list->commands.count - middle;
    if (moved == 0 || first == middle) return;
    array_reserve(&composer->spare_commands, moved);
    memcpy(composer->spare_commands.items, commands + middle, moved * sizeof *commands);
    memmove(commands + first + moved, commands + first, (middle - first) * sizeof *commands);
    memcpy(commands + first, composer->spare_commands.items, moved * sizeof *commands);
}

static void begin_frame(Composer *composer, Scene *scene, double blend, DrawList *list) {
    const Settings *settings = scene->settings;
    glyphs_next_scene();
    composer->frame++;
    composer->scene = scene;
    composer->list = list;
    composer->image_flags = settings->pixel_art ? DRAW_NEAREST : 0;
    composer->view = motion_begin(&composer->motion, scene, blend);
    composer->canvas = placement_upright((Vector){0, 0}, (Vector){(double)list->width / settings->width,
                                                                  (double)list->height / settings->height});
    Placement world = view_placement(&composer->view, (Vector){1, 1});
    composer->world = placement_within(&composer->canvas, &world);
}

void compose_scene(Composer *composer, Scene *scene, double blend, DrawList *list) {
    begin_frame(composer, scene, blend, list);
    FigureSpan figures = figure_list_pack(&scene->figures);
    size_t first = list->commands.count;
    draw_layer_zero(composer, figures);
    size_t middle = list->commands.count;

    layering_sort(&composer->layering);
    const Layered *entries = composer->layering.entries.items;
    size_t count = composer->layering.entries.count, next = 0;
    for (; next < count && entries[next].depth < DEPTH_OF_LAYER_ZERO; next++)
        draw_figure(composer, figures.items[entries[next].index]);
    bring_forward(composer, first, middle);
    for (; next < count; next++) draw_figure(composer, figures.items[entries[next].index]);
}
