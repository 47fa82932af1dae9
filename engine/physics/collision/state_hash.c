#include "physics/collision/state_hash.h"

#include "physics/collision/collider.h"
#include "scene/joint.h"
#include "scene/placement.h"

/* Each word is scrambled on its own, so that the processor overlaps the multiplications. */
static inline uint64_t hash_words(const void *bytes, size_t size) {
    uint64_t sum = 0, key = 0x9e3779b97f4a7c15U;
#pragma GCC unroll 8
    for (size_t i = 0; i < size / sizeof sum; i++, key += 0xd1b54a32d192ed04U) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + i * sizeof word, sizeof word);
        word = (word ^ word >> 32) * key;
        sum += word ^ word >> 29;
    }
    return sum;
}

/* Adding 0 makes -0 the same as 0. */
static inline uint64_t hash_numbers(double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) numbers[i] += 0;
    return hash_words(numbers, count * sizeof *numbers);
}

#define HASH_NUMBERS(...) hash_numbers((double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

/* The members from `first` up to `end`. */
#define HASH_MEMBERS(object, first, end) \
    hash_words(&(object)->first, (size_t)((const char *)&(object)->end - (const char *)&(object)->first))

static uint64_t hash_terrain(const Figure *figure) {
    const Style *style = transform_style(figure->transform);
    const TileLayer *tiles = style->tiles;
    uint64_t hash =
        HASH_NUMBERS(figure->transform->rotation, style->pivot_x, style->pivot_y, style->line_width);
    if (has_points(figure) && style->points)
        return hash + hash_words(style->points->bytes, style->points->size);
    if (figure->kind != FIGURE_TILES || !tiles) return hash;
    return hash_chain(tiles->digest + (uintptr_t)tiles->tile_set,
                      HASH_MEMBERS(&tiles->layout, width, arrangement) + tiles->solidity);
}

/* A part also moves with the figures between it and its root. */
static uint64_t hash_ancestors(const Figure *part) {
    uint64_t hash = 0;
    int steps = 0;
    for (const Figure *at = figure_next_ancestor(part, &steps); at; at = figure_next_ancestor(at, &steps)) {
        hash = hash_chain(hash, at->serial);
        if (at->body && at->body->kind != BODY_PART) break;
        hash += HASH_NUMBERS(at->transform->x, at->transform->y, at->transform->rotation);
    }
    return hash;
}

uint64_t hash_body(const Proxy *proxy) {
    const Figure *figure = proxy->figure;
    const Body *body = figure->body;
    Box box = body->tuning && is_turned(figure) ? figure_extent(figure) : collider_extent(figure);
    /* A kinematic body's sides change nothing, and must not wake all that rests on it. */
    unsigned sides = body->kind == BODY_KINEMATIC ? 0 : proxy->sides & ~SIDE_ASLEEP;
    uint64_t kinds = (uint64_t)figure->kind << 40 | (uint64_t)body->kind << 32 | (uint64_t)body->flags << 24 |
                     (uint64_t)sides << 16 | body->fall_reset << 3 | body->sensor << 2 | body->one_way << 1 |
                     body->ghost;
    uint64_t hash = HASH_NUMBERS(proxy->position.x, proxy->position.y, box.left, box.top, box.right,
                                 box.bottom, body->vx, proxy->speed, body->gravity_scale, body->bounce);
    hash = hash_chain(hash + kinds, (uint64_t)body->layer << 32 | body->mask);
    if (body->tuning) hash = hash_chain(hash, HASH_MEMBERS(body->tuning, mass, outline));
    if (collider_kind(figure) == SHAPE_TERRAIN) hash = hash_chain(hash, hash_terrain(figure));
    if (!figure->extras) return hash;
    if (body->kind == BODY_PART) hash = hash_chain(hash, hash_ancestors(figure));
    FOR_EACH_JOINT (joint, figure) hash = hash_chain(hash, HASH_MEMBERS(joint, a, forces));
    return hash + figure->extras->touched_by.serial;
}

uint64_t hash_body_now(Figure *figure) {
    const Body *body = figure->body;
    double speed = body_role(body) == ROLE_CLASSIC ? body->fall : body->vy;
    return hash_body(&(Proxy){figure, figure_position(figure), speed, .sides = body->sides});
}

uint64_t hash_rules(const Settings *settings) {
    return HASH_NUMBERS(settings->steps_per_second, settings->gravity, settings->height, settings->has_floor);
}
