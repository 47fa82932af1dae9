/* The world: it owns the stages, and runs them in order. Each folder includes only those below it:
 *
 *   classic/ arcade/ rigid/   the solvers, which do not include one another
 *   collision/                what they share: shapes, broad and narrow phase, solver set, contacts, queries
 *   common/                   arrays, sorting, vectors and free motion */
#include "physics/physics.h"

#include "physics/arcade/arcade.h"
#include "physics/classic/classic.h"
#include "physics/classic/initial_overlaps.h"
#include "physics/classic/manual_step.h"
#include "physics/collision/queries.h"
#include "physics/integrate.h"
#include "physics/platforms.h"
#include "physics/rigid/rigid.h"
#include "physics/sleep.h"

struct World {
    Storage storage;
    Proxies proxies;
    Sleep sleep;
    Integration integration;
    Crowd crowd;
    SolverSet set;
    BroadPhase broad;
    NarrowPhase narrow;
    ContactLog log;
    RigidSolver rigid;
    ArcadeSolver arcade;
    ClassicSolver classic;
    QueryTree query;
    Overlaps found;
};

World *world_create(Scene *scene) {
    World *world = heap_zeroed(&scene->store->heap, sizeof *world);
    Storage *storage = &world->storage;
    storage->heap = &scene->store->heap;
    proxies_init(&world->proxies, scene, storage);
    world->set = (SolverSet){.proxies = &world->proxies, .storage = storage};
    world->broad.set = world->narrow.set = &world->set;
    world->log = (ContactLog){.proxies = &world->proxies, .storage = storage};
    contact_log_reset(&world->log);
    rigid_init(&world->rigid, &world->broad, &world->log);
    arcade_init(&world->arcade, &world->broad, &world->narrow, &world->log);
    world->classic = (ClassicSolver){.broad = &world->broad, .log = &world->log};
    world->query = (QueryTree){.scene = scene, .storage = storage};
    return world;
}

void world_destroy(World *world) {
    if (!world) return;
    rigid_reset(&world->rigid);
    proxies_release(&world->proxies);
    storage_free(&world->storage);
    heap_release(world->storage.heap, world, sizeof *world);
}

void world_reset(World *world) {
    proxies_reset(&world->proxies);
    contact_log_reset(&world->log);
    rigid_reset(&world->rigid);
    world->crowd.easings.count = 0;
    world->sleep = (Sleep){.checksum = NAN};
    world->broad.tree.upkeep = (TreeUpkeep){0};
    world->query.moved = true;
}

/* Follows the bodies that have come, gone or changed places in the scene. */
static void update_proxies(World *world) {
    if (!proxies_update(&world->proxies)) return;
    contact_log_renumber(&world->log);
    rigid_renumber(&world->rigid);
    proxies_renumber(&world->proxies, &world->crowd.easings);
    tree_renumber(&world->broad.tree, &world->storage, world->proxies.new_index.items,
                  world->proxies.list.count);
    world->sleep.seems_still = world->sleep.asleep = false;
}

static void begin_step(World *world) {
    rigid_begin_step(&world->rigid);
    solver_set_begin_step(&world->set);
    contact_log_begin_step(&world->log);
    world->broad.work = world->narrow.patches.count = 0;
    world->query.moved = true;
}

void world_step(World *world) {
    update_proxies(world);
    joints_update(&world->rigid.joints);
    if (sleep_can_skip(&world->sleep, &world->proxies)) {
        contact_log_skip_step(&world->log);
        return;
    }
    begin_step(world);
    Integration *integration = &world->integration;
    integrate(&world->broad, &world->crowd, &world->rigid.bodies, integration);
    platforms_sweep(&world->broad, &integration->lifts);
    broad_phase_find_pairs(&world->broad);
    platforms_sweep_lifts(&world->broad, &integration->lifts);
    if (rigid_step(&world->rigid)) {
        arcade_step(&world->arcade, &world->broad, &world->narrow);
        classic_step(&world->classic);
    }
    crowd_finish_step(&world->crowd, &world->set);
    rigid_finish_step(&world->rigid);
    sleep_note_step(&world->sleep, &world->proxies, integration->checksum,
                    integration->has_steered || world->rigid.is_awake);
}

void world_resolve_initial_overlaps(World *world) {
    if (!world->proxies.is_built) {
        update_proxies(world);
        proxies_note_all(&world->proxies);
    }
    classic_resolve_initial_overlaps(world->proxies.scene);
    world->query.moved = true;
}

void world_note_newcomers(World *world) {
    proxies_note_newcomers(&world->proxies);
}

bool world_next_contact(World *world, ContactEvent *event) {
    return contact_log_next_event(&world->log, event);
}

bool world_next_lasting_contact(World *world, size_t *cursor, ContactEvent *contact) {
    return contact_log_next_lasting(&world->log, cursor, contact);
}

Joint *world_broken_joint(const World *world, size_t index) {
    return index < world->rigid.joints.broken.count ? world->rigid.joints.broken.items[index] : NULL;
}

Nearest world_find_nearest(World *world, Vector point, double radius, uint32_t mask) {
    return query_nearest(&world->query, point, radius, mask);
}

RayHit world_cast_ray(World *world, Vector from, Vector to, uint32_t mask) {
    return query_ray(&world->query, from, to, mask);
}

size_t world_find_in_box(World *world, Box box, uint32_t mask) {
    return query_overlaps(&world->query, (Shape){.box = box, .kind = SHAPE_BOX}, mask, &world->found);
}

size_t world_find_in_circle(World *world, Vector centre, double radius, uint32_t mask) {
    Shape circle = {.box = box_grown(point_box(centre), radius), .radius = radius, .kind = SHAPE_CIRCLE};
    return query_overlaps(&world->query, circle, mask, &world->found);
}

Figure *world_finding(const World *world, size_t index) {
    const Overlaps *found = &world->found;
    if (index >= found->figures.count) return NULL;
    Figure *figure = figure_follow(found->figures.items[found->order.entries.items[index].item]);
    return figure && figure_in_scene(figure) ? figure : NULL;
}

Box body_bounds(const Figure *figure) {
    return collider_bounds(figure);
}

void world_apply_gravity(World *world, Figure *figure) {
    manual_apply_gravity(world->proxies.scene, figure);
}

bool world_rest_on_floor(World *world, Figure *figure) {
    return manual_rest_on_floor(&world->query, figure);
}

bool world_land(World *world, Figure *figure) {
    return manual_land(&world->query, figure);
}
