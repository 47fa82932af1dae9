#include "physics/rigid/joints.h"

#include "platform/parallel.h"

/* A joint that is meant to be rigid is a spring with this many cycles for each substep. */
#define JOINT_STIFFNESS 0.25
#define JOINT_DAMPING 6

/* A joint's forces. A pivot has the first two, which otherwise are those of rows. */
typedef enum Force { FORCE_ACROSS, FORCE_ALONG, FORCE_TURN, FORCE_LOW, FORCE_HIGH, FORCE_MOTOR } Force;

static void release_list(Joints *joints) {
    FOR_EACH_ITEM (JointEntry, entry, joints->list) object_release(entry->joint);
    joints->list.count = 0;
}

static void release_broken(Joints *joints) {
    FOR_EACH_ITEM (Joint *, joint, joints->broken) object_release(*joint);
    joints->broken.count = 0;
}

void joints_release(Joints *joints) {
    release_list(joints);
    release_broken(joints);
}

static void list_joints_of(Joints *joints, const Proxies *proxies, uint32_t proxy) {
    FOR_EACH_JOINT (joint, proxies->list.items[proxy].figure) {
        const Figure *other = figure_follow(joint->b);
        uint32_t partner = other && other->body ? proxies_find(proxies, other, proxy - 1) : NONE;
        if (joint->b.figure && partner == NONE && !joint->has_begun) continue;
        joint->has_begun = true;
        *array_push(&joints->list) = (JointEntry){object_retain(joint), proxy, .proxy_b = partner};
    }
}

/* Ends the listed joints that have lost a figure, and drops them. */
static void end_orphans(Joints *joints) {
    size_t kept = 0;
    FOR_EACH_FIXED (JointEntry, entry, joints->list) {
        if (joint_has_figures(entry->joint)) {
            joints->list.items[kept++] = *entry;
            continue;
        }
        joint_end(entry->joint);
        object_release(entry->joint);
    }
    joints->list.count = kept;
}

void joints_update(Joints *joints) {
    const SolverSet *set = joints->bodies->set;
    Store *store = set->proxies->scene->store;
    release_broken(joints);
    if (!joints->is_stale && joints->revision == store->joint_revision) return;
    end_orphans(joints);
    release_list(joints);
    storage_clear(set->storage, &joints->list);
    storage_clear(set->storage, &joints->broken);
    if (store_count(store, &joint_class) > 0)
        for (uint32_t proxy = 0; proxy < set->proxies->list.count; proxy++)
            list_joints_of(joints, set->proxies, proxy);
    end_orphans(joints);
    joints->revision = store->joint_revision;
    joints->is_stale = false;
}

void joints_add_bodies(Joints *joints) {
    SolverSet *set = joints->bodies->set;
    for (size_t i = 0; i < joints->list.count && set->bodies.count <= set->proxies->list.count; i++) {
        const JointEntry *entry = &joints->list.items[i];
        solver_set_find_or_add(set, entry->proxy_a);
        if (entry->proxy_b != NONE) solver_set_find_or_add(set, entry->proxy_b);
    }
}

void joints_mark_bodies(Joints *joints) {
    const Proxy *proxies = joints->bodies->set->proxies->list.items;
    RigidBody *bodies = joints->bodies->list.items;
    FOR_EACH_FIXED (JointEntry, entry, joints->list) {
        RigidBody *a = &bodies[bodies[proxies[entry->proxy_a].solver_body].root];
        RigidBody *b =
            &bodies[entry->proxy_b == NONE ? FLOOR_ID : bodies[proxies[entry->proxy_b].solver_body].root];
        entry->a = a->root, entry->b = b->root;
        entry->mover = a == b ? FLOOR_ID : a->is_dynamic ? a->root : b->is_dynamic ? b->root : FLOOR_ID;
        a->has_joints = b->has_joints = true;
        a->is_seed |= a->is_dynamic;
        b->is_seed |= b->is_dynamic;
    }
}

/* Where an anchor is at the start of the step. */
static inline Vector anchor_of(const RigidBody *body, Vector anchor) {
    if (body->isometry) return isometry_apply(body->isometry, anchor);
    return body->root == FLOOR_ID ? anchor : plus(body->base->position, anchor);
}

typedef struct Statement {
    Joints *joints;
    JointEntry *entry;
    const Joint *joint;
    double seconds; /* Of a substep. */
    Softness stiff;
    Link link;
    const RigidBody *a, *b;
    Vector arm_a, arm_b, apart; /* From each centre to its anchor, and from b's anchor to a's. */
} Statement;

/* That a has turned against b since the joint was made. */
static double angle_of(const Statement *statement) {
    const SolverBody *a = statement->a->base, *b = statement->b->base;
    return (a->turned ? a->transform->rotation : 0) - (b->turned ? b->transform->rotation : 0) -
           statement->joint->angle;
}

static Vector axis_of(const Statement *statement) {
    return turned(statement->joint->axis, statement->b->isometry ? statement->b->isometry->turn : NO_TURN);
}

static Softness spring_of(const Statement *statement) {
    return softness_of(statement->joint->frequency, statement->joint->damping_ratio, statement->seconds);
}

INLINED void add_pivot(const Statement *statement, bool is_spring) {
    const Joint *joint = statement->joint;
    Vector a = statement->arm_a, b = statement->arm_b, apart = statement->apart;
    statement->joints->pivots.items[statement->entry - statement->joints->list.items] =
        (PivotConstraint){statement->link,  (float)a.x,
                          (float)a.y,       (float)b.x,
                          (float)b.y,       (float)apart.x,
                          (float)apart.y,   joint->forces[0],
                          joint->forces[1], is_spring ? spring_of(statement) : statement->stiff,
                          is_spring,        .force_limit = is_spring ? (float)joint->force_limit : INFINITY};
}

/* What a row measures. */
typedef enum Measure { MEASURE_ANGLE, MEASURE_ALONG, MEASURE_ACROSS, MEASURE_DISTANCE } Measure;

/* A rigid row that holds the measure at this value. A joint's rows are added in the order of their forces. */
static RowConstraint *add_row(const Statement *statement, Force force, Measure measure, double value) {
    Vector a = statement->arm_a, b = statement->arm_b, apart = statement->apart;
    Vector axis = measure == MEASURE_ALONG    ? axis_of(statement)
                  : measure == MEASURE_ACROSS ? perpendicular(axis_of(statement))
                                              : (Vector){0, 0};
    statement->entry->rows |= 1U << force;
    RowConstraint *row = array_push(&statement->joints->rows);
    *row = (RowConstraint){statement->link,
                           (float)a.x,
                           (float)a.y,
                           (float)b.x,
                           (float)b.y,
                           (float)apart.x,
                           (float)apart.y,
                           (float)axis.x,
                           (float)axis.y,
                           (float)((measure == MEASURE_ANGLE ? angle_of(statement) : 0) - value),
                           measure == MEASURE_ANGLE,
                           measure == MEASURE_DISTANCE,
                           0,
                           statement->stiff,
                           false,
                           statement->joint->forces[force],
                           .least = -INFINITY,
                           .most = INFINITY};
    return row;
}

static void add_spring(const Statement *statement, Measure measure, double value) {
    RowConstraint *row = add_row(statement, FORCE_ALONG, measure, value);
    row->softness = spring_of(statement);
    row->is_spring = true;
}

static inline void add_limits(const Statement *statement, Measure measure, double high) {
    double low = statement->joint->low;
    if (low > -INFINITY) add_row(statement, FORCE_LOW, measure, low)->least = 0;
    if (high < INFINITY) add_row(statement, FORCE_HIGH, measure, greater(low, high))->most = 0;
}

static double travel_of(const Statement *statement, Measure measure) {
    return measure == MEASURE_ANGLE   ? angle_of(statement)
           : measure == MEASURE_ALONG ? dot(statement->apart, axis_of(statement))
                                      : magnitude(statement->apart);
}

/* It slows so as to stop at a limit. One whose force has no limit gives way a little, or that force would
 * grow without end while it is blocked. */
static void add_motor(const Statement *statement, Measure measure, bool has_limits) {
    const Joint *joint = statement->joint;
    double speed = joint->motor, travel = travel_of(statement, measure);
    double seconds = statement->joints->bodies->set->seconds;
    if (has_limits)
        speed = clamp(speed, lesser(0, joint->low - travel) / seconds,
                      greater(0, joint->high - travel) / seconds);
    RowConstraint *row = add_row(statement, FORCE_MOTOR, measure, 0);
    row->is_spring = joint->force_limit == INFINITY && speed != 0;
    row->softness = (Softness){0, row->is_spring ? 0.99F : 1};
    row->speed = (float)speed;
    if (speed != 0) statement->joints->bodies->list.items[statement->entry->mover].starts_slow = false;
    row->most = (float)joint->force_limit;
    row->least = -row->most;
}

static inline bool has_pivot(const Joint *joint) {
    return joint->kind == JOINT_HINGE || joint->kind == JOINT_WELD || joint->kind == JOINT_DRAG;
}

static inline bool has_rows(const Joint *joint) {
    return joint->kind == JOINT_HINGE ? joint_travels(joint) : joint->kind != JOINT_DRAG;
}

static void state_rows(const Statement *statement) {
    const Joint *joint = statement->joint;
    Measure travel = MEASURE_DISTANCE;
    switch ((JointKind)joint->kind) {
    case JOINT_DRAG: return;
    case JOINT_WELD: add_row(statement, FORCE_TURN, MEASURE_ANGLE, 0); return;
    case JOINT_HINGE: travel = MEASURE_ANGLE; break;
    case JOINT_SLIDER:
    case JOINT_WHEEL:
        add_row(statement, FORCE_ACROSS, MEASURE_ACROSS, 0);
        if (joint->kind == JOINT_WHEEL) add_spring(statement, MEASURE_ALONG, 0);
        if (joint->kind == JOINT_SLIDER) add_row(statement, FORCE_TURN, MEASURE_ANGLE, 0);
        travel = MEASURE_ALONG;
        break;
    case JOINT_DISTANCE:
        if (!joint_travels(joint)) add_row(statement, FORCE_ALONG, MEASURE_DISTANCE, joint->length);
        break;
    case JOINT_SPRING: add_spring(statement, MEASURE_DISTANCE, joint->length); break;
    case JOINT_ROPE: break;
    }
    add_limits(statement, travel,
               joint->kind == JOINT_ROPE && joint->high == INFINITY ? joint->length : joint->high);
    bool is_wheel = joint->kind == JOINT_WHEEL;
    if (joint->motor != INFINITY) add_motor(statement, is_wheel ? MEASURE_ANGLE : travel, !is_wheel);
}

/* Turns a statement to the joint of an entry whose bodies have their slots. */
INLINED void begin_statement(Statement *statement, JointEntry *entry) {
    const Joint *joint = statement->joint = entry->joint;
    const RigidBody *bodies = statement->joints->bodies->list.items, *a = &bodies[entry->a],
                    *b = &bodies[entry->b];
    Vector on_a = anchor_of(a, joint->anchor_a), on_b = anchor_of(b, joint->anchor_b);
    statement->entry = entry, statement->a = a, statement->b = b;
    statement->link = (Link){a->slot, b->slot};
    statement->arm_a = a->turns ? minus(on_a, a->motion.centre) : (Vector){0, 0};
    statement->arm_b = b->turns ? minus(on_b, b->motion.centre) : (Vector){0, 0};
    statement->apart = minus(on_a, on_b);
}

static unsigned state_pivots(void *context, size_t first, size_t end) {
    Statement statement = *(const Statement *)context;
    for (JointEntry *entry = statement.joints->list.items + first; first++ < end; entry++) {
        if (!entry->is_in_solver) continue;
        if (end - first > AHEAD)
            prefetch_bytes(&entry[AHEAD].joint->anchor_a, sizeof(Joint) - offsetof(Joint, anchor_a));
        entry->has_rows = has_rows(entry->joint);
        entry->has_pivot = has_pivot(entry->joint);
        entry->rows = 0;
        if (!entry->has_pivot) continue;
        begin_statement(&statement, entry);
        add_pivot(&statement, entry->joint->kind == JOINT_DRAG);
    }
    return 0;
}

void joints_add_constraints(Joints *joints, Solver *solver, uint8_t group) {
    if (joints->list.count == 0) return;
    const SolverSet *set = joints->bodies->set;
    Statement statement = {joints, .seconds = solver->state.seconds};
    statement.stiff = softness_of(JOINT_STIFFNESS / statement.seconds, JOINT_DAMPING, statement.seconds);
    storage_clear(set->storage, &joints->pivots);
    storage_clear(set->storage, &joints->rows);
    array_resize(&joints->pivots, joints->list.count);
    RigidBody *bodies = joints->bodies->list.items;
    FOR_EACH_FIXED (JointEntry, entry, joints->list) {
        entry->is_in_solver = bodies[entry->mover].is_solved && bodies[entry->mover].group == group;
        if (entry->is_in_solver) slot_of(solver, &bodies[entry->a]), slot_of(solver, &bodies[entry->b]);
    }
    parallel_ranges(joints->list.count, state_pivots, &statement);
    array_reserve(&solver->constraints[KIND_PIVOT], joints->list.count);
    Link **links = solver->constraints[KIND_PIVOT].items;
    size_t count = 0;
    FOR_EACH_FIXED (JointEntry, entry, joints->list) {
        if (!entry->is_in_solver) continue;
        if (entry->has_pivot) links[count++] = &joints->pivots.items[entry - joints->list.items].link;
        if (!entry->has_rows) continue;
        entry->first_row = (uint32_t)joints->rows.count;
        begin_statement(&statement, entry);
        state_rows(&statement);
    }
    solver->constraints[KIND_PIVOT].count = count;
    /* Backwards, so that a joint's limits overrule its motor. */
    for (size_t i = joints->rows.count; i-- > 0;) solver_add(solver, KIND_ROW, &joints->rows.items[i].link);
}

/* Returns the mean force on `a`. */
static Vector take_forces(const Joints *joints, const JointEntry *entry, float *forces) {
    Vector sum = {0, 0};
    memset(forces, 0, JOINT_FORCE_LIMIT * sizeof *forces);
    if (entry->has_pivot) {
        const PivotConstraint *pivot = &joints->pivots.items[entry - joints->list.items];
        forces[0] = pivot->force_x, forces[1] = pivot->force_y;
        sum = (Vector){pivot->mean_x, pivot->mean_y};
    }
    uint32_t next = entry->first_row;
    for (unsigned rows = entry->rows; rows; rows &= rows - 1) {
        const RowConstraint *row = &joints->rows.items[next++];
        forces[__builtin_ctz(rows)] = row->force;
        sum = plus(sum, (Vector){row->mean_x, row->mean_y});
    }
    return sum;
}

static inline bool is_overloaded(const Joint *joint) {
    return !(joint->tension <= joint->breaking_force);
}

/* Returns whether any is overloaded. */
static unsigned take_tensions(void *context, size_t first, size_t end) {
    const Joints *joints = context;
    unsigned any = 0;
    for (const JointEntry *entry = joints->list.items + first; first++ < end; entry++) {
        if (!entry->is_in_solver) continue;
        Joint *joint = entry->joint;
        joint->tension = (float)magnitude(take_forces(joints, entry, joint->forces));
        if (!(joint->tension < INFINITY)) joint_forget_forces(joint);
        any |= is_overloaded(joint);
    }
    return any;
}

void joints_take_forces(Joints *joints) {
    if (joints->list.count == 0 || !parallel_ranges(joints->list.count, take_tensions, joints)) return;
    FOR_EACH_FIXED (const JointEntry, entry, joints->list) {
        Joint *joint = entry->joint;
        if (!entry->is_in_solver || !is_overloaded(joint)) continue;
        float tension = joint->tension;
        joint_end(joint);
        joint->tension = tension;
        *array_push(&joints->broken) = object_retain(joint);
    }
}
