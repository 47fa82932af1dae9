/* Keeps the world's slots in step with the scene's figures. */
#include "base/memory.h"
#include "physics/solver.h"

static void release_departed(World *world) {
    FOR_EACH_ITEM (Figure *, figure, world->departed) object_release(*figure);
    world->departed.count = 0;
}

void roster_forget_newcomers(World *world) {
    FOR_EACH_ITEM (Newcomer, newcomer, world->newcomers) object_release(newcomer->figure);
    world->newcomers.count = 0;
}

void roster_clear(World *world) {
    roster_forget_newcomers(world);
    FOR_EACH_ITEM (Slot, slot, world->slots) object_release(slot->figure);
    world->slots.count = 0;
    release_departed(world);
}

/* Changes that touch no body, such as a new label or a reload of the same source, leave the world as it is.
 */
static bool has_same_bodies(const World *world, FigureSpan figures) {
    size_t count = 0;
    for (size_t i = 0; i < figures.count; i++) {
        if (!figures.items[i]->body) continue;
        if (count == world->slots.count || world->slots.items[count++].figure != figures.items[i])
            return false;
    }
    return count == world->slots.count;
}

/* The slot of a figure, or NONE. It is most often the one after the last found. */
static uint32_t find_slot(const World *world, const Figure *figure, uint32_t guess) {
    const Slot *slots = world->slots.items;
    size_t low = 0, high = world->slots.count;
    if (guess < high && slots[guess].figure == figure) return guess;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (slots[middle].figure->ticket < figure->ticket)
            low = middle + 1;
        else
            high = middle;
    }
    return low < world->slots.count && slots[low].figure == figure ? (uint32_t)low : NONE;
}

/* Gives each former slot's `actor` the number by which its figure is now known. */
static void trace_former_slots(World *world, Slot *former, size_t count) {
    uint32_t guess = 0;
    for (Slot *slot = former; slot < former + count; slot++) {
        slot->actor = figure_in_scene(slot->figure) ? find_slot(world, slot->figure, guess) : NONE;
        if (slot->actor != NONE) {
            guess = slot->actor + 1;
            if (world->enrolled) world->slots.items[slot->actor] = *slot;
            object_release(slot->figure);
        } else {
            slot->actor = (uint32_t)(world->slots.count + world->departed.count);
            *array_push(&world->departed) = slot->figure;
        }
    }
}

static void renumber(World *world, const Slot *former) {
    FOR_EACH_ITEM (Touch, touch, world->touches.list) {
        touch->a = former[touch->a].actor;
        if (touch->b != NONE) touch->b = former[touch->b].actor;
    }
    world->touches.merged = false;
    FOR_EACH_ITEM (Carrier, carrier, world->carriers) carrier->slot = former[carrier->slot].actor;
}

static void enrol(World *world, FigureSpan figures) {
    Slot *former = world->slots.items;
    size_t former_count = world->slots.count, count = 0;
    for (size_t i = 0; i < figures.count; i++) count += figures.items[i]->body != NULL;
    world->slots.items = memory_resize(NULL, count + 1, sizeof(Slot));
    world->slots.capacity = count + 1;
    world->slots.count = 0;
    for (size_t i = 0; i < figures.count; i++)
        if (figures.items[i]->body)
            *array_push(&world->slots) = (Slot){.figure = object_retain(figures.items[i])};
    if (former) {
        trace_former_slots(world, former, former_count);
        renumber(world, former);
    }
    free(former);
    tree_resize(&world->tree, count);
    world->seems_still = world->asleep = false;
}

static Vector position_of(const Figure *figure) {
    return (Vector){figure->transform->x, figure->transform->y};
}

/* Fills in a fresh slot as if a step had left its body at this position. */
static inline void note_origin(World *world, Slot *slot, Vector position) {
    Role role = body_role(slot->figure->body);
    slot->position = position;
    slot->speed = 0;
    slot->is_static = role == ROLE_STATIC;
    slot->is_anchored = role <= ROLE_KINEMATIC;
    /* Which have riders is not known yet. */
    if (role == ROLE_KINEMATIC)
        *array_push(&world->carriers) = (Carrier){(uint32_t)(slot - world->slots.items), position};
}

void world_note_newcomers(World *world) {
    const FigureList *list = &world->scene->figures;
    for (size_t i = list->slots.count; i > 0 && list->tickets.items[i - 1] > world->noted_ticket; i--) {
        Figure *figure = list->slots.items[i - 1];
        if (figure && figure->body && body_role(figure->body) <= ROLE_KINEMATIC)
            *array_push(&world->newcomers) = (Newcomer){object_retain(figure), position_of(figure)};
    }
    world->noted_ticket = list->last_ticket;
}

static void admit_newcomers(World *world) {
    FOR_EACH_ITEM (const Newcomer, newcomer, world->newcomers) {
        const Figure *figure = newcomer->figure;
        if (!figure_in_scene(figure) || is_zero(minus(position_of(figure), newcomer->position))) continue;
        uint32_t slot = find_slot(world, figure, NONE);
        if (slot != NONE && !world->slots.items[slot].is_anchored)
            note_origin(world, &world->slots.items[slot], newcomer->position);
    }
    roster_forget_newcomers(world);
}

void roster_update(World *world) {
    FigureList *list = &world->scene->figures;
    release_departed(world);
    if (world->enrolled && world->revision == list->revision) return;
    FigureSpan figures = figure_list_pack(list);
    if (!world->enrolled || !has_same_bodies(world, figures)) enrol(world, figures);
    admit_newcomers(world);
    world->noted_ticket = list->last_ticket;
    world->revision = list->revision;
    world->enrolled = true;
}

void roster_note_start(World *world) {
    if (world->enrolled) return;
    roster_update(world);
    FOR_EACH_ITEM (Slot, slot, world->slots) note_origin(world, slot, position_of(slot->figure));
}

/* Each word is scrambled on its own, so that the processor overlaps the multiplications. */
static inline uint64_t digest(const void *bytes, size_t words) {
    uint64_t sum = 0, key = 0x9e3779b97f4a7c15U;
#pragma GCC unroll 8
    for (size_t i = 0; i < words; i++, key += 0xd1b54a32d192ed04U) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + i * sizeof word, sizeof word);
        word = (word ^ word >> 32) * key;
        sum += word ^ word >> 29;
    }
    return sum;
}

static inline uint64_t chain(uint64_t hash, uint64_t next) {
    hash = (hash ^ next) * 0xbf58476d1ce4e5b9U;
    return hash ^ hash >> 31;
}

static inline uint64_t figure_fingerprint(const Figure *figure) {
    const Body *body = figure->body;
    Box box = collider_extent(figure);
    double place[] = {figure->transform->x, figure->transform->y, box.left, box.top, box.right, box.bottom};
    uint64_t hash = chain(digest(place, COUNT_OF(place)) + figure->kind,
                          digest(&body->vx, (sizeof *body - offsetof(Body, vx)) / sizeof(uint64_t)));
    if (body->tuning)
        hash = chain(hash, digest(&body->tuning->mass,
                                  (sizeof(BodyTuning) - offsetof(BodyTuning, mass)) / sizeof(double)));
    return figure->ties ? hash + figure->ties->touched_by.serial : hash;
}

uint64_t roster_fingerprint(const World *world) {
    const Settings *settings = world->scene->settings;
    double rules[] = {settings->steps_per_second, settings->gravity, settings->height, settings->has_floor};
    uint64_t hash = digest(rules, COUNT_OF(rules));
    FOR_EACH_ITEM (const Slot, slot, world->slots) hash = chain(hash, figure_fingerprint(slot->figure));
    return hash;
}
