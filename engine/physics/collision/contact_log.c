/* Contact events. A step only jots down its touches; they are sorted and compared with the former step's when
 * someone asks. */
#include "base/memory.h"
#include "physics/solver.h"

void touches_begin_step(World *world) {
    Touches spare = world->former_touches;
    world->former_touches = world->touches;
    world->touches = spare;
    world->touches.list.count = world->events.count = world->events_taken = 0;
    world->touches.merged = world->events_known = false;
}

/* The same whichever of the two bodies is `a`. Slots and departed figures number under 2^24. */
static uint64_t touch_key(const Touch *touch) {
    uint64_t low = touch->a < touch->b ? touch->a : touch->b,
             high = touch->a < touch->b ? touch->b : touch->a;
    return low << 32 | (high & 0xffffffU) << 8 | touch->side;
}

/* Of the notes on one pair, the first tells how they met, and any may tell that they stayed. */
static void merge(World *world, Touches *touches) {
    size_t count = touches->list.count, kept = 0;
    if (touches->merged || count == 0) return;
    world->sorter.entries.count = 0;
    for (size_t i = 0; i < count; i++) sorter_add(&world->sorter, touch_key(&touches->list.items[i]), i);
    sorter_sort(&world->sorter);
    Touch *merged = memory_resize(NULL, touches->list.capacity, sizeof *merged);
    const Keyed *entries = world->sorter.entries.items;
    for (size_t i = 0; i < count; i++) {
        const Touch *touch = &touches->list.items[entries[i].item];
        if (i == 0 || entries[i].key != entries[i - 1].key) merged[kept++] = *touch;
        Touch *pair = &merged[kept - 1];
        pair->lingers |= touch->lingers;
        pair->met |= touch->met;
        pair->lasting |= touch->lasting || (pair->lingers && pair->met);
    }
    free(touches->list.items);
    touches->list.items = merged;
    touches->list.count = kept;
    touches->merged = true;
}

static bool held(const Touch *touch) {
    return touch->lasting && !touch->skipped;
}

/* Lists the former contacts that ended, and gives the sorter those that began. */
static void compare_steps(World *world) {
    const Touch *former = world->former_touches.list.items;
    Touch *present = world->touches.list.items;
    size_t former_count = world->former_touches.list.count, count = world->touches.list.count;
    world->sorter.entries.count = 0;
    for (size_t i = 0, j = 0; i < former_count || j < count;) {
        uint64_t former_key = i < former_count ? touch_key(&former[i]) : UINT64_MAX;
        uint64_t key = j < count ? touch_key(&present[j]) : UINT64_MAX;
        bool was = former_key <= key && held(&former[i]), is = key <= former_key;
        if (was && is) present[j].lasting |= present[j].lingers;
        if (was && !(is && present[j].lasting)) *array_push(&world->events) = (uint32_t)i;
        if (is && !was && present[j].met) sorter_add(&world->sorter, number_key(present[j].time), j);
        i += former_key <= key;
        j += is;
    }
}

static void find_events(World *world) {
    merge(world, &world->former_touches);
    merge(world, &world->touches);
    compare_steps(world);
    sorter_sort(&world->sorter);
    world->first_begun = world->events.count;
    FOR_EACH_ITEM (const Keyed, entry, world->sorter.entries) *array_push(&world->events) = entry->item;
    world->first_brief = world->events.count;
    FOR_EACH_ITEM (const Keyed, entry, world->sorter.entries)
        if (!world->touches.list.items[entry->item].lasting) *array_push(&world->events) = entry->item;
    world->events_known = true;
}

static Figure *figure_numbered(const World *world, uint32_t number) {
    if (number == NONE) return NULL;
    size_t count = world->slots.count;
    return number < count ? world->slots.items[number].figure : world->departed.items[number - count];
}

static ContactEvent event_of(const World *world, const Touch *touch, bool began) {
    return (ContactEvent){figure_numbered(world, touch->a), figure_numbered(world, touch->b), touch->normal,
                          began};
}

static bool is_in_scene(const ContactEvent *event) {
    return figure_in_scene(event->a) && (!event->b || figure_in_scene(event->b));
}

bool world_next_contact(World *world, ContactEvent *event) {
    if (!world->events_known) find_events(world);
    while (world->events_taken < world->events.count) {
        size_t at = world->events_taken++;
        Touches *touches = at < world->first_begun ? &world->former_touches : &world->touches;
        Touch *touch = &touches->list.items[world->events.items[at]];
        *event = event_of(world, touch, at >= world->first_begun && at < world->first_brief);
        if (event->began) touch->skipped = !is_in_scene(event);
        if (!touch->skipped) return true;
    }
    return false;
}

bool world_next_lasting_contact(World *world, size_t *cursor, ContactEvent *contact) {
    if (!world->events_known) find_events(world);
    merge(world, &world->touches);
    while (*cursor < world->touches.list.count) {
        const Touch *touch = &world->touches.list.items[(*cursor)++];
        *contact = event_of(world, touch, true);
        if (touch->lasting && is_in_scene(contact)) return true;
    }
    return false;
}
