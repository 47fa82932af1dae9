#include "base/memory.h"
#include "physics/common/motion.h"

World *world_create(Scene *scene) {
    World *world = memory_zeroed(1, sizeof *world);
    world->scene = scene;
    return world;
}

void world_destroy(World *world) {
    if (!world) return;
    roster_clear(world);
    tree_free(&world->tree);
    index_free(&world->index);
    sorter_free(&world->sorter);
    void *arrays[] = {world->slots.items,         world->departed.items,     world->carriers.items,
                      world->events.items,        world->touches.list.items, world->former_touches.list.items,
                      world->actors.items,        world->pairs.items,        world->neighbours.items,
                      world->closing_pairs.items, world->contacts.items,     world->impacts.items,
                      world->queue.items,         world->convoys.items,      world->shifts.items,
                      world->agenda.items,        world->patches.items,      world->patch_owners.items,
                      world->newcomers.items,     world->lifts.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
    free(world);
}

/* The slots keep their figures, which an event that is being told may name. */
void world_reset(World *world) {
    world->touches.list.count = world->former_touches.list.count = 0;
    world->events.count = world->events_taken = world->carriers.count = 0;
    world->enrolled = world->seems_still = world->asleep = false;
    world->checksum = NAN;
    roster_forget_newcomers(world);
    tree_free(&world->tree);
    index_note_motion(&world->index);
}

static void move_arcade_actors(World *world) {
    if (find_contacts(world)) {
        separate_overlaps(world);
        find_pairs(world);
        find_contacts(world);
    }
    if (world->has_moving_kinematic && world->has_dynamic && world->gravity != 0) drop_riders(world);
    solve_resting(world);
    fly(world);
    arrive(world);
}

static void run_stages(World *world) {
    const Settings *settings = world->scene->settings;
    world->seconds = scene_step_seconds(world->scene);
    world->gravity = settings->gravity * GRAVITY_UNIT;
    world->floor = floor_height(settings);
    touches_begin_step(world);
    actors_gather(world);
    find_pairs(world);
    if (world->lifts.count > 0) actors_raise_lifts(world);
    move_arcade_actors(world);
    if (world->has_classic) classic_step(world);
    index_note_motion(&world->index);
}

/* Sleep is only a memo. A step that changed nothing would change nothing again, so it is skipped for as long
 * as all that it reads stays the same; no body can miss the loss of its support. */
void world_step(World *world) {
    roster_update(world);
    uint64_t edits = world->scene->store->edits + world->scene->figures.revision;
    bool is_untouched =
        world->asleep && edits == world->edits && world->floor == floor_height(world->scene->settings);
    uint64_t before = is_untouched ? world->fingerprint : world->seems_still ? roster_fingerprint(world) : 0;
    world->edits = edits;
    if (world->asleep && before == world->fingerprint) {
        world->events.count = world->events_taken = 0;
        world->events_known = true;
        return;
    }
    bool seemed_still = world->seems_still;
    run_stages(world);
    world->seems_still &= !world->has_terrain;
    world->asleep = seemed_still && world->seems_still && roster_fingerprint(world) == before;
    world->fingerprint = before;
}
