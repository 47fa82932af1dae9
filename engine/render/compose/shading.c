#include "render/compose/shading.h"

#include "render/compose/figure.h"
#include "render/compose/shapes.h"
#include "scene/extent.h"
#include "scene/shader.h"

static const Box NOTHING = {INFINITY, INFINITY, -INFINITY, -INFINITY};

void begin_shading(ComposeContext *context, uint16_t layer) {
    context->shading.is_used = context->scene->store->any_shader_was_made;
    context->shading.layer = layer;
    context->shading.recent_count = 0;
}

static bool has_area(Box box) {
    return box.right > box.left && box.bottom > box.top;
}

static Vector corner_of(Box box, int corner) {
    return (Vector){corner & 1 ? box.right : box.left, corner & 2 ? box.bottom : box.top};
}

static uint32_t value_word(UniformKind kind, double number) {
    if (kind != UNIFORM_FLOAT) return (uint32_t)(int64_t)number;
    float narrow = (float)number;
    uint32_t word = 0;
    memcpy(&word, &narrow, sizeof word);
    return word;
}

static uint32_t image_word(ComposeContext *context, const Picture *picture) {
    PictureRegion shown = picture_region(picture);
    if (shown.empty) return 0;
    return region_share(&context->region_cache, context->frame, shown.region) + 1 +
           (picture->repeats ? IMAGE_REPEATS : 0);
}

static void add_values(ComposeContext *context, const Shader *shader, const UniformDeclaration *declared) {
    const Uniform *uniform = shader_value(shader, declared);
    for (size_t i = 0; i < uniform_size(declared); i++) {
        uint32_t word = !uniform           ? 0
                        : uniform->picture ? image_word(context, uniform->picture)
                                           : value_word(declared->kind, uniform_numbers(uniform)[i]);
        *array_push(&context->frame->uniform_values) = word;
    }
}

/* Shaders with equal values are one program, so that copies of a figure share a draw call. */
static uint32_t program_of(ComposeContext *context, const Shader *shader) {
    ShadingState *state = &context->shading;
    for (size_t back = 1; back <= state->recent_count && back <= RECENT_SHADERS; back++) {
        const RecentShader *recent = &state->recent[(state->recent_count - back) % RECENT_SHADERS];
        if (recent->shader == shader || shaders_are_alike(recent->shader, shader)) return recent->program;
    }
    DrawFrame *frame = context->frame;
    const ShaderFile *file = shader->file;
    double time = context->scene->time - context->interpolation.lag * scene_step_seconds(context->scene);
    /* One that ignores the time leaves a still scene's frames equal. */
    *array_push(&frame->programs) = (DrawProgram){file, file->revision, (uint32_t)frame->uniform_values.count,
                                                  file->reads_time ? (float)time : 0, context->filter};
    for (size_t i = 0; i < file->uniform_count; i++) add_values(context, shader, &file->uniforms[i]);
    uint32_t program = (uint32_t)frame->programs.count - 1;
    state->recent[state->recent_count++ % RECENT_SHADERS] = (RecentShader){shader, program};
    return program;
}

/* The opacity is rounded as that of an instance is. */
static DrawShading new_shading(ComposeContext *context, const Shader *shader, ShadingKind kind,
                               double opacity) {
    return (DrawShading){.to_uv = {1, 0, 0, 1},
                         .middle_uv = {0.5F, 0.5F},
                         .opacity = (float)(color_faded(COLOR_WHITE, opacity) >> 24) / 255,
                         .program = program_of(context, shader),
                         .kind = kind};
}

/* Returns its number, or 0 if the frame has no more. */
static uint16_t add_shading(DrawFrame *frame, const DrawShading *shading) {
    size_t count = frame->shadings.count;
    if (count && shading->kind == SHADING_INSTANCE &&
        memcmp((const void *)&frame->shadings.items[count - 1], (const void *)shading, sizeof *shading) == 0)
        return (uint16_t)count;
    if (count == UINT16_MAX) return 0;
    *array_push(&frame->shadings) = *shading;
    return (uint16_t)(count + 1);
}

static void set_size(DrawShading *shading, Box box) {
    shading->width = (float)(box.right - box.left);
    shading->height = (float)(box.bottom - box.top);
}

uint16_t plain_figure_shading(ComposeContext *context, const Figure *figure) {
    const Transform *transform = figure->transform;
    const Style *style = transform->style;
    DrawShading shading = new_shading(context, style->shader, SHADING_INSTANCE, transform->opacity);
    if ((style->scale_x < 0) != !!(transform->flags & TRANSFORM_FLIP_X)) shading.to_uv[0] = -1;
    if ((style->scale_y < 0) != !!(transform->flags & TRANSFORM_FLIP_Y)) shading.to_uv[3] = -1;
    set_size(&shading, figure_extent(figure));
    return add_shading(context->frame, &shading);
}

/* From an instance's box, one unit wide and centred on the origin, to the target. */
static Placement placement_of(const DrawInstance *instance, double margin) {
    double angle = instance->rotation;
    return (Placement){{instance->left + instance->width / 2.0, instance->top + instance->height / 2.0},
                       {instance->width + 2 * margin, instance->height + 2 * margin},
                       angle,
                       angle == 0 ? 1 : cos(angle),
                       angle == 0 ? 0 : sin(angle)};
}

static Vector uv_at(const ShadedArea *area, const Placement *instance, double x, double y) {
    Vector point = placement_undo(&area->placement, placement_apply(instance, (Vector){x, y}));
    Box box = area->box;
    return (Vector){(point.x - box.left) / (box.right - box.left),
                    (point.y - box.top) / (box.bottom - box.top)};
}

/* Undoes the rounding of the instance's floats, so that like figures share a shading. */
static float tidied(double number) {
    double halves = round(number * 2) / 2 + 0.0;
    return (float)clamp(fabs(number - halves) < 2e-5 ? halves : number, -1e18, 1e18);
}

static void map_uv(DrawShading *shading, const ShadedArea *area, const DrawInstance *instance) {
    Placement placement = placement_of(instance, 0);
    Vector middle = uv_at(area, &placement, 0, 0), across = uv_at(area, &placement, 1, 0),
           down = uv_at(area, &placement, 0, 1);
    const float to_uv[] = {tidied(across.x - middle.x), tidied(across.y - middle.y),
                           tidied(down.x - middle.x), tidied(down.y - middle.y)};
    memcpy(shading->to_uv, to_uv, sizeof to_uv);
    shading->middle_uv[0] = tidied(middle.x);
    shading->middle_uv[1] = tidied(middle.y);
    set_size(shading, area->box);
}

static void include_box(Box *bounds, const Placement *space, const Placement *placement, Box box) {
    for (int corner = 0; corner < 4; corner++)
        *bounds =
            box_including(*bounds, placement_undo(space, placement_apply(placement, corner_of(box, corner))));
}

void cover_instances(ShadedArea *area, const DrawFrame *frame, size_t first) {
    for (size_t i = first; i < frame->instances.count; i++) {
        const DrawInstance *instance = &frame->instances.items[i];
        if (instance->shape != DRAW_POLYGON) {
            Placement placement =
                placement_of(instance, instance->rotation != 0 || instance->shape == DRAW_ELLIPSE);
            include_box(&area->drawn, &area->placement, &placement, (Box){-0.5, -0.5, 0.5, 0.5});
            continue;
        }
        DrawPolygon polygon = frame->polygons.items[instance->polygon];
        for (const DrawPoint *point = frame->points.items + polygon.first_point; polygon.point_count--;
             point++) {
            Placement placement = placement_upright((Vector){point->x, point->y}, (Vector){1, 1});
            include_box(&area->drawn, &area->placement, &placement, (Box){-0.5, -0.5, 0.5, 0.5});
        }
    }
}

/* Appends the transparent rectangle that shows a layer, unless it misses the target. */
static void add_carrier(ComposeContext *context, const ShadedArea *area, uint32_t depth, Material material) {
    DrawFrame *frame = context->frame;
    size_t first = frame->instances.count;
    Box covered = area->box;
    if (has_area(area->drawn))
        covered = box_including(box_including(covered, corner_of(area->drawn, 0)), corner_of(area->drawn, 3));
    draw_box(&(DrawState){.frame = frame, .size = context->size, .placement = area->placement}, covered,
             (DrawInstance){.shape = DRAW_RECTANGLE, .color = COLOR_WHITE});
    if (frame->instances.count == first) return;
    frame->instances.items[first].color = COLOR_TRANSPARENT;
    map_uv(&frame->shadings.items[area->number - 1], area, &frame->instances.items[first]);
    material.shading = area->number;
    add_to_spans(context, first, depth, material);
}

/* Where a figure's uv runs. The box is empty for a group that has no size of its own. False if the figure
 * does not show. */
static bool find_area(ComposeContext *context, const Figure *figure, ShadedArea *area) {
    GlobalTransform global = shown_transform(context, figure);
    Placement space = space_of(context, &global);
    Placement own = figure->kind == FIGURE_GROUP ? global.placement
                                                 : global_transform_flipped(&global, figure->transform);
    *area = (ShadedArea){figure,  placement_within(&space, &own),    global.extent,
                         NOTHING, global.opacity * context->opacity, 0};
    if (figure->kind == FIGURE_LINE) {
        double half = transform_style(figure->transform)->line_width / 2;
        Box *box = &area->box;
        *box = (Box){box->left - half, box->top - half, box->right + half, box->bottom + half};
    }
    if (figure->kind == FIGURE_PARTICLES || !has_area(area->box)) area->box = NOTHING;
    return global.visible && global.opacity > 0 && placement_is_usable(&area->placement);
}

static Box canvas_box(const ComposeContext *context) {
    return (Box){0, 0, context->scene->settings->width, context->scene->settings->height};
}

static const Shader *shader_of(const Figure *figure) {
    return transform_style(figure->transform)->shader;
}

static ShadedArea *group_area(const ComposeContext *context, const Figure *group) {
    const ShadingState *state = &context->shading;
    for (size_t i = state->groups.count; i-- > 0;)
        if (state->groups.items[i].figure == group) return &state->groups.items[i];
    return NULL;
}

/* Begins the layers of those groups, and stretches the ones that have no size over the figure. */
ShadedArea *enter_shaded_groups(ComposeContext *context, const Figure *figure) {
    const Figure *groups[FIGURE_DEPTH_LIMIT + 1], *at = figure;
    size_t count = 0;
    for (int steps = 0; at && steps <= FIGURE_DEPTH_LIMIT;
         steps++, at = at->extras ? figure_parent(at) : NULL)
        if (at->kind == FIGURE_GROUP && shader_of(at)) groups[count++] = at;
    ShadedArea own, *area = NULL;
    if (!count || !find_area(context, figure, &own)) return NULL;
    for (uint16_t outer = context->shading.layer; count-- > 0; outer = area->number) {
        if (!(area = group_area(context, groups[count]))) {
            ShadedArea fresh;
            if (!find_area(context, groups[count], &fresh)) return NULL;
            DrawShading shading = new_shading(context, shader_of(fresh.figure), SHADING_GROUP, fresh.opacity);
            shading.outer = outer;
            if (!(fresh.number = add_shading(context->frame, &shading))) return NULL;
            *(area = array_push(&context->shading.groups)) = fresh;
        }
        if (has_area(own.box) && !has_area(figure_extent(area->figure)))
            include_box(&area->box, &area->placement, &own.placement, own.box);
    }
    return area;
}

static bool is_one_box(const DrawFrame *frame, const Figure *figure, size_t first) {
    if (frame->instances.count != first + 1) return false;
    const DrawInstance *instance = &frame->instances.items[first];
    return instance->shape != DRAW_POLYGON && !(instance->flags & DRAW_OUTLINE) &&
           (figure->kind == FIGURE_IMAGE || figure->kind == FIGURE_RECTANGLE ||
            figure->kind == FIGURE_CIRCLE);
}

/* Adds the spans of a figure that has a shader of its own. False, with none added, if it cannot be shaded. */
static bool add_shaded_spans(ComposeContext *context, const Figure *figure, size_t first, Material material) {
    DrawFrame *frame = context->frame;
    ShadedArea area;
    if (!find_area(context, figure, &area)) return false;
    if (figure->kind == FIGURE_PARTICLES || (figure->kind == FIGURE_TILES && !has_area(area.box))) {
        area.placement = context->canvas;
        area.box = canvas_box(context);
    }
    if (!has_area(area.box)) return false;
    bool is_direct = is_one_box(frame, figure, first);
    DrawShading shading =
        new_shading(context, shader_of(figure), is_direct ? SHADING_INSTANCE : SHADING_FIGURE, area.opacity);
    if (is_direct) {
        map_uv(&shading, &area, &frame->instances.items[first]);
        material.shading = add_shading(frame, &shading);
        add_to_spans(context, first, figure_depth(figure), material);
        return true;
    }
    shading.outer = material.layer;
    if (!(area.number = add_shading(frame, &shading))) return false;
    Material content = material;
    content.layer = area.number;
    add_figure_to_spans(context, figure, first, content);
    cover_instances(&area, frame, first);
    add_carrier(context, &area, figure_depth(figure), material);
    bool is_culled = frame->instances.count == first;
    frame->shadings.count -= is_culled;
    return true;
}

void draw_shaded_figure(ComposeContext *context, const Figure *figure) {
    const DrawFrame *frame = context->frame;
    size_t first = frame->instances.count;
    ShadedArea *group = enter_shaded_groups(context, figure);
    draw_figure(context, figure);
    bool has_shader = figure->kind != FIGURE_GROUP && figure->kind != FIGURE_LIGHT && shader_of(figure);
    if (!has_shader && frame->instances.count == first) return;
    Material material = figure_material(context, figure);
    material.layer = group ? group->number : context->shading.layer;
    if (!(has_shader && add_shaded_spans(context, figure, first, material)))
        add_figure_to_spans(context, figure, first, material);
    if (group) cover_instances(group, frame, first);
}

/* A group comes after those around it, so from the last, each is complete before it joins its outer one. */
void end_shaded_groups(ComposeContext *context) {
    ShadingState *state = &context->shading;
    for (; state->groups.count; state->groups.count--) {
        ShadedArea *area = &state->groups.items[state->groups.count - 1];
        if (!has_area(area->box)) area->box = area->drawn;
        if (!has_area(area->box)) continue;
        size_t first = context->frame->instances.count;
        Material material = figure_material(context, area->figure);
        material.layer = context->frame->shadings.items[area->number - 1].outer;
        take_footing(context, area->figure);
        add_carrier(context, area, figure_depth(area->figure), material);
        for (size_t i = state->groups.count; material.layer && i-- > 0;)
            if (state->groups.items[i].number == material.layer)
                cover_instances(&state->groups.items[i], context->frame, first);
    }
}

void shade_canvas(ComposeContext *context) {
    const Shader *shader = context->scene->settings->shader;
    if (!shader) return;
    DrawFrame *frame = context->frame;
    DrawShading shading = new_shading(context, shader, SHADING_CANVAS, 1);
    set_size(&shading, canvas_box(context));
    PixelSize size = context->size;
    *array_push(&frame->instances) =
        (DrawInstance){.width = (float)size.width, .height = (float)size.height, .shape = DRAW_RECTANGLE};
    frame_add_run(frame, frame->instances.count, (PixelBox){0, 0, size.width, size.height},
                  (Material){.filter = context->filter, .shading = add_shading(frame, &shading)});
}
