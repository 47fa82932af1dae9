#include "scene/hash.h"

#include "base/hash.h"
#include "scene/body.h"
#include "scene/camera.h"
#include "scene/emitter.h"
#include "scene/lifetime.h"
#include "scene/picture.h"
#include "scene/shader.h"
#include "scene/tile_layer.h"

#include <string.h>

static uint64_t add(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static uint64_t add_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double number = numbers[i] + 0.0; /* -0 is 0. */
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        hash = add(hash, bits);
    }
    return hash;
}

#define ADD_NUMBERS(hash, ...) \
    add_numbers(hash, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

/* The sum does not depend on the order in which the uniforms were set. */
static uint64_t add_shader(uint64_t hash, const Shader *shader) {
    uint64_t sum = 0;
    for (const Uniform *uniform = shader->uniforms; uniform; uniform = uniform->next)
        if (uniform->numbers)
            sum += add_numbers(hash_bytes(uniform->name->bytes, uniform->name->size),
                               uniform_numbers(uniform), uniform->numbers->size / sizeof(double));
    return add(hash, sum);
}

static uint64_t add_transform(uint64_t hash, const Transform *transform) {
    const Style *style = transform_style(transform);
    const Picture *picture = transform->picture;
    const Sprite *sprite = picture ? picture->sprite : NULL;
    hash =
        ADD_NUMBERS(hash, transform->x, transform->y, transform->width, transform->height, transform->radius,
                    transform->rotation, transform->opacity, style->scale_x, style->scale_y);
    hash = add(hash, (uint64_t)transform->fill.color << 1 | ((transform->flags & TRANSFORM_VISIBLE) != 0));
    if (sprite) hash = ADD_NUMBERS(hash, sprite->row, sprite->frame);
    if (picture && picture->clip) hash = add(hash, picture->clip->name_hash);
    if (picture && picture->region.right)
        hash = ADD_NUMBERS(hash, picture->region.left, picture->region.top, picture->region.right,
                           picture->region.bottom);
    if (style->shader) hash = add_shader(hash, style->shader);
    if (style->text) hash = add(hash, hash_bytes(style->text->bytes, style->text->size));
    if (style->points)
        hash = add_numbers(hash, (const double *)(const void *)style->points->bytes,
                           style->points->size / sizeof(double));
    return hash;
}

static uint64_t add_drawing(uint64_t hash, const Drawing *drawing);

static uint64_t add_painting(uint64_t hash, const Picture *picture) {
    return picture && picture->surface ? add(hash, picture->surface->digest) : hash;
}

/* NOLINTBEGIN(misc-no-recursion): as deep as drawings nest. */
static uint64_t add_contents(uint64_t hash, const Figure *figure) {
    const Style *style = transform_style(figure->transform);
    hash = add_painting(hash, figure->transform->picture);
    if (figure_drawing(figure)) hash = add_drawing(hash, figure_drawing(figure));
    if (style->tiles) hash = add_painting(add(hash, style->tiles->digest), style->tiles->sheet);
    if (style->emitter) hash = add(add(hash, style->emitter->count), style->emitter->random.state);
    return hash;
}

static uint64_t add_drawing(uint64_t hash, const Drawing *drawing) {
    const DrawingContent *content = &drawing->content;
    hash = ADD_NUMBERS(add(hash, content->backdrop), content->scroll.x, content->scroll.y, content->zoom);
    for (size_t i = 0; i < content->calls.count; i++) {
        UnpackedCall room;
        const Figure *figure = brush_call_unpack(&content->calls.items[i], &room);
        hash = add(hash, add_contents(add_transform(figure->kind, figure->transform), figure));
    }
    return hash;
}
/* NOLINTEND(misc-no-recursion) */

uint64_t drawing_hash(const Drawing *drawing) {
    return add_drawing(1, drawing);
}

SceneHash scene_hash(Scene *scene) {
    FigureSpan figures = figure_list_pack(&scene->figures);
    uint64_t hash = ADD_NUMBERS(figures.count, scene->camera->x, scene->camera->y, scene->camera->zoom);
    hash = add(hash, scene->settings->background.color);
    if (scene->settings->shader) hash = add_shader(hash, scene->settings->shader);
    uint64_t contents = 1;
    for (size_t i = 0; i < figures.count; i++) {
        const Figure *figure = figures.items[i];
        hash = add_transform(add(hash, figure->kind), figure->transform);
        if (figure->body) hash = ADD_NUMBERS(hash, figure->body->vx, figure->body->vy, figure->body->fall);
        const Lifetime *lifetime = figure->transform->lifetime;
        if (lifetime) hash = ADD_NUMBERS(hash, lifetime->seconds, lifetime->start, lifetime->area);
        contents = add_contents(contents, figure);
    }
    if (scene->drawing) contents = add_drawing(contents, scene->drawing);
    return (SceneHash){hash, add(hash, contents)};
}
