#include "render/crowd.h"

#include "render/brush.h"
#include "scene/prefetch.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* An x and a y, computed together. */
typedef double Pair __attribute__((vector_size(16)));
typedef int64_t PairMask __attribute__((vector_size(16)));
typedef float FloatPair __attribute__((vector_size(8)));

/* All that follows from a figure's kind, picture, style and flags. Neighbours in a crowd mostly share it, and
 * it turns the rules of figure_extent into arithmetic with no branches. */
typedef struct Look {
    const Picture *picture;
    const Style *style;
    unsigned kind, transform_flags;
    PairMask takes_sides;  /* Whether the transform's width and height count, where they are above 0. */
    Pair natural_size;     /* The size where they do not. */
    double radii;          /* How many radii are added to the size. */
    Pair stretch, shift;   /* Times the size: the size on the target, and the corner's offset there. */
    Color fill_mask, tint; /* The colour is (fill & fill_mask) | tint. */
    uint32_t region;
    uint16_t shape, flags;
} Look;

ALWAYS_INLINE bool has_look(const Figure *figure, const Look *look) {
    const Transform *transform = figure->transform;
    return (((uintptr_t)transform->picture ^ (uintptr_t)look->picture) |
            ((uintptr_t)transform->style ^ (uintptr_t)look->style) | (figure->kind ^ look->kind) |
            (transform->flags ^ look->transform_flags)) == 0;
}

ALWAYS_INLINE bool take_picture(Look *look, Composition *composition) {
    if (!look->picture) return false;
    Cutout cutout = cutout_of(look->picture);
    if (cutout.partial || cutout.empty) return false;
    const Sprite *sprite = look->picture->sprite;
    look->takes_sides = sprite ? (PairMask){0, 0} : (PairMask){-1, -1};
    look->natural_size =
        sprite ? (Pair){sprite->width, sprite->height} : (Pair){cutout.region.width, cutout.region.height};
    look->fill_mask = 0;
    look->tint = COLOR_WHITE;
    look->region = region_share(&composition->hints, composition->list, cutout.region);
    look->shape = DRAW_IMAGE;
    look->flags |= composition->image_flags | (look->transform_flags & TRANSFORM_FLIP_X ? DRAW_FLIP_X : 0) |
                   (look->transform_flags & TRANSFORM_FLIP_Y ? DRAW_FLIP_Y : 0);
    return true;
}

ALWAYS_INLINE bool take_style(Look *look, const Style *style) {
    if (style->outline.color >> 24 || style->pivot_x != 0.5 || style->pivot_y != 0.5 ||
        style->parallax_x != 1 || style->parallax_y != 1)
        return false;
    Pair stretch = look->stretch * (Pair){fabs(style->scale_x), fabs(style->scale_y)};
    look->shift += (look->stretch - stretch) / 2;
    look->stretch = stretch;
    if (look->shape != DRAW_IMAGE) return true;
    look->tint = style->tint.color;
    look->flags ^= (style->scale_x < 0 ? DRAW_FLIP_X : 0) | (style->scale_y < 0 ? DRAW_FLIP_Y : 0);
    return true;
}

/* False if the figure is not of a crowd's sort. */
ALWAYS_INLINE bool take_look(Look *look, Composition *composition, const Figure *figure, Pair scale) {
    const Transform *transform = figure->transform;
    if (figure->kind > FIGURE_IMAGE ||
        (transform->flags & (TRANSFORM_VISIBLE | TRANSFORM_HUD)) != TRANSFORM_VISIBLE)
        return false;
    bool round = figure->kind == FIGURE_CIRCLE;
    look->picture = transform->picture;
    look->style = transform->style;
    look->kind = figure->kind;
    look->transform_flags = transform->flags;
    look->takes_sides = round ? (PairMask){0, 0} : (PairMask){-1, -1};
    look->natural_size = (Pair){0, 0};
    look->radii = round ? 2 : 0;
    look->stretch = scale;
    look->shift = scale * (round ? -0.5 : 0);
    look->fill_mask = COLOR_WHITE;
    look->tint = look->region = 0;
    look->shape = round ? DRAW_ELLIPSE : DRAW_RECTANGLE;
    look->flags = transform->flags & TRANSFORM_ADDITIVE ? DRAW_ADDITIVE : 0;
    return (figure->kind != FIGURE_IMAGE || take_picture(look, composition)) &&
           (!look->style || take_style(look, look->style));
}

ALWAYS_INLINE Pair size_of(const Transform *transform, const Look *look) {
    Pair sides = {transform->width, transform->height};
    PairMask own = (sides > 0) & look->takes_sides;
    return (Pair)(((PairMask)sides & own) | ((PairMask)look->natural_size & ~own)) +
           transform->radius * look->radii;
}

ALWAYS_INLINE bool both(PairMask mask) {
#ifdef __SSE2__
    return _mm_movemask_pd((__m128d)mask) == 3;
#else
    return mask[0] && mask[1];
#endif
}

ALWAYS_INLINE void write_box(DrawCommand *command, Pair corner, Pair size) {
    FloatPair box[] = {__builtin_convertvector(corner, FloatPair), __builtin_convertvector(size, FloatPair)};
    memcpy(&command->left, &box[0], sizeof box[0]);
    memcpy(&command->width, &box[1], sizeof box[1]);
}

ALWAYS_INLINE size_t draw_members(Composition *composition, FigureSpan figures, size_t index, bool blending) {
    DrawList *list = composition->list;
    Pair origin = {composition->world.origin.x, composition->world.origin.y};
    Pair scale = {composition->world.scale.x, composition->world.scale.y},
         limit = {list->width + 1, list->height + 1};
    int layer = figures.items[index]->transform->layer;
    DrawCommand *command = list->commands.items + list->commands.count;
    Look look = {.kind = FIGURE_GROUP + 1};
    for (; index < figures.count; index++) {
        figures_prefetch(figures, index);
        const Figure *figure = figures.items[index];
        const Transform *transform = figure->transform;
        if (RARELY(transform->layer != layer || (RARELY(figure->ties) && figure->ties->parent.figure))) break;
        if (RARELY(!has_look(figure, &look)) && !take_look(&look, composition, figure, scale)) break;

        Pose pose = blending ? motion_pose(&composition->motion, figure)
                             : (Pose){transform->x, transform->y, transform->rotation};
        Pair size = size_of(transform, &look),
             corner = origin + (Pair){pose.x, pose.y} * scale + size * look.shift;
        size *= look.stretch;
        if (RARELY(!both(size > 0) || !both(size < (double)BRUSH_PRECISE_SIZE))) break;
        Pair low = corner, high = corner + size;
        command->rotation = 0;
        if (RARELY(pose.rotation != 0)) {
            Pair swing = (Pair){size[1], size[0]} / 2;
            low -= swing;
            high += swing;
            command->rotation = brush_angle(pose.rotation);
        }
        if (RARELY(!both(low < limit) || !both(high > -1))) continue;
        Color color = (transform->fill.color & look.fill_mask) | look.tint;
        if (RARELY(transform->opacity < 1)) color = color_faded(color, transform->opacity);
        if (RARELY(color >> 24 == 0)) continue;
        write_box(command, corner, size);
        command->color = color;
        command->region = look.region;
        command->shape = look.shape;
        command->flags = look.flags;
        command++;
    }
    list->commands.count = (size_t)(command - list->commands.items);
    return index;
}

size_t draw_crowd(Composition *composition, FigureSpan figures, size_t first) {
    DrawList *list = composition->list;
    array_reserve(&list->commands, list->commands.count + figures.count - first);
    return composition->motion.lag > 0 ? draw_members(composition, figures, first, true)
                                       : draw_members(composition, figures, first, false);
}
