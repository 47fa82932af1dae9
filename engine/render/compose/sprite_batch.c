#include "render/compose/sprite_batch.h"

#include "render/compose/pictures.h"
#include "render/compose/shading.h"
#include "scene/prefetch.h"

#include <limits.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* The fields that this file draws, or knows to have no effect on a circle, rectangle or image with no
 * outline. A figure joins a batch only if every other byte of its transform and style is at its default, and
 * it has no other flag. So a new field sends a figure to draw_figure with no edit here. */
// clang-format off
#define FIELD(Type, name) [offsetof(Type, name) ... offsetof(Type, name) + sizeof((Type *)0)->name - 1] = 0xff
static const uint8_t known_in_transform[sizeof(Transform)] = {
    FIELD(Transform, object), FIELD(Transform, x), FIELD(Transform, y), FIELD(Transform, width),
    FIELD(Transform, height), FIELD(Transform, radius), FIELD(Transform, rotation), FIELD(Transform, opacity),
    FIELD(Transform, picture), FIELD(Transform, style), FIELD(Transform, fill), FIELD(Transform, layer),
    FIELD(Transform, flags), FIELD(Transform, blend), FIELD(Transform, lifetime)};
#define INERT_IN_STYLE                                                                                           \
    FIELD(Style, object), FIELD(Style, line_width), FIELD(Style, outline.spelling), FIELD(Style, font_size),     \
    FIELD(Style, alignment), FIELD(Style, text), FIELD(Style, font_holder), FIELD(Style, points),                \
    FIELD(Style, sound), FIELD(Style, emitter), FIELD(Style, tiles), FIELD(Style, tint.spelling),                \
    FIELD(Style, flash.spelling)
#define USUAL_IN_STYLE INERT_IN_STYLE, FIELD(Style, scale_x), FIELD(Style, scale_y), FIELD(Style, tint.color)
static const uint8_t inert_in_style[sizeof(Style)] = {INERT_IN_STYLE};
static const uint8_t usual_in_style[sizeof(Style)] = {USUAL_IN_STYLE};
static const uint8_t known_in_style[sizeof(Style)] = {USUAL_IN_STYLE, FIELD(Style, pivot_x), FIELD(Style, pivot_y),
                                                      FIELD(Style, flash.color), FIELD(Style, shader)};
// clang-format on
enum { OPTIONAL_FLAGS = TRANSFORM_FLIP_X | TRANSFORM_FLIP_Y | TRANSFORM_CLIPS };

ALWAYS_INLINE uint64_t word_at(const void *bytes, size_t offset) {
    uint64_t word;
    memcpy(&word, (const char *)bytes + offset, sizeof word);
    return word;
}

_Static_assert((sizeof(Transform) | sizeof(Style)) % sizeof(uint64_t) == 0, "they are read in whole words");

/* Unrolled, it compiles to a comparison of just the words that have unknown bytes. */
ALWAYS_INLINE bool sets_unknown_field(const void *object, const void *defaults, const uint8_t *known,
                                      size_t size) {
    uint64_t changed = 0;
#pragma GCC unroll 128
    for (size_t at = 0; at < size; at += sizeof changed) {
        uint64_t unknown = ~word_at(known, at);
        if (unknown) changed |= (word_at(object, at) ^ word_at(defaults, at)) & unknown;
    }
    return changed != 0;
}

typedef int64_t PairMask __attribute__((vector_size(16)));
typedef float FloatPair __attribute__((vector_size(8)));

/* Bit 0 for the x, and bit 1 for the y. */
ALWAYS_INLINE int lanes_set(PairMask mask) {
#ifdef __SSE2__
    return _mm_movemask_pd((__m128d)mask);
#else
    return (int)((mask[0] & 1) | (mask[1] & 2));
#endif
}

ALWAYS_INLINE bool both(PairMask mask) {
    return lanes_set(mask) == 3;
}

/* All that follows from a figure's kind, picture, style and flags. Neighbours in a batch mostly share it, and
 * it turns the rules of figure_extent into arithmetic with no branches. */
typedef struct Template {
    const Picture *picture;
    const Style *style;
    unsigned kind, transform_flags; /* With the blend mode above them. */
    double radii;                   /* How many radii are added to the size. */
    PairMask takes_sides;  /* Whether the transform's width and height count, where they are above 0. */
    PartLook part;         /* Its size is the one where they do not. */
    Pair stretch, shift;   /* Times the size: the size on the target, and the corner's offset there. */
    Color fill_mask, tint; /* The colour is (fill & fill_mask) | tint. */
    Material material;
    uint8_t shape, flags, flips; /* The flips are the flags that the transform alone would give. */
    const Transform *shaded;     /* The one that it was made for, if that has a shader. */
    bool is_unusual;             /* It has a pivot, a flash or a shader. */
    Pair arm; /* Times the size: from the pivot to the centre, before turning and the view. */
    uint64_t material_key;
    int layer; /* Of the last instance written; INT_MAX once the material has changed. */
} Template;

ALWAYS_INLINE unsigned flags_and_blend(const Transform *transform) {
    return transform->flags | (unsigned)transform->blend << 8;
}

ALWAYS_INLINE bool fits_template(const Figure *figure, const Template *model) {
    const Transform *transform = figure->transform;
    return (((uintptr_t)transform->picture ^ (uintptr_t)model->picture) |
            ((uintptr_t)transform->style ^ (uintptr_t)model->style) | (figure->kind ^ model->kind) |
            (flags_and_blend(transform) ^ model->transform_flags)) == 0;
}

ALWAYS_INLINE void describe_part(PartLook *look, ComposeContext *context, PictureRegion shown) {
    SubImage part = shown.part;
    look->size = (Pair){part.full_width, part.full_height};
    look->packed = part.rotated || subimage_is_trimmed(part);
    if (look->packed) {
        look->rotated = part.rotated;
        look->kept = (Pair){part.width, part.height} / look->size;
        look->off_centre = (Pair){part.left, part.top} / look->size + (look->kept - 1) / 2;
    }
    look->region = region_share(&context->region_cache, context->frame, shown.region);
}

ALWAYS_INLINE bool apply_part(Template *model, ComposeContext *context, PictureRegion shown,
                              const Sprite *grid) {
    if (shown.partial || shown.empty) return false;
    describe_part(&model->part, context, shown);
    model->takes_sides = grid ? (PairMask){0, 0} : (PairMask){-1, -1};
    if (grid) model->part.size = (Pair){grid->width, grid->height};
    return true;
}

/* False for a frame that has slices or no pixels. */
__attribute__((noinline)) static bool describe_frame(FrameLook *slot, ComposeContext *context,
                                                     const Bitmap *bitmap, const AtlasFrame *frame) {
    PictureRegion shown = part_region(bitmap, frame->part);
    if (shown.empty || borders_are_set(frame->borders)) return false;
    *slot = (FrameLook){frame, bitmap, .round = context->frame_looks.round};
    describe_part(&slot->look, context, shown);
    return true;
}

ALWAYS_INLINE bool apply_frame(Template *model, ComposeContext *context) {
    const Bitmap *bitmap = picture_file(model->picture);
    const AtlasClip *clip = model->picture->clip;
    const AtlasFrame *frame = clip->plan.count == 1 ? clip->frames : picture_frame(model->picture);
    FrameLook *slot = frame_look_slot(&context->frame_looks, frame);
    bool is_known =
        slot->frame == frame && slot->bitmap == bitmap && slot->round == context->frame_looks.round;
    if (RARELY(!is_known) && !describe_frame(slot, context, bitmap, frame)) return false;
    model->takes_sides = (PairMask){-1, -1};
    model->part = slot->look;
    return true;
}

ALWAYS_INLINE bool apply_box(Template *model, ComposeContext *context, const Bitmap *bitmap, PixelBox box,
                             const Sprite *grid) {
    int32_t width = box.right - box.left, height = box.bottom - box.top;
    SubImage part = {.width = width, .height = height, .full_width = width, .full_height = height};
    return apply_part(model, context,
                      (PictureRegion){part, .region = {bitmap, box.left, box.top, width, height}}, grid);
}

/* picture_region does for any picture, but the usual kinds need much less of it: an atlas's frame, a whole
 * file and a sprite's cell of one, where they stretch over their figure. */
ALWAYS_INLINE bool apply_picture(Template *model, ComposeContext *context) {
    const Picture *picture = model->picture;
    if (!picture) return false;
    uintptr_t unusual = (uintptr_t)picture->surface | (uint32_t)picture->region.right |
                        (uint8_t)(picture->has_borders | picture->repeats);
    if (unusual | (uintptr_t)picture->clip) {
        if (!unusual && !picture_grid(picture)) return apply_frame(model, context);
        return !picture_is_pieced(picture) &&
               apply_part(model, context, picture_region(picture), picture_grid(picture));
    }
    const Bitmap *file = picture->file;
    const Sprite *grid = picture->sprite;
    if (!grid) return apply_box(model, context, file, (PixelBox){0, 0, file->width, file->height}, NULL);
    PixelBox cell = sprite_shown_box(grid, (PixelSize){file->width, file->height});
    return !is_partial(grid, cell) && !pixel_box_is_empty(cell) &&
           apply_box(model, context, file, cell, grid);
}

ALWAYS_INLINE void apply_scale_and_tint(Template *model, const Style *style) {
    Pair scale = {style->scale_x, style->scale_y};
    Pair stretch = model->stretch * (Pair)((PairMask)scale & INT64_MAX);
    model->shift += (model->stretch - stretch) / 2;
    model->stretch = stretch;
    if (model->shape != DRAW_IMAGE) return;
    model->tint = style->tint.color;
    model->flags ^= lanes_set(scale < 0);
}

_Static_assert(DRAW_FLIP_X == 1 && DRAW_FLIP_Y == 2, "the flips are the lanes of a Pair");

/* The pivot, the flash and the shader. A shader paints a transparent figure too, which a batch would leave
 * out, and all of a trimmed frame. */
ALWAYS_INLINE bool apply_unusual_look(Template *model, ComposeContext *context, const Figure *figure,
                                      Pair scale) {
    const Style *style = model->style;
    if (sets_unknown_field(style, &default_style, known_in_style, sizeof *style)) return false;
    Pair off_centre = 0.5 - (Pair){style->pivot_x, style->pivot_y};
    model->arm = off_centre * (Pair){style->scale_x, style->scale_y};
    model->shift += (model->arm - off_centre) * scale;
    if (style->flash.color >> 24) model->material.flash = style->flash.color;
    if (!style->shader) return true;
    Color color = (figure->transform->fill.color & model->fill_mask) | model->tint;
    model->material.shading = plain_figure_shading(context, figure);
    model->shaded = figure->transform;
    model->style = &default_style; /* Only fits_shaded_template lets another figure in. */
    return color >> 24 != 0 && !model->part.packed;
}

/* Figures that share a shader have a style each, and a shading holds a size and an opacity. */
ALWAYS_INLINE bool fits_shaded_template(const Figure *figure, const Template *model) {
    const Transform *own = figure->transform, *like = model->shaded;
    return like && own->style && own->picture == like->picture && figure->kind == model->kind &&
           flags_and_blend(own) == model->transform_flags && own->width == like->width &&
           own->height == like->height && own->radius == like->radius && own->opacity == like->opacity &&
           own->fill.color >> 24 == like->fill.color >> 24 &&
           !sets_unknown_field(own->style, like->style, inert_in_style, sizeof(Style));
}

ALWAYS_INLINE bool is_batched_kind(const Figure *figure) {
    return figure->kind == FIGURE_CIRCLE || figure->kind == FIGURE_RECTANGLE || figure->kind == FIGURE_IMAGE;
}

/* Like each step that makes a template, this is false if the figure cannot join a batch. */
ALWAYS_INLINE bool apply_kind(Template *model, const Figure *figure) {
    const Transform *transform = figure->transform;
    if (!is_batched_kind(figure) || (transform->flags & ~OPTIONAL_FLAGS) != TRANSFORM_VISIBLE) return false;
    model->kind = figure->kind;
    model->transform_flags = flags_and_blend(transform);
    model->material.blend = transform->blend;
    if (figure->kind == FIGURE_IMAGE) {
        model->radii = 0;
        model->fill_mask = 0;
        model->shape = DRAW_IMAGE;
        model->flips = (transform->flags & TRANSFORM_FLIP_X ? DRAW_FLIP_X : 0) |
                       (transform->flags & TRANSFORM_FLIP_Y ? DRAW_FLIP_Y : 0);
        return true;
    }
    bool round = figure->kind == FIGURE_CIRCLE;
    model->takes_sides = round ? (PairMask){0, 0} : (PairMask){-1, -1};
    model->part.size = (Pair){0, 0};
    model->radii = round ? 2 : 0;
    model->fill_mask = COLOR_WHITE;
    model->part.region = 0;
    model->shape = round ? DRAW_ELLIPSE : DRAW_RECTANGLE;
    model->flips = 0;
    model->part.packed = false;
    return true;
}

/* The part of its material that can differ within a batch. */
ALWAYS_INLINE uint64_t material_key(const Template *model) {
    return (uint64_t)model->material.flash << 32 | (uint32_t)model->material.shading << 16 |
           model->material.blend;
}

/* All but the pivot, the flash and the shader. False if the style may set anything more. */
ALWAYS_INLINE bool apply_usual_look(Template *model, const Style *style, Pair scale) {
    model->style = style;
    model->stretch = scale;
    model->shift = scale * (model->radii * -0.25);
    model->tint = ~model->fill_mask;
    model->flags = model->flips;
    if (!style) return true;
    apply_scale_and_tint(model, style);
    return !sets_unknown_field(style, &default_style, usual_in_style, sizeof *style);
}

/* Where one figure needs a template of its own, so do those to come. figures_prefetch is further ahead. */
ALWAYS_INLINE const Transform *transform_ahead(FigureSpan figures, size_t index) {
    enum { AHEAD = 12 };
    return figures.items[index + AHEAD < figures.count ? index + AHEAD : index]->transform;
}

/* `object` may be NULL, since a prefetch never faults. */
ALWAYS_INLINE void prefetch_object(const void *object, size_t size) {
    enum { CACHE_LINE = 64 };
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)object + at)); /* NOLINT(performance-no-int-to-ptr) */
}

/* Remakes only the parts that differ for this figure. */
ALWAYS_INLINE bool remake_template(Template *model, ComposeContext *context, FigureSpan figures, size_t index,
                                   Pair scale) {
    const Figure *figure = figures.items[index];
    const Transform *transform = figure->transform, *ahead = transform_ahead(figures, index);
    if (ahead->style) prefetch_object(ahead->style, sizeof(Style));
    if (fits_shaded_template(figure, model)) return true;
    bool is_alike = figure->kind == model->kind && flags_and_blend(transform) == model->transform_flags;
    if (!is_alike && !apply_kind(model, figure)) return false;
    bool keeps_picture = is_alike && transform->picture == model->picture;
    model->picture = transform->picture;
    if (!keeps_picture && model->kind == FIGURE_IMAGE) {
        prefetch_object(ahead->picture, sizeof(Picture));
        if (!apply_picture(model, context)) return false;
    }
    if (is_alike && transform->style == model->style) return true;
    bool is_usual = apply_usual_look(model, transform->style, scale);
    if (!RARELY(!is_usual || !is_alike || model->is_unusual)) return true;
    model->is_unusual = !is_usual;
    model->shaded = NULL;
    model->material.flash = model->material.shading = 0;
    if (!is_usual && !apply_unusual_look(model, context, figure, scale)) return false;
    if (material_key(model) != model->material_key) model->layer = INT_MAX;
    model->material_key = material_key(model);
    return true;
}

ALWAYS_INLINE Pair size_of(const Transform *transform, const Template *model) {
    Pair sides = {transform->width, transform->height};
    PairMask own = (sides > 0) & model->takes_sides;
    return (Pair)(((PairMask)sides & own) | ((PairMask)model->part.size & ~own)) +
           transform->radius * model->radii;
}

/* How far turning about the pivot moves the centre. */
static Pair swing_of(Pair arm, double rotation) {
    if (arm[0] == 0 && arm[1] == 0) return arm;
    return arm * (cos(rotation) - 1) + (Pair){-arm[1], arm[0]} * sin(rotation);
}

ALWAYS_INLINE void write_box(DrawInstance *instance, Pair corner, Pair size) {
    FloatPair box[] = {__builtin_convertvector(corner, FloatPair), __builtin_convertvector(size, FloatPair)};
    memcpy(&instance->left, &box[0], sizeof box[0]);
    memcpy(&instance->width, &box[1], sizeof box[1]);
}

/* Gives an instance that has its figure's rotation the box of its frame's stored pixels. */
ALWAYS_INLINE void unpack_frame(DrawInstance *instance, const Template *model, Pair corner, Pair size) {
    static const Pair mirrors[] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    Pair mirror = mirrors[model->flags], offset = size * model->part.off_centre * mirror;
    if (RARELY(instance->rotation != 0)) {
        double cosine = cosf(instance->rotation), sine = sinf(instance->rotation);
        offset = (Pair){offset[0] * cosine - offset[1] * sine, offset[0] * sine + offset[1] * cosine};
    }
    Pair centre = corner + size / 2 + offset;
    size *= model->part.kept;
    if (model->part.rotated) {
        size = (Pair){size[1], size[0]};
        instance->rotation += mirror[0] != mirror[1] ? -UNDO_PACKED_TURN : UNDO_PACKED_TURN;
    }
    write_box(instance, centre - size / 2, size);
}

ALWAYS_INLINE bool has_parent_or_drawing(const Figure *figure) {
    return RARELY(figure->extras) && (figure->extras->parent.figure || figure->extras->drawing);
}

/* In the order of y neighbours seldom stay together, so each instance has a span, for which there is room. */
typedef struct FootedSpans {
    DepthKey *keys;
    InstanceSpan *spans;
    PairMask material; /* The template's, in one piece. Joining its fields for each span would stall. */
    uint32_t count;
} FootedSpans;

_Static_assert(sizeof(PairMask) == sizeof(Material), "it holds one");

/* `height` is the figure's, before it is scaled. The footing is figure_footing's. */
ALWAYS_INLINE void add_footed_span(FootedSpans *footed, Template *model, const Transform *transform,
                                   double height, uint32_t depth, uint32_t first) {
    double top = height * model->radii * -0.25, share = transform->style ? bottom_share(transform->style) : 1;
    if (RARELY(model->layer == INT_MAX)) memcpy(&footed->material, &model->material, sizeof(Material));
    model->layer = transform->layer;
    uint32_t index = footed->count++;
    footed->keys[index] = (DepthKey){depth, footing_at(transform->y + (top + height * share)), index};
    footed->spans[index].first = first;
    memcpy(&footed->spans[index].material, &footed->material, sizeof(Material));
}

ALWAYS_INLINE size_t draw_batch(ComposeContext *context, FigureSpan figures, size_t index, bool blending,
                                bool by_y) {
    DrawFrame *frame = context->frame;
    Pair origin = {context->world.origin.x, context->world.origin.y};
    Pair scale = {context->world.scale.x, context->world.scale.y},
         limit = {context->size.width + 1, context->size.height + 1};
    DrawInstance *instance = frame->instances.items + frame->instances.count;
    const Transform defaults = *(const Transform *)transform_class.defaults;
    Template model = {
        .kind = UINT_MAX, .layer = INT_MAX, .material = {.filter = context->filter, .mask = context->mask}};
    FootedSpans footed = {context->order.entries.items, context->spans.items,
                          .count = (uint32_t)context->spans.count};
    for (; index < figures.count; index++) {
        figures_prefetch(figures, index);
        const Figure *figure = figures.items[index];
        const Transform *transform = figure->transform;
        if (has_parent_or_drawing(figure)) break;
        if (RARELY(sets_unknown_field(transform, &defaults, known_in_transform, sizeof defaults))) break;
        if (RARELY(!fits_template(figure, &model)) &&
            !remake_template(&model, context, figures, index, scale))
            break;

        Pose pose = blending ? interpolated_pose(&context->interpolation, figure)
                             : (Pose){transform->x, transform->y, transform->rotation};
        Pair size = size_of(transform, &model),
             corner = origin + (Pair){pose.x, pose.y} * scale + size * model.shift;
        double height = size[1];
        if (RARELY(pose.rotation != 0) && model.is_unusual)
            corner += swing_of(size * model.arm, pose.rotation) * scale;
        size *= model.stretch;
        if (RARELY(!both(size > 0) || !both(size < (double)FLOAT_PRECISE_SIZE))) break;
        Pair low = corner, high = corner + size;
        instance->rotation = 0;
        if (RARELY(pose.rotation != 0)) {
            Pair swing = (Pair){size[1], size[0]} / 2;
            low -= swing;
            high += swing;
            instance->rotation = wrapped_angle(pose.rotation);
        }
        if (RARELY(!both(low < limit) || !both(high > -1))) continue;
        Color color = (transform->fill.color & model.fill_mask) | model.tint;
        if (RARELY(transform->opacity < 1)) color = color_faded(color, transform->opacity);
        if (RARELY(color >> 24 == 0)) continue;
        uint32_t place = (uint32_t)(instance - frame->instances.items);
        uint32_t depth = (uint32_t)(transform->layer + DEPTH_OF_LAYER_ZERO);
        if (by_y) {
            add_footed_span(&footed, &model, transform, height, depth, place);
        } else if (RARELY(transform->layer != model.layer)) {
            model.layer = transform->layer;
            add_to_spans(context, place, depth, model.material);
        }
        instance->color = color;
        instance->region = model.part.region;
        instance->shape = model.shape;
        instance->flags = model.flags;
        instance->roundness = 0;
        if (model.part.packed)
            unpack_frame(instance, &model, corner, size);
        else
            write_box(instance, corner, size);
        instance++;
    }
    frame->instances.count = (size_t)(instance - frame->instances.items);
    if (by_y) context->order.entries.count = context->spans.count = footed.count;
    return index;
}

__attribute__((noinline)) static size_t begin_batch(ComposeContext *context, FigureSpan figures,
                                                    size_t first) {
    const Placement *world = &context->world;
    bool is_plain = world->rotation == 0 && world->scale.x > 0 && world->scale.y > 0 && context->opacity == 1;
    if (!is_plain) return first;
    DrawFrame *frame = context->frame;
    array_reserve(&frame->instances, frame->instances.count + figures.count - first);
    if (context->sorts_by_y) {
        array_reserve(&context->spans, context->spans.count + figures.count - first);
        array_reserve(&context->order.entries, context->spans.count + figures.count - first);
        return draw_batch(context, figures, first, true, true);
    }
    return context->interpolation.lag > 0 ? draw_batch(context, figures, first, true, false)
                                          : draw_batch(context, figures, first, false, false);
}

/* It is called for every figure that no batch takes, so it turns most of them down before any setting up. */
size_t draw_sprite_batch(ComposeContext *context, FigureSpan figures, size_t first) {
    if (first == figures.count) return first;
    const Figure *figure = figures.items[first];
    const Style *style = figure->transform->style;
    if (!is_batched_kind(figure) || has_parent_or_drawing(figure) ||
        (style && sets_unknown_field(style, &default_style, known_in_style, sizeof *style)))
        return first;
    return begin_batch(context, figures, first);
}
