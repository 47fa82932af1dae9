#include "physics/rigid/rigid.h"

#include "physics/rigid/buried.h"
#include "physics/rigid/outcome.h"
#include "physics/rigid/sensors.h"
#include "platform/parallel.h"

/* Less work than this is done sooner by one core. */
enum { WORTH_SHARING = 1500 };

void rigid_init(RigidSolver *rigid, BroadPhase *broad, ContactLog *log) {
    RigidBodies *bodies = &rigid->bodies;
    *rigid = (RigidSolver){
        .broad = broad,
        .log = log,
        .bodies = {.set = broad->set},
        .joints = {.bodies = bodies},
        .dormancy = {.bodies = bodies},
        .finder = {.bodies = bodies},
        .islands = {.bodies = bodies},
        .guests = {.bodies = bodies},
        .solver = {.storage = broad->set->storage},
        .continuous = {.bodies = bodies},
    };
    rigid_reset(rigid);
}

void rigid_reset(RigidSolver *rigid) {
    joints_release(&rigid->joints);
    rigid->joints.is_stale = true;
    dormancy_reset(&rigid->dormancy);
    rigid->finder.contacts.count = rigid->guests.fall_speeds.count = 0;
}

void rigid_renumber(RigidSolver *rigid) {
    rigid->joints.is_stale = true;
    dormancy_renumber(&rigid->dormancy);
    proxies_renumber(rigid->bodies.set->proxies, &rigid->guests.fall_speeds);
    contacts_renumber(&rigid->finder.contacts, rigid->bodies.set->proxies);
}

void rigid_begin_step(RigidSolver *rigid) {
    if (rigid->work >= WORTH_SHARING) parallel_begin();
}

static void add_group(RigidSolver *rigid, uint8_t group) {
    Solver *solver = &rigid->solver;
    RigidBody *bodies = rigid->bodies.list.items;
    if (rigid->bodies.set->has_moving_kinematic || rigid->bodies.has_spinning_platform)
        FOR_EACH_FIXED (RigidBody, body, rigid->bodies.list)
            if (body->is_held && !body->is_dynamic) slot_of(solver, body);
    array_reserve(&solver->constraints[KIND_CONTACT], rigid->finder.contacts.count);
    Link **links = solver->constraints[KIND_CONTACT].items;
    size_t count = 0;
    FOR_EACH_FIXED (RigidContact, contact, rigid->finder.contacts) {
        if (bodies[contact->roots.a].group != group) continue;
        uint32_t a = slot_of(solver, &bodies[contact->roots.a]);
        contact->constraint.link = (Link){a, slot_of(solver, &bodies[contact->roots.b])};
        links[count++] = &contact->constraint.link;
    }
    solver->constraints[KIND_CONTACT].count = count;
    joints_add_constraints(&rigid->joints, solver, group);
}

/* Numbers beyond the range of floats give no result, and leave the body at rest where it was. */
static void take_results(const Solver *solver, RigidBody *body) {
    Quad velocity = solver->velocities.items[body->slot], shift = solver->shifts.items[body->slot];
    Quad sum = velocity + shift;
    if (!isfinite(sum[0] + sum[1] + sum[2])) velocity = shift = (Quad){0};
    body->velocity = (Vector){velocity[0], velocity[1]};
    body->spin = velocity[2];
    body->motion.travel = (Vector){shift[0], shift[1]};
    body->motion.angle = shift[2];
}

static unsigned leave_solver(void *context, size_t first, size_t end) {
    const RigidSolver *rigid = context;
    for (RigidBody *body = rigid->bodies.list.items + first; first++ < end; body++) {
        if (body->slot && body->is_dynamic) take_results(&rigid->solver, body);
        body->slot = 0;
    }
    return 0;
}

static void solve_group(RigidSolver *rigid, uint8_t group) {
    solver_begin(&rigid->solver, rigid->bodies.set->seconds, group_substeps(group), rigid->bodies.list.count);
    add_group(rigid, group);
    solver_run(&rigid->solver, group_has_rebounds(group));
    parallel_ranges(rigid->bodies.list.count, leave_solver, rigid);
    joints_take_forces(&rigid->joints);
    rigid->work += rigid->solver.velocities.count + rigid->solver.sorted.count;
}

static void solve(RigidSolver *rigid) {
    for (int group = 0; group < GROUP_LIMIT; group++)
        if (rigid->islands.groups >> group & 1) solve_group(rigid, (uint8_t)group);
    rigid->is_awake = rigid->islands.groups != 0;
}

static void find_islands(RigidSolver *rigid) {
    BroadPhase *broad = rigid->broad;
    rigid_bodies_gather(&rigid->bodies);
    joints_mark_bodies(&rigid->joints);
    selection_spread(&rigid->clusters, &rigid->bodies, broad);
    dormancy_wake(&rigid->dormancy, &rigid->finder, &rigid->joints, &broad->pairs);
    selection_list_pairs(&rigid->finder, broad);
    contacts_find(&rigid->finder);
    islands_build(&rigid->islands, &rigid->finder, &rigid->joints);
}

bool rigid_step(RigidSolver *rigid) {
    BroadPhase *broad = rigid->broad;
    const SolverSet *set = broad->set;
    joints_add_bodies(&rigid->joints);
    broad->set->has_joints = rigid->joints.list.count > 0;
    contacts_begin_step(&rigid->finder);
    storage_clear(set->storage, &rigid->sensor_pairs);
    rigid->is_running = selection_find_heaps(broad) || set->turned.count > 0 ||
                        rigid->joints.list.count > 0 || rigid->dormancy.sleeping_count > 0;
    rigid->is_awake = false;
    rigid->work = 0;
    bool any_is_left = true;
    if (rigid->is_running) {
        find_islands(rigid);
        guests_admit(&rigid->guests, &rigid->finder, rigid->islands.has_others);
        solve(rigid);
        continuous_limit(&rigid->continuous, &rigid->finder, broad);
        outcome_log(&rigid->finder, rigid->log);
        FOR_EACH_ITEM (const RigidContact, contact, rigid->dormancy.contacts)
            outcome_log_again(contact, rigid->log, set->seconds);
        outcome_share_pairs(&rigid->bodies, broad, &rigid->sensor_pairs);
        any_is_left = outcome_store(&rigid->guests, broad);
        guests_hand_over(&rigid->guests, &rigid->finder, broad);
    }
    parallel_end();
    return any_is_left;
}

void rigid_finish_step(RigidSolver *rigid) {
    if (!rigid->is_running) return;
    guests_finish(&rigid->guests);
    sensors_report(&rigid->bodies, &rigid->sensor_pairs, rigid->log);
    buried_free(&rigid->finder, rigid->broad);
    dormancy_settle(&rigid->dormancy, &rigid->islands, &rigid->finder, &rigid->joints);
}
